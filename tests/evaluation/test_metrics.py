import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from loop_weaver.core.settings import Settings
from loop_weaver.core.tables import SPANS
from loop_weaver.evaluation.accuracy import calibration
from loop_weaver.evaluation.baselines import extrusion
from loop_weaver.evaluation.metrics import in_scope, rank


def loops(*places, width=1000):
    """From (chrom, left, right) in kb."""
    rows = [(c, a * 1000, a * 1000 + width, b * 1000, b * 1000 + width) for c, a, b in places]
    return pd.DataFrame(rows, columns=list(SPANS)).astype(SPANS)


def one_by_one(predicted, truth):
    """Precision and recall after each prediction that counts."""
    seen, good, steps = set(), 0, []
    for one in predicted.itertuples():
        left, right = (one.start1 + one.end1) // 2, (one.start2 + one.end2) // 2
        hit = {
            loop.Index
            for loop in truth.itertuples()
            if loop.chrom == one.chrom
            and loop.start1 - 2000 <= left < loop.end1 + 2000
            and loop.start2 - 2000 <= right < loop.end2 + 2000
        }
        if hit and hit <= seen:
            continue
        good, seen = good + bool(hit), seen | hit
        steps.append((good / (len(steps) + 1), len(seen) / len(truth)))
    return np.array(steps).reshape(-1, 2).T


places = st.tuples(st.sampled_from("ab"), st.integers(10, 22), st.integers(50, 62))


@given(st.lists(places, min_size=1, max_size=25), st.lists(places, min_size=1, max_size=8))
def test_the_curve_is_that_of_walking_down_the_list(predicted, truth):
    predicted, truth = loops(*predicted), loops(*truth)
    precision, recall = one_by_one(predicted, truth)
    curve = rank(predicted[::-1], np.arange(len(predicted)), truth)
    assert curve.average_precision == pytest.approx(precision @ np.diff(recall, prepend=0))
    assert curve.recall_at(0.5) == pytest.approx(recall[precision >= 0.5].max(initial=0))
    assert curve.overall == pytest.approx((precision[-1], recall[-1]))


def test_a_repeat_is_passed_over_and_a_loop_that_is_no_candidate_counts():
    truth = loops(("a", 10, 50), ("a", 100, 200), ("a", 300, 400), ("b", 10, 50))
    predicted = loops(("a", 10, 50), ("a", 11, 50), ("a", 10, 90), ("a", 100, 200))
    curve = rank(predicted, np.array([4, 3, 2, 1]), truth)
    assert curve.average_precision == pytest.approx((1 + 2 / 3) / 4)
    assert curve.points().to_numpy().tolist() == [[0.25, 1], [0.5, 2 / 3]]
    assert curve.overall == (2 / 3, 0.5)


def test_ties_gain_nothing_from_the_order_of_the_file():
    predicted = loops(*(("a", 10 * k, 10 * k + 50) for k in range(2000)))
    curve = rank(predicted, np.ones(2000), predicted[:200])
    assert 0.08 < curve.average_precision < 0.13


def test_ties_stay_between_the_better_and_the_worse_scores():
    predicted = loops(*(("a", 10 * k, 10 * k + 50) for k in range(9)))
    score = np.array([2, 3, 1, 2, 0, 2, 4, 1, 0], np.float32)
    curve = rank(predicted, score, predicted[(score == 2) | (score == 0)])
    assert curve.precision == pytest.approx([1 / 3, 2 / 4, 3 / 5, 4 / 8, 5 / 9])


def test_no_predictions_have_no_precision():
    precision, recall = rank(loops(), np.empty(0), loops(("a", 10, 50))).overall
    assert np.isnan(precision)
    assert recall == 0


def test_the_scope_includes_both_length_limits():
    spans = loops(("a", 0, 9), ("a", 0, 10), ("a", 0, 1000), ("a", 0, 1001), ("b", 0, 50))
    assert in_scope(spans, ["a"], Settings())["start2"].tolist() == [10_000, 1_000_000]


def test_calibration_groups_by_tenths():
    table = calibration(np.array([0.0, 0.04, 0.55, 0.9, 1.0]), np.array([1, 3, 4]))
    assert table.to_numpy() == pytest.approx(np.array([[2, 0.02, 0.5], [1, 0.55, 0], [2, 0.95, 1]]))


def test_extrusion_multiplies_occupancy_orientation_and_empty_sites():
    occupancy, strand = np.array([0.5, 0.2, 0.1, 0.4]), np.array([1, -1, 0, -1])
    score = extrusion(occupancy, strand, np.array([0, 0, 1]), np.array([1, 3, 2]))
    assert np.exp(score) == pytest.approx([0.5 * 0.2 * 9, 0.5 * 0.4 * 9 * 0.8 * 0.9, 0.2 * 0.1])
