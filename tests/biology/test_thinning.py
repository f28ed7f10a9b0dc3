import numpy as np
import pytest
from biology import made

from loop_weaver.features.thinning import share_leaving, thin_loops


def thinned(counts, share, passed=True):
    loops = made.loops(*[(100, 200)] * len(counts), count=counts, passed=passed)
    return thin_loops(loops, share, np.random.default_rng(1))


def test_halving_two_pets_leaves_a_quarter_passing_and_a_quarter_gone():
    left = thinned([2] * 8000, 0.5)
    assert left["passed"].sum() == pytest.approx(2000, rel=0.06)
    assert len(left) == pytest.approx(6000, rel=0.03)


def test_a_file_cut_at_four_pets_keeps_that_cut():
    left = thinned([4, 9] * 500, 0.5)
    assert left["passed"].tolist() == (left["count"] >= 4).tolist()


def test_failed_rows_never_pass_and_uncounted_rows_stay():
    left = thinned([500, np.nan, 2], 0.5, passed=[False, True, True])
    assert left["passed"].tolist()[:2] == [False, True]


def test_the_share_gives_the_wanted_number():
    assert share_leaving(np.full(100, 2.0), 25) == pytest.approx(0.5)
    counts = np.random.default_rng(2).geometric(0.2, 20_000) + 2.0
    left = thinned(counts, share_leaving(counts, 7000))
    assert left["passed"].sum() == pytest.approx(7000, rel=0.03)
