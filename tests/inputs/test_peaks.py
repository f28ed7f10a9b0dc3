import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from inputs.typed import CHROMOSOMES, rows, source

from loop_weaver.core.errors import InputError
from loop_weaver.core.tables import PEAKS
from loop_weaver.inputs.peaks import join_replicates, outside, read_peaks


def test_peaks_are_placed_sorted_and_accounted_for(tmp_path):
    text = """1 500 600 . 0 . 4 -1 -1 70
              1 500 600 . 0 . 3 -1 -1 20
              1 500 600 . 0 . 3 -1 -1 20
              1 100 200 . 0 . 2 -1 -1 150
              2 4999900 5000050 . 0 . 1 -1 -1 -1
              MT 1 2 . 0 . 5 -1 -1 0
              7 1 2 . 0 . 6 -1 -1 0"""
    file = source(tmp_path, "peaks", text)
    peaks = read_peaks(file, CHROMOSOMES)
    assert peaks.dtypes.astype(str).to_dict() == PEAKS
    assert rows(peaks) == [
        ("chr2", 4999900, 5000000, 4999950, 1),
        ("chr1", 100, 200, 199, 2),
        ("chr1", 500, 600, 520, 3),
        ("chr1", 500, 600, 570, 4),
    ]
    assert file.events == {
        "read": 7,
        "on mitochondrial or unplaced contigs": 1,
        "on chromosomes that the genome lacks": 1,
        "cut at a chromosome's end": 1,
        "with the summit moved inside the peak": 1,
        "listed twice": 1,
    }


@pytest.mark.parametrize(
    ("first", "second", "dialect", "strengths"),
    [
        ("", "", "", [np.nan, np.nan]),
        ("a 0 .", "b 0 .", "", [np.nan, np.nan]),
        ("a 30 .", "b 70 .", "", [30, 70]),
        ("a 30 . 1 2 0", "b 70 . 1 2 0", "bed", [30, 70]),
        (". 30 . -1 5 2", ". 70 . -1 inf 2", "", [5, 5]),
        (". 30 . 0 -1 2", ". 70 . 0 -1 8", "", [2, 8]),
        ("12", "40", "sicer_island", [12, 40]),
    ],
)
def test_strength_is_the_first_measure_that_varies(tmp_path, first, second, dialect, strengths):
    file = source(tmp_path, "peaks", f"chr1 0 99 {first}\nchr1 200 299 {second}", dialect)
    np.testing.assert_array_equal(read_peaks(file, CHROMOSOMES)["signal"], strengths)
    assert len(file.notes) == 1


def test_summits_are_given_a_width(tmp_path):
    file = source(tmp_path, "peaks", "chr1 30 31 a 5\nchr1 900 901 b 8", "macs_summits")
    assert rows(read_peaks(file, CHROMOSOMES), "start end summit signal") == [
        (0, 130, 30, 5),
        (800, 1000, 900, 8),
    ]


def test_failed_sicer_candidates_are_left_out(tmp_path):
    text = "chr1 0 199 90 5 1e-9 7 1e-8\nchr1 400 599 6 5 0.4 1.1 0.5"
    file = source(tmp_path, "peaks", text, "sicer_summary")
    assert rows(read_peaks(file, CHROMOSOMES), "start end signal") == [(0, 200, 7)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("chr1 0 36 N 1000 +\nchr1 9 45 N 1000 -", "its type should be reads"),
        ("NC_1 5 9", r"none of its chromosomes \('NC_1'\) is one of the genome's \(chr2, chr1"),
        ("chr1 5 9\nchr2 6000000 6000100", "line 2: position 6,000,000 .* another assembly"),
    ],
)
def test_reads_and_other_genomes_are_refused(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read_peaks(source(tmp_path, "peaks", text), CHROMOSOMES)


def test_the_blacklist_goes_by_summits(tmp_path):
    file = source(tmp_path, "peaks", "chr1 0 200\nchr1 100 300\nchr2 0 200")
    blacklist = pd.DataFrame({"chrom": ["chr1"], "start": [100], "end": [200]})
    kept = outside(read_peaks(file, CHROMOSOMES), blacklist, file)
    assert rows(kept, "chrom summit") == [("chr2", 100), ("chr1", 200)]
    assert file.events["in the blacklist"] == 1


def table(peaks):
    listed = [("chr1", at, at + width, at + width // 2, signal) for at, width, signal in peaks]
    return pd.DataFrame(listed, columns=list(PEAKS)).astype(PEAKS)


PEAK = st.tuples(st.integers(0, 60), st.integers(1, 9), st.integers(1, 50))


@given(st.lists(st.lists(PEAK, min_size=1, max_size=8), min_size=2, max_size=3))
def test_replicates_join_as_by_brute_force(replicates):
    sites = []
    for at, width, signal, n in sorted((*p, n) for n, own in enumerate(replicates) for p in own):
        if not sites or at >= max(a + w for a, w, _, _ in sites[-1]):
            sites.append([])
        sites[-1].append((at, width, signal, n))
    expected = [
        (
            site[0][0],
            max(a + w for a, w, _, _ in site),
            min((-s, a + w // 2) for a, w, s, _ in site)[1],
            np.mean([max(p[2] for p in site if p[3] == n) for n in {p[3] for p in site}]),
        )
        for site in sites
    ]
    joined = join_replicates([table(peaks) for peaks in replicates], CHROMOSOMES)
    np.testing.assert_allclose(rows(joined, "start end summit signal"), expected)


def test_replicates_on_other_scales_count_alike():
    shared = [(100 * n, 10, n + 1) for n in range(30)]
    low, high = [*shared, (5000, 10, 8)], [(a, w, 100 * s) for a, w, s in [*shared, (6000, 10, 8)]]
    signal = join_replicates([table(low), table(high)], CHROMOSOMES)["signal"]
    np.testing.assert_allclose(signal / signal[0], [*range(1, 31), 8, 8])
