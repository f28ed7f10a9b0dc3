"""The measures and draws behind the papers' protocols, on cases worked by hand."""

import numpy as np
import pandas as pd
import pytest
from methods.paper_samples import SETTINGS, random_sample
from scipy import stats

from loop_weaver.evaluation import drawing, figures
from loop_weaver.evaluation.analyses import ANALYSES, list_analyses
from loop_weaver.evaluation.protocols.ranking import chi_square, monte_carlo
from loop_weaver.evaluation.protocols.transfer import anchor_scores
from loop_weaver.methods.candidates import find_candidates

IS_LOOP = np.array([True, False, True, False, False])
LOGITS = np.array([3.0, 2.0, 1.0, -1.0, -2.0])


def test_measures():
    assert figures.judge(IS_LOOP, LOGITS) == pytest.approx(
        {"auroc": 5 / 6, "aupr": 5 / 6, "accuracy": 0.8}
        | {"precision": 2 / 3, "recall": 1, "specificity": 2 / 3}
    )
    weighted = figures.judge(IS_LOOP, LOGITS, np.where(IS_LOOP, 1.0, 4.0))
    assert (weighted["precision"], weighted["accuracy"]) == pytest.approx((1 / 3, 10 / 14))


def test_curves():
    curves = figures.curves(IS_LOOP, LOGITS).round(4).set_index(["curve", "x"])["y"]
    assert (curves["PR", 0.5], curves["PR", 0.52], curves["PR", 1]) == (1, 0.6667, 0.6667)
    assert (curves["ROC", 0.3], curves["ROC", 0.4]) == (0.5, 1)


def test_intervals_are_students_and_repeats_do_not_narrow_them():
    values = np.linspace(0.4, 0.6, 10)
    once, often = (
        figures.with_intervals(
            pd.DataFrame({"key": 0, "v": np.tile(values, n)}), ["key"], ["v"], 10
        )
        for n in (1, 5)
    )
    expected = stats.ttest_1samp(values, 0).confidence_interval()
    assert list(once.loc[0, ["v_low", "v_high"]]) == pytest.approx(list(expected))
    assert often.loc[0, "v_low"] == pytest.approx(expected.low, abs=0.003)


def test_folds_are_even_in_size_and_in_loops():
    is_loop = np.arange(600) % 6 == 0
    folds = drawing.random_folds(is_loop, 10, 1)
    assert set(np.bincount(folds)) == {60}
    assert set(np.bincount(folds, is_loop)) == {10}
    assert (folds != drawing.random_folds(is_loop, 10, 2)).any()


@pytest.fixture(scope="module")
def candidates():
    return find_candidates(random_sample(3, ["CTCF"]), "lollipop", SETTINGS)


def test_a_split_shares_no_pair(candidates):
    examples = drawing.drawn(candidates, 1)
    training, tested = drawing.split(examples, 1)
    assert sorted([*training.row, *tested.row]) == list(examples.row)
    assert len(tested.row) == pytest.approx(0.2 * len(examples.row), abs=1)


def test_wiring_negatives_join_true_anchors(candidates):
    anchors = set(candidates.pairs.loc[candidates.labels == 1, ["left", "right"]].stack())
    examples = drawing.rewired(candidates, 1)
    negatives = candidates.pairs.iloc[examples.row[~examples.is_loop]]
    assert 0 < len(negatives) <= 3 * examples.is_loop.sum()
    assert set(negatives[["left", "right"]].stack()) <= anchors


def test_an_anchor_scores_as_its_best_pair(candidates):
    pairs = candidates.pairs.iloc[drawing.drawn(candidates, 1).row]
    pairs = pairs.assign(score=np.random.default_rng(1).normal(size=len(pairs)))
    by_site = pairs.melt(["label", "score"]).groupby("value")[["label", "score"]].max()
    truth, best = anchor_scores(candidates, pairs.index.to_numpy(), pairs["score"].to_numpy())
    assert (list(truth), list(best)) == (list(by_site["label"] == 1), list(by_site["score"]))


def test_chi_square_of_a_two_by_two_table():
    values, is_loop = np.repeat([0, 1, 0, 1], [30, 10, 10, 30]), np.repeat([False, True], 40)
    assert chi_square(values, is_loop) == pytest.approx((20, stats.chi2.sf(20, 1)))
    assert chi_square(values * 0, is_loop) == (0, 1)


def test_monte_carlo_selection_finds_the_causes():
    features = np.random.default_rng(1).normal(size=(400, 6)).astype(np.float32)
    earned = monte_carlo(features, features[:, 4] + features[:, 1] / 2 > 0, 1)
    assert list(np.argsort(-earned)[:2]) == [4, 1]


def test_which_analyses_a_run_has():
    methods = ["weaver", "lollipop", "3depiloop"]
    assert list_analyses(methods, "ctcf", "genome", "basic") == []
    assert list_analyses(["weaver"], "hic_map", "tad", "full") == [("scope", "weaver")]
    tasks = list_analyses(methods, "ctcf", "genome", "full")
    assert [method for name, method in tasks if name == "depth"] == ["weaver", "lollipop"]
    assert [method for name, method in tasks if name == "support"] == methods
    for method in methods:
        assert [name for name, _ in list_analyses([method], "ctcf", "tad", "full")] == list(
            ANALYSES
        )
