"""Whole runs, judged by what they publish."""

import gzip
import io
import json
import os

import cooler
import pandas as pd
import pytest
from pipeline.launch import CTCF, DATA, GENOME, LOOPS, OLDEST, STRICT, run, write_sheet
from report.browser import open_page

from loop_weaver import __version__
from loop_weaver.evaluation.analyses import list_analyses

SHORT = ("--max_length", "300000")


def table(done, name):
    return pd.read_csv(io.BytesIO(done.files[name]), sep="\t")


def average_precision(done, sample):
    accuracy = table(done, f"evaluation/{sample}/accuracy.tsv")
    return accuracy.set_index("method")["average_precision"]


@pytest.fixture(scope="module")
def demo_folder(tmp_path_factory):
    return tmp_path_factory.mktemp("demo")


@pytest.fixture(scope="module")
def demo(project, demo_folder):
    """What `make demo` runs, with a broken command and package installed ahead of ours."""
    other = demo_folder / "other"
    (other / "loop_weaver").mkdir(parents=True)
    (other / "loop_weaver" / "__init__.py").write_text("raise SystemExit('the wrong package')")
    for name in ("loop-weaver", "python3"):
        (other / name).write_text("#!/bin/sh\nexit 9\n")
        (other / name).chmod(0o755)
    env = {"PATH": f"{other}:{os.environ['PATH']}", "PYTHONPATH": str(other)}
    return run(OLDEST, project, demo_folder, "-profile", "test", env=env)


def test_the_demo_beats_its_baselines(demo):
    found = average_precision(demo, "alpha")
    assert found["weaver"] > max(found.drop("weaver").max(), 0.45)


def test_the_demo_finds_loops_that_it_was_never_shown(demo):
    """Beta's loops are not in the demo's samplesheet."""
    calls = table(demo, "predictions/beta/weaver.loops.bedpe")
    truth = pd.read_csv(DATA / "beta/CTCF.interactions.all.mango.gz", sep="\t", header=None)
    truth = truth.iloc[:, [0, 1, 2, 4, 5]].set_axis(["#chrom1", "a", "b", "c", "d"], axis=1)
    joined = calls.merge(truth, on="#chrom1")
    hits = joined.query("start1 < b and a < end1 and start2 < d and c < end2")
    assert hits["name"].nunique() > 0.4 * len(calls) > 300


def test_the_demo_publishes_every_folder_and_records_itself(demo):
    folders = {"predictions", "models", "evaluation", "hic", "biology", "report", "pipeline_info"}
    assert {name.split("/")[0] for name in demo.files} == folders | {"motif_scan"}
    parameters = json.loads(demo.files["pipeline_info/parameters.json"])
    assert (parameters["target"], parameters["max_fdr"], parameters["seed"]) == ("ctcf", 0.05, 1)
    versions = json.loads(demo.files["pipeline_info/versions.json"])
    assert (versions["nextflow"], versions["loop-weaver"]) == ("24.10.0", __version__)
    assert versions["packages"]["pandas"] == pd.__version__


@pytest.mark.usefixtures("demo")
def test_the_demos_report_draws_in_a_browser(demo_folder, tmp_path):
    seen = open_page(demo_folder / "results/report/multiqc_report.html", tmp_path)
    assert all(word in seen["text"] for word in ("alpha", "beta", "Hi-C"))


def test_a_saved_model_scores_as_in_its_own_run(demo, project, tmp_path):
    (tmp_path / "my model").write_bytes(demo.files["models/weaver.model"])
    calls = "predictions/beta/weaver.loops.bedpe"
    (tmp_path / "theirs.bedpe").write_bytes(demo.files[calls])
    rows = [line.split(",") for line in (DATA / "peaks.csv").read_text().splitlines()]
    beta = [(*row[:3], DATA / row[3], row[4]) for row in rows if row[0] == "beta"]
    genome = "--fasta", DATA / "genome.fa.gz", "--gtf", DATA / "genes.gtf.gz"
    options = "--model", "my model", "--compare", "theirs.bedpe", "--pairs", "theirs.bedpe"
    sheet = write_sheet(tmp_path / "sheet.csv", beta)
    done = run(STRICT, project, tmp_path, "--input", sheet, *genome, *options)

    assert "TRAIN" not in done.count()
    assert done.files["motif_scan/chrom.sizes"].startswith(b"chr1\t")
    assert done.files["motif_scan/motifs.bed"].count(b"\tCTCF\t") > 1000
    scores = "predictions/beta/weaver.scores.bedpe.gz"
    assert gzip.decompress(done.files[scores]).startswith(gzip.decompress(demo.files[scores]))
    assert len(table(done, "predictions/beta/weaver.pairs.bedpe")) == len(table(demo, calls))
    assert 0.1 < average_precision(done, "beta")["theirs.bedpe"] < 1


def test_a_sample_without_loops_gets_a_built_in_model(project, tmp_path):
    sheet = DATA / "minimal.csv"
    done = run(OLDEST, project, tmp_path, "--input", sheet, *GENOME, "--threshold", "0.3")
    calls = table(done, "predictions/alpha/weaver.loops.bedpe")
    assert 0.3 <= calls["probability"].min() < 0.35
    assert (calls["orientation"] == "convergent").mean() > 0.6
    assert not done.under("models")


def test_a_scope_and_every_analysis_run_as_tasks_of_their_own(project, tmp_path):
    sheet = write_sheet(tmp_path / "sheet.csv", [CTCF, LOOPS])
    options = "--scope", "chromosome", "--batches", "2"
    options += "--evaluate", "full", "--analysis_rows", "200"
    done = run(STRICT, project, tmp_path, "--input", sheet, *GENOME, *SHORT, *options)
    assert done.count()["REFINE"] == 2
    assert done.count()["ANALYSE"] == len(list_analyses(["weaver"], "ctcf", "chromosome", "full"))
    assert "genome" not in set(table(done, "predictions/alpha/weaver.loops.bedpe")["model"])
    learners = table(done, "evaluation/alpha/weaver.classifiers.tsv").set_index("learner")
    assert learners.loc["forest", "auroc"] > 0.7
    assert len(table(done, "evaluation/weaver.scope.tsv")) > 1


def test_three_methods_are_judged_side_by_side_on_the_even_chromosomes(project, tmp_path):
    sheet = write_sheet(tmp_path / "sheet.csv", [CTCF, LOOPS])
    options = "--method", "weaver,lollipop,3depiloop", "--train_chroms", "odd"
    done = run(OLDEST, project, tmp_path, "--input", sheet, *GENOME, *SHORT, *options)
    found = average_precision(done, "alpha")
    for method in ("weaver", "lollipop", "3depiloop"):
        assert found[method] > found["distance only"]
        calls = table(done, f"predictions/alpha/{method}.loops.bedpe")
        assert set(calls["#chrom1"]) == {"chr2", "chr4"}
        assert f"models/{method}.model" in done.files


def test_a_contact_map_is_predicted_at_the_resolution_in_the_path(project, tmp_path):
    matrix = ("alpha", "hic", "", f"{DATA}/alpha/contacts.mcool::/resolutions/20000", "")
    sheet = write_sheet(tmp_path / "sheet.csv", [CTCF, matrix])
    options = "--target", "hic_map"
    done = run(OLDEST, project, tmp_path, "--input", sheet, *GENOME, *SHORT, *options)
    predicted = cooler.Cooler(str(tmp_path / "results/predictions/alpha/weaver.cool"))
    assert predicted.binsize == 20000 and predicted.info["nnz"] > 100
    assert done.under("hic/alpha/") and not done.under("biology")
