"""Sites on a fixed grid, with the peaks that fall on them, and the domains that hold them."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from loop_weaver.anchors.summits import ranks
from loop_weaver.core.intervals import around, expand, holding, overlaps, touches
from loop_weaver.core.sample import Sample
from loop_weaver.core.tables import REGIONS, in_genome_order, shared_chroms

WINDOW = 2_000_000
"""The width of the windows that stand in for domains where none are given."""
FARTHEST = 1_000_000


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
    return holding(sites, "position", domains_of(sample))


def usable(segments: pd.DataFrame, sample: Sample) -> pd.DataFrame:
    """The segments whose middle lies in a domain and outside the blacklist."""
    banned = touches(around(segments, "position"), sample.blacklist)
    return segments[(domain_numbers(segments, sample) >= 0) & ~banned].reset_index(drop=True)


def heights_on(segments: pd.DataFrame, peaks: pd.DataFrame, summed: bool = False) -> np.ndarray:
    """Per segment, the signal of the highest peak that overlaps it, or of all of them `summed`.

    A peak without a signal value has height 1, and one listed once per summit counts once.
    """
    segment, peak = overlaps(segments, peaks)
    signal = peaks["signal"].fillna(1.0).to_numpy()[peak]
    heights = np.zeros(len(segments))
    if summed:
        np.add.at(heights, segment, signal * ~peaks.duplicated(list(REGIONS)).to_numpy()[peak])
    else:
        np.maximum.at(heights, segment, signal)
    return heights


def summit_distances(segments: pd.DataFrame, peaks: pd.DataFrame) -> np.ndarray:
    """From each segment's middle to the nearest summit, up to `FARTHEST`."""
    distances = np.full(len(segments), float(FARTHEST))
    for rows, own in shared_chroms(segments, peaks):
        summits = np.concatenate([[-np.inf], np.sort(peaks["summit"].to_numpy()[own]), [np.inf]])
        at = segments["position"].to_numpy()[rows]
        following = np.searchsorted(summits, at)
        distances[rows] = np.minimum(summits[following] - at, at - summits[following - 1])
    return np.minimum(distances, FARTHEST)


def filtered_segments(
    sample: Sample, protein: str, key_assays: Sequence[str], size: int, share: float
) -> pd.DataFrame:
    """Of the segments with a summit of `protein`, the `share` that the key assays favour most.

    A segment's score is the mean rank of its heights. Segments tied at the cut are all kept.
    """
    peaks = in_genome_order(sample.peaks[protein], "summit", sample.sizes)
    bound = segments_at(peaks["chrom"], peaks["summit"].to_numpy(), sample, size).drop_duplicates()
    known = [sample.peaks[assay] for assay in (protein, *key_assays) if assay in sample.peaks]
    score = np.mean([ranks(pd.Series(heights_on(bound, one))) for one in known], axis=0)
    return usable(bound[score >= np.quantile(score, 1 - share)], sample)
