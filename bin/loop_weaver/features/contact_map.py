"""Weaver's features of two bins of a contact map: what stops cohesin at, between and around them.

A barrier is a CTCF summit, weighted by how strongly CTCF and cohesin are bound there. A forward
barrier holds a loop's left end and a reverse one its right end, so the two are summed apart.
"""

import numpy as np
import pandas as pd

from loop_weaver.anchors.segments import segments_at
from loop_weaver.core.bins import bin_size
from loop_weaver.core.intervals import around
from loop_weaver.core.line import on_line
from loop_weaver.core.sample import Sample
from loop_weaver.core.settings import Settings
from loop_weaver.core.strength import peak_strengths
from loop_weaver.core.track import Track
from loop_weaver.features.binding import describe_binding
from loop_weaver.features.pairs import Columns, Pairs

FLANKS = {"25kb": 25_000, "100kb": 100_000, "400kb": 400_000}
DIRECTIONS = ("forward", "reverse")
_SAME_SITE, _STRONG = 200, 2.0


def barriers(sample: Sample) -> dict[str, pd.DataFrame]:
    """One base per CTCF summit, with a `signal` of about 1 if strong: in all, and by direction."""
    peaks = sample.peaks["CTCF"]
    held = describe_binding(on_line(peaks, "summit", sample.sizes), sample, _SAME_SITE)
    weights = {"barriers": held["forward"] + held["reverse"]} | {
        way: held[way] for way in DIRECTIONS
    }
    summits = around(peaks, "summit")
    return {name: summits.assign(signal=weight / _STRONG) for name, weight in weights.items()}


def describe_bins(sites: pd.DataFrame, sample: Sample, settings: Settings) -> dict[str, np.ndarray]:
    """For the bin under each site: sums in it and beside it, and running totals up to it."""
    bins = segments_at(sites["chrom"], sites["position"].to_numpy(), sample, bin_size(settings))
    start, end = bins["start"].to_numpy(), bins["end"].to_numpy()
    columns = {"bin start": start, "bin end": end}

    def add(name: str, spans: pd.DataFrame, flanks: dict[str, int]) -> None:
        outer = [edge for width in flanks.values() for edge in (start - width, end + width)]
        before, through, *beyond = Track.from_peaks(spans).upto(bins, [start, end, *outer])
        columns[f"{name} total"], columns[name] = before, (through - before).astype(np.float32)
        for flank, upstream, downstream in zip(flanks, beyond[::2], beyond[1::2], strict=True):
            columns[f"{name}_{flank}_before"] = (before - upstream).astype(np.float32)
            columns[f"{name}_{flank}_after"] = (downstream - through).astype(np.float32)

    for name, summits in barriers(sample).items():
        add(name, summits, FLANKS if name in DIRECTIONS else {})
    for assay, peaks in sample.peaks.items():
        # Scaled to average 1 per base, so that the peak caller's widths and numbers matter little.
        strength = peak_strengths(sample, assay)
        mean = (strength * (peaks["end"] - peaks["start"])).sum() / sum(sample.sizes.values())
        add(f"{assay} cover", peaks.assign(signal=strength / mean), {})
    return columns


def _between(pairs: Pairs, name: str) -> np.ndarray:
    return np.maximum(pairs.span(f"{name} total") - pairs.left(name), 0).round(5)


def insulation(pairs: Pairs) -> Columns:
    """The barriers between the bins, which keep them apart."""
    length = pairs.span("bin start")
    yield "length", length
    for name in ("barriers", *DIRECTIONS):
        between = _between(pairs, name)
        yield f"{name}_between", between
        halves = (pairs.left(name) + pairs.right(name)) / 2
        yield f"{name}_per_mb", 1e6 * (between + halves) / np.maximum(length, 1)


def surroundings(pairs: Pairs) -> Columns:
    """Each direction's barriers in either bin, and to both sides of it."""
    places = ["", *(f"_{flank}_{side}" for flank in FLANKS for side in ("before", "after"))]
    for column in (direction + place for direction in DIRECTIONS for place in places):
        yield f"{column}_left", pairs.left(column)
        yield f"{column}_right", pairs.right(column)


def enclosure(pairs: Pairs) -> Columns:
    """How well a loop from barriers in the bins, or just outside them, would hold them together."""
    passable = np.exp(-_between(pairs, "barriers") / 2)
    for flank in ("bin", "25kb", "100kb"):
        opens, closes = pairs.left("forward"), pairs.right("reverse")
        if flank != "bin":
            opens = opens + pairs.left(f"forward_{flank}_before")
            closes = closes + pairs.right(f"reverse_{flank}_after")
        yield f"convergent_{flank}", opens * closes
        yield f"inward_{flank}", opens + closes
        yield f"extrusion_{flank}", (opens + 0.1) * (closes + 0.1) * passable


def marks(pairs: Pairs) -> Columns:
    """Each assay's lesser and greater cover of the two bins, and its mean cover across the pair."""
    width = pairs.right("bin end") - pairs.left("bin start")
    for assay in pairs.assays:
        left, right = pairs.left(f"{assay} cover"), pairs.right(f"{assay} cover")
        yield f"{assay}_min", np.minimum(left, right)
        yield f"{assay}_max", np.maximum(left, right)
        yield f"{assay}_across", (pairs.span(f"{assay} cover total") + right) / width
