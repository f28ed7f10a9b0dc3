"""Every assay's strength at the anchors, beside them and between them."""

import numpy as np

from loop_weaver.core.line import on_line, running
from loop_weaver.core.sample import Sample
from loop_weaver.core.strength import peak_strengths
from loop_weaver.core.track import Steps
from loop_weaver.features.extrusion import extrusion_columns, log_score, rivalry
from loop_weaver.features.neighbours import between
from loop_weaver.features.pairs import Columns, Pairs

# These count once at their summit. Other assays count by the width that they cover.
_POINTED = ("CTCF", "RAD21", "SMC3", "ZNF143", "POLR2A", "DNase")
_PER_WIDTH = 2048
_ACTIVE = {"POLR2A": 1.0, "H3K27ac": 0.1, "DNase": 0.1}
_FLANKED = ("POLR2A", "DNase", "H3K4me1", "H3K27ac", "H3K36me3", "H3K79me2", "RAD21")
CORE, FLANKS = 800, {"10kb": 10_000, "50kb": 50_000}


def describe_marks(
    at: np.ndarray, sample: Sample, reach: int, detailed: bool
) -> dict[str, np.ndarray]:
    """Sums within `reach` of each place; if `detailed`, also in its core and on its flanks."""
    columns: dict[str, np.ndarray] = {}
    widths = [reach, CORE, *FLANKS.values()] if detailed else [reach]
    edges = at + np.array([[-width, width + 1] for width in widths])[..., None]
    for assay in sample.peaks:
        (before, through), *further = _upto(sample, assay, edges)
        columns |= {assay: through - before, f"{assay} before": before, f"{assay} through": through}
        if detailed:
            core, *flanks = further
            columns[f"{assay} core"] = core[1] - core[0]
            for flank, (first, last) in zip(FLANKS, flanks, strict=True):
                columns[f"{assay} {flank} before"] = before - first
                columns[f"{assay} {flank} after"] = last - through
    return columns


def _upto(sample: Sample, assay: str, places: np.ndarray) -> np.ndarray:
    peaks, strength = sample.peaks[assay], peak_strengths(sample, assay)
    if assay in _POINTED:
        summits = on_line(peaks, "summit", sample.sizes)
        order = np.argsort(summits, kind="stable")
        return running(strength[order])[np.searchsorted(summits[order], places)]
    starts = on_line(peaks, "start", sample.sizes)
    ends = starts + (peaks["end"] - peaks["start"]).to_numpy()
    return Steps.piled(starts, ends, strength).upto(places) / _PER_WIDTH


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
            for flank in FLANKS if assay in _FLANKED else ():
                yield f"{assay}_{flank}_inside_{side}", read(f"{assay} {flank} {inside}")
                yield f"{assay}_{flank}_outside_{side}", read(f"{assay} {flank} {outside}")
