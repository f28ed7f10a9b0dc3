"""Every assay's strength at the anchors, beside them and between them."""

import numpy as np

from loop_weaver.core.intervals import points_within
from loop_weaver.core.line import on_line, running
from loop_weaver.core.sample import Sample
from loop_weaver.core.strength import peak_strengths, sorted_summits
from loop_weaver.core.track import Steps
from loop_weaver.features.neighbours import between
from loop_weaver.features.pairs import Columns, Pairs

# These count once at their summit. Other assays count by the width that they cover.
POINTED = ("CTCF", "RAD21", "SMC3", "ZNF143", "POLR2A", "DNase")
_PER_WIDTH = 2048
CORE, RINGS = 800, {"10kb": 10_000, "50kb": 50_000, "200kb": 200_000}


def describe_marks(
    at: np.ndarray, sample: Sample, reach: int, by_width: bool
) -> dict[str, np.ndarray]:
    """Sums within `reach` of each place, in its core, and from its edge out to each ring."""
    columns: dict[str, np.ndarray] = {}
    edges = at + np.array([[-wide, wide + 1] for wide in (reach, CORE, *RINGS.values())])[..., None]
    for assay in sample.peaks:
        (before, through), core, *rings = _upto(sample, assay, edges, by_width)
        columns |= {assay: through - before, f"{assay} before": before, f"{assay} through": through}
        further = {"core": core[1] - core[0]}
        for ring, (first, last) in zip(RINGS, rings, strict=True):
            further |= {f"{ring} before": before - first, f"{ring} after": last - through}
        columns |= {f"{assay} {name}": sums.astype(np.float32) for name, sums in further.items()}
    return columns


def describe_summits(at: np.ndarray, sample: Sample, reach: int) -> dict[str, np.ndarray]:
    """One strong peak or several weak ones: their number within `reach`, and the best."""
    columns: dict[str, np.ndarray] = {}
    for assay in (assay for assay in POINTED if assay in sample.peaks):
        summits, strength = sorted_summits(sample, assay)
        site, peak = points_within(summits, at - reach, at + reach + 1)
        best = np.zeros(len(at), np.float32)
        np.maximum.at(best, site, strength[peak].astype(np.float32))
        count = np.bincount(site, minlength=len(at)).astype(np.float32)
        columns |= {f"{assay} best": best, f"{assay} count": count}
    return columns


def _upto(sample: Sample, assay: str, places: np.ndarray, by_width: bool) -> np.ndarray:
    if assay not in POINTED:
        return area(sample, assay, peak_strengths(sample, assay, by_width), places)
    summits, strength = sorted_summits(sample, assay)
    return running(strength)[np.searchsorted(summits, places)]


def area(sample: Sample, assay: str, heights: np.ndarray, places: np.ndarray) -> np.ndarray:
    """The sum of height times width over an assay's peaks, up to each place of the line."""
    peaks = sample.peaks[assay]
    starts = on_line(peaks, "start", sample.sizes)
    ends = starts + (peaks["end"] - peaks["start"]).to_numpy()
    return Steps.piled(starts, ends, heights).upto(places) / _PER_WIDTH


def marks(pairs: Pairs) -> Columns:
    length = pairs.span("position")
    for assay in pairs.assays:
        yield f"{assay}_left", pairs.left(assay)
        yield f"{assay}_right", pairs.right(assay)
        yield f"{assay}_between_per_mb", 1e6 * np.maximum(between(pairs, assay), 0) / length
