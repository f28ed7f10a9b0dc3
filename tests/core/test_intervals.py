"""Interval and pair kernels against brute force."""

import numpy as np
import pandas as pd
from hypothesis import given
from hypothesis import strategies as st

from loop_weaver.core import intervals
from loop_weaver.core.line import nearest
from loop_weaver.core.matching import hits
from loop_weaver.core.tables import in_genome_order
from loop_weaver.core.track import Track

CHROM, PLACE, WIDTH = st.sampled_from("ab"), st.integers(0, 40), st.integers(1, 12)
REGIONS = st.lists(st.tuples(CHROM, PLACE, WIDTH), max_size=12).map(
    lambda rows: pd.DataFrame(
        [(chrom, start, start + width) for chrom, start, width in rows],
        columns=["chrom", "start", "end"],
    ).astype({"chrom": "str", "start": int, "end": int})
)
LOOPS = st.lists(st.tuples(CHROM, PLACE, WIDTH, PLACE, WIDTH), min_size=1, max_size=12).map(
    lambda rows: pd.DataFrame(
        [(chrom, a, a + w, 50 + b, 50 + b + v) for chrom, a, w, b, v in rows],
        columns=["chrom", "start1", "end1", "start2", "end2"],
    )
)


def bases(row):
    return {(row.chrom, base) for base in range(row.start, row.end)}


@given(REGIONS, REGIONS)
def test_overlaps_lists_each_couple_that_shares_a_base_once(a, b):
    expected = [
        (x.Index, y.Index) for x in a.itertuples() for y in b.itertuples() if bases(x) & bases(y)
    ]
    assert sorted(zip(*intervals.overlaps(a, b), strict=True)) == expected
    assert set(np.flatnonzero(intervals.touches(a, b))) == {x for x, _ in expected}


@given(REGIONS, REGIONS)
def test_holding_names_the_region_of_each_position(points, regions):
    regions = intervals.merge(regions)
    owner = {base: row.Index for row in regions.itertuples() for base in bases(row)}
    expected = [owner.get((row.chrom, row.start), -1) for row in points.itertuples()]
    assert intervals.holding(points, "start", regions).tolist() == expected


@given(REGIONS)
def test_genome_order_follows_the_sizes_and_keeps_ties(regions):
    rows = sorted(regions.itertuples(), key=lambda row: (row.chrom == "a", row.start))
    assert list(in_genome_order(regions, "start", ["b", "a"]).itertuples()) == rows


@given(REGIONS)
def test_merge_covers_the_same_bases_once_and_splits_no_region(regions):
    merged = [bases(row) for row in intervals.merge(regions).itertuples()]
    given_bases = [bases(row) for row in regions.itertuples()]
    assert set().union(*merged) == set().union(*given_bases)
    assert sum(map(len, merged)) == len(set().union(*merged))
    assert all(any(one <= whole for whole in merged) for one in given_bases)


def test_regions_that_only_touch_stay_apart_without_a_gap():
    regions = pd.DataFrame({"chrom": "a", "start": [0, 5, 12], "end": [5, 10, 13]})
    assert intervals.clusters(regions).tolist() == [0, 1, 2]
    assert intervals.clusters(regions, gap=2).tolist() == [0, 0, 1]


@given(LOOPS, LOOPS, st.integers(0, 5))
def test_a_hit_has_both_midpoints_in_the_widened_anchors(predicted, truth, slack):
    expected = [
        (p.Index, t.Index)
        for p in predicted.itertuples()
        for t in truth.itertuples()
        if p.chrom == t.chrom
        and (p.start1 + p.end1) // 2 in range(t.start1 - slack, t.end1 + slack)
        and (p.start2 + p.end2) // 2 in range(t.start2 - slack, t.end2 + slack)
    ]
    assert sorted(zip(*hits(predicted, truth, slack), strict=True)) == expected


@given(st.lists(PLACE, min_size=1, max_size=9), PLACE)
def test_nearest_point(points, place):
    points = np.sort(points)
    assert abs(points[nearest(points, np.array([place]))[0]] - place) == min(abs(points - place))


@given(REGIONS, REGIONS)
def test_a_track_sums_its_bases_also_after_being_stored(tmp_path_factory, peaks, windows):
    peaks = peaks.drop_duplicates().assign(signal=lambda table: table["end"] * 0.5)
    expected = [
        sum(peak.signal * len(bases(peak) & bases(window)) for peak in peaks.itertuples())
        for window in windows.itertuples()
    ]
    track, path = Track.from_peaks(peaks), tmp_path_factory.mktemp("track") / "track.parquet"
    track.save(path)
    assert track.sums(windows).tolist() == expected
    assert Track.load(path).sums(windows).tolist() == expected
    assert Track.load(path).total == sum(p.signal * len(bases(p)) for p in peaks.itertuples())
