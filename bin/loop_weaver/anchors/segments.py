"""Sites on a fixed grid, with the peaks that fall on them, and the domains that hold them."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from loop_weaver.anchors.summits import ranks
from loop_weaver.core.intervals import around, expand, overlaps, touches
from loop_weaver.core.sample import Sample

WINDOW = 2_000_000
"""The width of the windows that stand in for domains where none are given."""
SUMMED_FROM = 15_000
"""Colliding peaks add up in segments of this size or more. In smaller ones the highest counts."""
NO_PEAK = -1
"""The summit distance of a segment without a peak."""


def segments_at(chroms: pd.Series, at: np.ndarray, sample: Sample, size: int) -> pd.DataFrame:
    """The segment that holds each position. A chromosome's last one may be short."""
    start = at // size * size
    end = np.minimum(start + size, chroms.map(sample.sizes).to_numpy(np.int64))
    bounds = {"start": start, "end": end, "position": (start + end) // 2}
    return pd.DataFrame({"chrom": chroms.array, **bounds})


def all_segments(sample: Sample, size: int) -> pd.DataFrame:
    """Every segment of the genome."""
    counts = -(-np.array(list(sample.sizes.values())) // size)
    chrom, number = expand(np.zeros_like(counts), counts)
    return segments_at(pd.Series(list(sample.sizes)).iloc[chrom], number * size, sample, size)


def domains_of(sample: Sample) -> pd.DataFrame:
    """The sample's domains, or failing those fixed windows."""
    return sample.domains if len(sample.domains) else all_segments(sample, WINDOW)


def domain_numbers(sites: pd.DataFrame, sample: Sample) -> np.ndarray:
    """Per site, the row of `domains_of` that holds its `position`, or -1."""
    numbers = np.full(len(sites), -1)
    inside, domain = overlaps(around(sites, "position"), domains_of(sample))
    numbers[inside] = domain
    return numbers


def usable(segments: pd.DataFrame, sample: Sample) -> pd.DataFrame:
    """The segments whose middle lies in a domain and outside the blacklist."""
    banned = touches(around(segments, "position"), sample.blacklist)
    return segments[(domain_numbers(segments, sample) >= 0) & ~banned].reset_index(drop=True)


def peaks_on(
    segments: pd.DataFrame, peaks: pd.DataFrame, size: int
) -> tuple[np.ndarray, np.ndarray]:
    """Per segment, the height of the peaks that overlap it and how far the highest one's summit is.

    A peak without a signal value has height 1. Of equally high summits the nearest counts.
    """
    segment, peak = overlaps(segments, peaks)
    heights = peaks["signal"].fillna(1.0).to_numpy()[peak]
    away = np.abs(peaks["summit"].to_numpy()[peak] - segments["position"].to_numpy()[segment])
    order = np.lexsort((away, -heights, segment))
    found, first = np.unique(segment[order], return_index=True)
    height, distance = np.zeros(len(segments)), np.full(len(segments), NO_PEAK)
    height[found], distance[found] = heights[order[first]], away[order[first]]
    if size >= SUMMED_FROM:
        once = ~peaks.duplicated(["chrom", "start", "end"]).to_numpy()[peak]
        height = np.bincount(segment, heights * once, len(segments))
    return height, distance


def filtered_segments(
    sample: Sample, protein: str, key_assays: Sequence[str], size: int, share: float
) -> pd.DataFrame:
    """Of the segments with a summit of `protein`, the `share` that the key assays favour most.

    A segment's score is the mean rank of its heights. Segments tied at the cut are all kept.
    """
    peaks = sample.peaks[protein].sort_values("summit")
    order = {chrom: number for number, chrom in enumerate(sample.sizes)}
    peaks = peaks.iloc[np.argsort(peaks["chrom"].map(order).to_numpy(), kind="stable")]
    bound = segments_at(peaks["chrom"], peaks["summit"].to_numpy(), sample, size).drop_duplicates()
    known = [sample.peaks[assay] for assay in (protein, *key_assays) if assay in sample.peaks]
    score = np.mean([ranks(pd.Series(peaks_on(bound, one, size)[0])) for one in known], axis=0)
    return usable(bound[score >= np.quantile(score, 1 - share)], sample)
