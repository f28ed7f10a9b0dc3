import pandas as pd
import pytest

from loop_weaver.core.settings import DEFAULTS

BEDPE = ["chrom", "start1", "end1", "chrom", "start2", "end2"]


def accuracy(results):
    return pd.read_csv(results / "evaluation/alpha/accuracy.tsv", sep="\t", index_col="method")


def test_only_held_out_chromosomes_are_judged(evaluated, alpha):
    figures = accuracy(evaluated())
    truth = alpha.true_loops(DEFAULTS)
    assert set(figures["chromosomes"]) == {"chr2,chr4"}
    assert set(figures["true_loops"]) == {truth["chrom"].isin(["chr2", "chr4"]).sum()}
    ranked = figures["average_precision"].dropna().sort_values().index
    assert list(ranked) == ["distance only", "loop extrusion (Xi and Beer)", "weaver"]


def test_a_chromosome_without_measured_loops_gives_no_false_calls(evaluated, alpha, prediction):
    loops = alpha.loops[alpha.loops["chrom"] != "chr4"]
    figures = accuracy(evaluated(sample={"loops": loops})).loc["weaver"]
    assert figures["chromosomes"] == "chr2"
    assert 0 < figures["calls"] <= (prediction.loops["chrom"] == "chr2").sum()


def test_other_tools_files_are_judged_by_the_same_rule(evaluated, alpha, prediction, tmp_path):
    files = [tmp_path / folder / "loops.bedpe" for folder in "ab"]
    tables = [alpha.true_loops(DEFAULTS)[BEDPE], prediction.scores()[[*BEDPE, "probability"]]]
    for file, table in zip(files, tables, strict=True):
        file.parent.mkdir()
        table.to_csv(file, sep="\t", header=False, index=False)
    figures = accuracy(evaluated(compare=files))
    assert figures.loc["loops.bedpe (1)", ["precision", "recall"]].tolist() == [1, 1]
    ours, same = figures.loc[["weaver", "loops.bedpe (2)"], "average_precision"]
    assert same == pytest.approx(ours, abs=1e-3)


def test_a_model_that_saw_everything_gets_a_reason_and_no_figures(evaluated):
    folder = evaluated(held_out=[]) / "evaluation/alpha"
    assert not (folder / "accuracy.tsv").exists()
    assert "trained on every chromosome" in (folder / "accuracy.skipped.tsv").read_text()
