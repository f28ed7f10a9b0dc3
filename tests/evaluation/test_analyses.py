"""Every analysis on the simulated genome, from the step to the report's sections."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from loop_weaver import api
from loop_weaver.core import store, tables
from loop_weaver.core.errors import InputError
from loop_weaver.core.settings import Settings, Training
from loop_weaver.evaluation.analyses import ANALYSES
from loop_weaver.evaluation.study import Study, run_analysis
from loop_weaver.inputs.load import load_samples
from loop_weaver.methods.candidates import find_candidates
from loop_weaver.models import classifiers
from loop_weaver.report.page import gather
from loop_weaver.report.results import Results
from loop_weaver.report.section import Chapter
from loop_weaver.steps.analyse import analyse

SETTINGS = Settings(threads=1)


@pytest.fixture(scope="module", autouse=True)
def few_trees():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(classifiers, "TREES", 12)
        yield


@pytest.fixture(scope="module")
def study(test_data, genome_files, few_trees):
    alpha, beta = load_samples(test_data / "peaks.csv", genome_files, SETTINGS)
    bare = replace(beta, name="bare", loops=tables.empty(tables.LOOPS))
    samples = {one.name: one for one in (alpha, beta, bare)}
    model = api.train([alpha], "lollipop", SETTINGS, Training(scope="chromosome"), beta.assays)
    return Study(
        method="lollipop",
        samples=samples,
        features=[find_candidates(alpha, "lollipop", SETTINGS, model.card.assays)],
        predictions={name: api.predict(one, model, SETTINGS) for name, one in samples.items()},
        models=[model],
        train=["alpha"],
        rows=500,
        settings=SETTINGS,
    )


@pytest.fixture(scope="module")
def results(study, tmp_path_factory):
    folder = tmp_path_factory.mktemp("results")
    for name in ANALYSES:
        run_analysis(name, study, folder / "evaluation")
    return Results([folder])


def table(results, name):
    return results.table(f"evaluation/**/lollipop.{name}.tsv")


def test_cross_validation_beats_motif_pairing_and_finds_other_loops(results):
    cv = table(results, "cv").set_index(["predictor", "loops"])
    own = cv.loc["lollipop", "all"]
    assert 0.8 < own["auroc_low"] < own["auroc"] < own["auroc_high"] < 1
    assert own["recall"] > cv.loc["Oti", "all"]["recall"] > cv.loc["naive", "all"]["recall"]
    assert cv.loc["lollipop", "other"]["recall"] > 2 * cv.loc["naive", "other"]["recall"]
    assert len(table(results, "cv_folds").groupby(["repeat", "fold"])) == 50


@pytest.mark.parametrize(
    ("name", "stem"),
    [("cross_validation", "cv"), ("splits", "splits_summary"), ("ablation", "ablation")],
)
def test_shuffled_labels_score_as_chance_so_no_model_saw_its_test(study, tmp_path, name, stem):
    candidates = study.candidates("alpha")
    labels = np.random.default_rng(1).permutation(candidates.labels)
    shuffled = replace(candidates, pairs=candidates.pairs.assign(label=labels))
    alone = replace(study, samples={"alpha": study.samples["alpha"]}, features=[shuffled])
    run_analysis(name, alone, tmp_path / "evaluation")
    assert table(Results([tmp_path]), stem)["auroc"].iloc[0] == pytest.approx(0.5, abs=0.06)


def test_transfer_has_every_direction_and_test(results):
    own = table(results, "transfer").query("predictor == 'lollipop'").set_index(["other", "test"])
    assert len(own) == 2 * 4
    every, specific = (own.loc["alpha", test] for test in ("all loops", "specific loops"))
    assert 0 < specific["positives"] < every["positives"]
    assert specific["negatives"] == 5 * specific["positives"]
    assert every["auroc"] > 0.8
    (agreement,) = table(results, "agreement").itertuples()
    assert (agreement.sample, agreement.first, agreement.second) == ("bare", "alpha", "beta")
    assert agreement.pearson > 0.5


def test_rankings_find_what_the_simulator_uses(results):
    for name, negatives in table(results, "importance").groupby("negatives"):
        assert negatives["importance"].sum() == pytest.approx(1, abs=1e-4), name
        assert "motif_pattern" in list(negatives["feature"].head(3))
    ranks = table(results, "ranking").set_index("feature").filter(like="_rank")
    assert ranks.loc["motif_pattern"].max() <= 3
    steps = table(results, "elimination").set_index("features")
    assert "motif_pattern" in steps.loc[4, "kept"]
    assert steps.loc[16, "aupr"] > steps.loc[1, "aupr"]


def test_correlations_are_clustered(results):
    cells = table(results, "correlations")
    order = list(cells["feature"].unique())
    matrix = cells.pivot(index="feature", columns="partner", values="spearman").loc[order, order]
    assert np.diag(matrix, 1).mean() > matrix.to_numpy().mean() + 0.2


def test_ablation_leaves_out_the_named_features(results):
    left = table(results, "ablation").set_index("left_out")["features"]
    assert (left["nothing"] - left).to_dict() == {
        "nothing": 0,
        "CTCF and cohesin": 10,
        "distance": 1,
    }


def test_loops_have_stronger_and_more_even_anchors(results):
    auroc = table(results, "distributions").groupby("feature")["auroc"].first()
    assert auroc["RAD21_avg"] > 0.6 > 0.5 > auroc["RAD21_fluctuation"]
    signals = table(results, "anchor_signals").query("sample == 'alpha'")
    median = signals.set_index(["assay", "group"])["median"]
    assert median["RAD21", "calls"] > median["RAD21", "other pairs"]
    assert median["POLR2A", "measured POLR2A loops"] > median["POLR2A", "measured CTCF loops"]


def test_support_counts_every_call_and_rises_with_stringency(results, study):
    own = table(results, "support").query("sample == 'beta'")
    counts = own.pivot_table("calls", "cut", "support", "sum")
    assert counts.loc[0.5].sum() == len(study.predictions["beta"].loops)
    share = counts["significant"] / counts.sum(axis=1)
    assert share[0.8] > share[0.5]


def test_calls_that_shallow_data_misses_are_found_by_the_whole(results):
    counts = table(results, "depth").set_index(["group", "thinned", "whole"])["pairs"].sort_index()
    assert counts["all pairs", "significant", "unsupported"] == 0
    calls, every = (counts[group, "unsupported"] for group in ("calls", "all pairs"))
    assert calls["significant"] / calls.sum() > 2 * every["significant"] / every.sum()


def test_the_three_tests_and_five_classifiers(results):
    means = table(results, "splits_summary")
    assert list(means["runs"]) == [1, 6 * 5, 2, 33]
    assert means["auroc"].iloc[3] == pytest.approx(means["auroc"][:3].mean(), abs=1e-5)
    learners = table(results, "classifiers")
    assert learners["auroc"].nunique() == 6
    assert learners["auroc"].min() > 0.75


def test_the_share_of_hic_loops_matches_a_count_by_hand(results, study):
    loops = study.samples["beta"].true_loops(replace(SETTINGS, target="hic_loops"))
    calls = study.predictions["beta"].loops
    both = loops.reset_index().merge(calls, on="chrom", suffixes=("", "_call"))
    for side in "12":
        at = (both[f"start{side}_call"] + both[f"end{side}_call"]) // 2
        both = both[(at >= both[f"start{side}"] - 2_000) & (at < both[f"end{side}"] + 2_000)]
    (own,) = table(results, "hic_share").query("sample == 'beta'").itertuples()
    assert (own.found, own.hic_loops) == (both["index"].nunique(), len(loops))


def test_local_models_are_tested_on_every_region_and_never_on_their_own_pairs(results):
    grid = table(results, "scope").pivot(index="trained_on", columns="tested_on", values="auroc")
    assert grid.shape == (7, 6)
    assert 0.7 < grid.min(axis=None) < grid.max(axis=None) < 0.97


def test_every_analysis_has_a_section(results):
    titles = [one.title for one in gather(results) if one.chapter != Chapter.SUMMARY]
    assert len(set(titles)) == len(titles) == 25


def test_without_loops_each_analysis_says_why(study, tmp_path):
    bare = replace(study, samples={"bare": study.samples["bare"]}, train=())
    bare = replace(bare, models=[replace(study.models[0], locals=[])])
    for name in ANALYSES:
        run_analysis(name, bare, tmp_path / "evaluation")
    skipped = Results([tmp_path]).table("**/*.skipped.tsv")
    assert set(skipped["analysis"]) == {analysis.title for analysis in ANALYSES.values()}


@pytest.mark.parametrize("method", ["weaver", "3depiloop"])
def test_the_step_serves_other_methods_alike_on_any_threads(study, tmp_path, method):
    sample = study.samples["beta"]
    store.save(sample, tmp_path / "sample")
    store.save(find_candidates(sample, method, SETTINGS), tmp_path / "features")
    given = {"samples": [tmp_path / "sample"], "features": [tmp_path / "features"]}
    written = []
    for threads in (1, 2):
        outdir, settings = tmp_path / str(threads), Settings(threads=threads)
        analyse(
            analysis="ablation",
            method=method,
            outdir=outdir,
            analysis_rows=600,
            settings=settings,
            **given,
        )
        written.append(outdir / "evaluation" / "beta" / f"{method}.ablation.tsv")
    assert written[0].read_bytes() == written[1].read_bytes()
    auroc = pd.read_csv(written[0], sep="\t", index_col="left_out")["auroc"]
    assert auroc["nothing"] - 0.02 > auroc["CTCF and cohesin"] > 0.5


def test_the_step_names_what_is_missing(tmp_path):
    with pytest.raises(InputError, match="needs --samples and --predictions"):
        analyse(analysis="support", method="weaver", outdir=tmp_path)
    with pytest.raises(InputError, match="Use one of cross_validation"):
        analyse(analysis="magic", method="weaver", outdir=tmp_path)
