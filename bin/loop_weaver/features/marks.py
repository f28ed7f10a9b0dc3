"""Every assay's strength at the anchors, beside them and between them."""

import numpy as np

from loop_weaver.core.intervals import points_within
from loop_weaver.core.line import on_line, running
from loop_weaver.core.sample import Sample
from loop_weaver.core.strength import peak_strengths, sorted_summits
from loop_weaver.core.track import Steps
from loop_weaver.features.extrusion import extrusion_columns, log_score, rivalry
from loop_weaver.features.neighbours import between
from loop_weaver.features.pairs import Columns, Pairs

# These count once at their summit. Other assays count by the width that they cover.
_POINTED = ("CTCF", "RAD21", "SMC3", "ZNF143", "POLR2A", "DNase")
_PER_WIDTH = 2048
_ACTIVE = {"POLR2A": 1.0, "H3K27ac": 0.1, "DNase": 0.1}
_FLANKED = ("POLR2A", "DNase", "H3K4me1", "H3K27ac", "H3K36me3", "H3K79me2", "RAD21")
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
    for assay in (assay for assay in _POINTED if assay in sample.peaks):
        summits, strength = sorted_summits(sample, assay)
        site, peak = points_within(summits, at - reach, at + reach + 1)
        best = np.zeros(len(at), np.float32)
        np.maximum.at(best, site, strength[peak].astype(np.float32))
        count = np.bincount(site, minlength=len(at)).astype(np.float32)
        columns |= {f"{assay} best": best, f"{assay} count": count}
    return columns


def describe_cover(at: np.ndarray, sample: Sample, reach: int) -> dict[str, np.ndarray]:
    """How far the marks' peaks spread within `reach`, and how far and how strongly POLR2A's."""
    edges = np.array([at - reach, at + reach + 1])
    heights = {assay: np.ones(len(peaks)) for assay, peaks in sample.peaks.items()}
    heights["POLR2A"] = peak_strengths(sample, "POLR2A")
    return {
        f"{assay} cover": np.diff(_area(sample, assay, height, edges), axis=0)[0].astype(np.float32)
        for assay, height in heights.items()
        if assay == "POLR2A" or assay not in _POINTED
    }


def _upto(sample: Sample, assay: str, places: np.ndarray, by_width: bool) -> np.ndarray:
    if assay not in _POINTED:
        return _area(sample, assay, peak_strengths(sample, assay, by_width), places)
    summits, strength = sorted_summits(sample, assay)
    return running(strength)[np.searchsorted(summits, places)]


def _area(sample: Sample, assay: str, heights: np.ndarray, places: np.ndarray) -> np.ndarray:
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


def describe_activity(at: np.ndarray, columns: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
    """Transcription's counterpart of extrusion: active sites meet unless insulated."""
    level = np.log1p(sum(w * columns[assay] for assay, w in _ACTIVE.items() if assay in columns))
    stall = (columns["forward"] + columns["reverse"]) / 24
    found = extrusion_columns("contact", at, level + 0.01, level + 0.01, stall, 100_000)
    return found | {"activity": level}


def log_activity(pairs: Pairs) -> np.ndarray:
    """Like the contact score, but falling with the length itself and not its exponential."""
    length = pairs.span("position")
    return log_score(pairs, "contact") + length / 100_000 - np.log(length)


def activity(pairs: Pairs) -> Columns:
    """What sets loops between promoters and enhancers apart."""
    yield from rivalry(pairs, "contact")
    yield "activity_by_length", log_activity(pairs)
    yield "activity_both", pairs.left("activity") * pairs.right("activity")
    for assay in pairs.assays:
        yield f"{assay}_between", np.maximum(between(pairs, assay), 0)
    for side, read, inside, outside in (
        ("left", pairs.left, "after", "before"),
        ("right", pairs.right, "before", "after"),
    ):
        yield f"activity_{side}", read("activity")
        yield f"next_site_inside_{side}", read(f"site {inside}")
        yield f"next_site_outside_{side}", read(f"site {outside}")
        for assay in pairs.assays:
            yield f"{assay}_core_{side}", read(f"{assay} core")
            for flank in ("10kb", "50kb") if assay in _FLANKED else ():
                yield f"{assay}_{flank}_inside_{side}", read(f"{assay} {flank} {inside}")
                yield f"{assay}_{flank}_outside_{side}", read(f"{assay} {flank} {outside}")


def cover(pairs: Pairs) -> Columns:
    for assay in (assay for assay in pairs.assays if f"{assay} cover" in pairs.sites):
        yield f"{assay}_cover_left", pairs.left(f"{assay} cover")
        yield f"{assay}_cover_right", pairs.right(f"{assay} cover")
