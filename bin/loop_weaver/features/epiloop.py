"""The pairs and features of 3DEpiLoop (Al Bkhetan and Plewczynski 2018), for any segment size."""

import numpy as np
import pandas as pd

from loop_weaver.anchors.segments import (
    domain_numbers,
    domains_of,
    heights_on,
    segments_at,
    summit_distances,
)
from loop_weaver.anchors.summits import ranks
from loop_weaver.core.intervals import Indices
from loop_weaver.core.sample import Sample
from loop_weaver.core.settings import Settings
from loop_weaver.core.tables import shared_chroms
from loop_weaver.features.pairs import Columns, Pairs, list_pairs, partner_range

SUMMED_FROM = 15_000
"""Colliding peaks add up in segments of this size or more. In smaller ones the highest counts."""


def within_domains(sites: pd.DataFrame, sample: Sample, settings: Settings) -> Indices:
    """Every two sites of one domain whose distance is within the length limits."""
    first, stop = partner_range(sites, settings)
    domain = domain_numbers(sites, sample)
    ends = np.flatnonzero(np.diff(domain, append=-2)) + 1
    domain_stop = np.repeat(ends, np.diff(ends, prepend=0))
    return list_pairs(first, np.where(domain < 0, 0, np.minimum(stop, domain_stop)))


def describe_segments(
    sites: pd.DataFrame, anchors: pd.DataFrame, sample: Sample, size: int
) -> dict[str, np.ndarray]:
    """For the segment under each site: its peaks, and its place among its domain's `anchors`.

    Heights are ranks among the assay's peaks, because peak callers differ in scale.
    """
    segments = segments_at(sites["chrom"], sites["position"].to_numpy(), sample, size)
    columns = {"order": _order(segments, anchors, sample)}
    for assay, peaks in sample.peaks.items():
        ranked = peaks.assign(signal=ranks(peaks["signal"]))
        columns[f"{assay}_height"] = heights_on(segments, ranked, size >= SUMMED_FROM)
        columns[f"{assay}_summit_distance"] = summit_distances(segments, peaks)
    return {name: values.astype(np.float32) for name, values in columns.items()}


def _order(segments: pd.DataFrame, anchors: pd.DataFrame, sample: Sample) -> np.ndarray:
    """1 for a domain's first anchor, 2 for the next, and 0 outside domains."""
    domain = domain_numbers(segments, sample)
    bounds = np.stack([domains_of(sample)["start"].to_numpy()[domain], segments["position"]])
    order = np.zeros(len(segments))
    for rows, own in shared_chroms(segments, anchors):
        opening, here = np.searchsorted(anchors["position"].to_numpy()[own], bounds[:, rows])
        order[rows] = here - opening + 1
    return order * (domain >= 0)


def distance(pairs: Pairs) -> Columns:
    yield "distance", pairs.span("position")


def extremes(pairs: Pairs) -> Columns:
    """The lesser and the greater of the two segments' values."""
    measures = ("height", "summit_distance")
    for column in ("order", *(f"{assay}_{what}" for assay in pairs.assays for what in measures)):
        left, right = pairs.left(column), pairs.right(column)
        yield f"{column}_min", np.minimum(left, right)
        yield f"{column}_max", np.maximum(left, right)
