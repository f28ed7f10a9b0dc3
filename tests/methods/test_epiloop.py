"""3DEpiLoop against a slow, literal reading of its Methods."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from methods.paper_samples import SETTINGS, SIZES, features_of, listed, matches, on, random_sample
from scipy.stats import rankdata

from loop_weaver.anchors.segments import all_segments, filtered_segments
from loop_weaver.core import tables
from loop_weaver.features.epiloop import describe_segments
from loop_weaver.methods.candidates import find_candidates

ASSAYS = ["CTCF", "H3K27ac", "POLR2A", "RAD21", "SMC3"]


def bounds(chrom, start, size=1_000):
    return start, min(start + size, SIZES[chrom])


def middle(chrom, start):
    return sum(bounds(chrom, start)) // 2


def overlapping(peaks, chrom, start, size=1_000):
    start, end = bounds(chrom, start, size)
    return [peak.signal for peak in on(peaks, chrom) if peak.start < end and peak.end > start]


def ranked(peaks):
    return peaks.assign(signal=rankdata(peaks["signal"]) / len(peaks))


def kept_by_domain(sample, protein, keys, share=0.95):
    bound = sorted(
        {(one.chrom, one.summit // 1_000 * 1_000) for one in sample.peaks[protein].itertuples()}
    )
    score = sum(
        rankdata([max(overlapping(sample.peaks[assay], *segment), default=0) for segment in bound])
        for assay in (protein, *keys)
    )
    kept = [
        one for one, own in zip(bound, score, strict=True) if own >= np.quantile(score, 1 - share)
    ]
    for chrom, start, end in sample.domains.itertuples(index=False):
        yield chrom, [at for own, at in kept if own == chrom and start <= middle(chrom, at) < end]


def literal_pairs(sample, protein, keys):
    heights = {assay: ranked(peaks) for assay, peaks in sample.peaks.items()}

    def described(chrom, start, order):
        values = {"order": order}
        for assay, peaks in heights.items():
            values[f"{assay}_height"] = max(overlapping(peaks, chrom, start), default=0)
            away = [abs(peak.summit - middle(chrom, start)) for peak in on(peaks, chrom)]
            values[f"{assay}_summit_distance"] = min(away)
        return middle(chrom, start), values

    for chrom, starts in kept_by_domain(sample, protein, keys):
        segments = [described(chrom, start, order) for order, start in enumerate(starts, 1)]
        for (left, one), (right, other) in combinations(segments, 2):
            if 3_000 <= right - left <= 40_000:
                row = {f"{name}_min": min(one[name], other[name]) for name in one}
                row |= {f"{name}_max": max(one[name], other[name]) for name in one}
                yield (chrom, left, right), row | {"distance": right - left}


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize(
    ("target", "protein", "keys"),
    [("ctcf", "CTCF", ["RAD21", "SMC3"]), ("rnapii", "POLR2A", ["H3K27ac"])],
)
def test_pairs_and_features_are_the_papers(seed, target, protein, keys):
    sample = random_sample(seed, ASSAYS)
    candidates = find_candidates(sample, "3depiloop", replace(SETTINGS, target=target))
    literal = dict(literal_pairs(sample, protein, keys))
    assert listed(candidates) == list(literal)
    pd.testing.assert_frame_equal(
        features_of(candidates), pd.DataFrame(literal.values()), check_like=True, check_dtype=False
    )


def test_filtration_drops_the_segments_that_key_assays_favour_least():
    sample = random_sample(4, ASSAYS)
    ours = filtered_segments(sample, "CTCF", ["RAD21", "SMC3"], 1_000, 0.5)
    literal = kept_by_domain(sample, "CTCF", ["RAD21", "SMC3"], 0.5)
    assert list(ours["start"]) == [start for _, starts in literal for start in starts]


@pytest.mark.parametrize("seed", [1, 2, 3, 4])
def test_labels_go_by_overlap_and_the_share_kept_by_the_usual_match(seed):
    sample = random_sample(seed, ["CTCF", "RAD21"])
    candidates = find_candidates(sample, "3depiloop", SETTINGS)
    loops, spans = sample.true_loops(SETTINGS), candidates.spans()
    match = np.array(
        [
            [
                pair.chrom == loop.chrom
                and max(pair.start1, loop.start1) < min(pair.end1, loop.end1)
                and max(pair.start2, loop.start2) < min(pair.end2, loop.end2)
                for loop in loops.itertuples()
            ]
            for pair in spans.itertuples()
        ]
    )
    assert list(candidates.labels) == list(match.any(axis=1))
    inside = np.array(
        [
            any(one.start <= left and right < one.end for one in on(sample.domains, chrom))
            for chrom, left, right in zip(loops["chrom"], *tables.midpoints(loops), strict=True)
        ]
    )
    kept = np.array(
        [
            any(chrom == loop.chrom and matches(*at, [loop]) for chrom, *at in listed(candidates))
            for loop in loops.itertuples()
        ]
    )
    shares = [value for name, value in candidates.facts.items() if name.startswith("share")]
    assert shares == pytest.approx([inside.mean(), kept[inside].mean()], abs=1e-4)


@pytest.mark.parametrize(("size", "combine"), [(5_000, max), (40_000, sum)])
def test_colliding_peaks_take_the_maximum_in_small_segments_and_add_up_in_large(size, combine):
    sample = random_sample(1, ["CTCF"])
    segments, peaks = all_segments(sample, size), ranked(sample.peaks["CTCF"])
    literal = [
        combine([0, *overlapping(peaks, chrom, start, size)])
        for chrom, length in SIZES.items()
        for start in range(0, length, size)
    ]
    ours = describe_segments(segments, segments, sample, size)["CTCF_height"]
    assert list(ours) == pytest.approx(literal)


def test_without_domains_pairs_lie_in_fixed_windows_and_the_facts_say_so():
    summits = np.array([1_900_500, 1_950_500, 2_010_500, 2_050_500])
    peaks = pd.DataFrame({"chrom": "chr2", "start": summits - 99, "end": summits + 99})
    sample = replace(
        random_sample(1, []),
        sizes={"chr2": 3_000_000},
        peaks={"CTCF": peaks.assign(summit=summits, signal=np.nan)},
        domains=tables.empty(tables.REGIONS),
    )
    candidates = find_candidates(sample, "3depiloop", replace(SETTINGS, max_length=10**6))
    assert listed(candidates) == [("chr2", *summits[:2]), ("chr2", *summits[2:])]
    assert "fixed windows of 2,000,000" in candidates.facts["domains"]
