"""Transcription at the anchors, for loops of RNA polymerase II."""

import numpy as np

from loop_weaver.core.sample import Sample
from loop_weaver.core.strength import peak_strengths
from loop_weaver.features.extrusion import extrusion_columns, log_score, rivalry
from loop_weaver.features.marks import POINTED, area
from loop_weaver.features.neighbours import between
from loop_weaver.features.pairs import Columns, Pairs

_ACTIVE = {"POLR2A": 1.0, "H3K27ac": 0.1, "DNase": 0.1}
_FLANKED = ("POLR2A", "DNase", "H3K4me1", "H3K27ac", "H3K36me3", "H3K79me2", "RAD21")


def describe_cover(at: np.ndarray, sample: Sample, reach: int) -> dict[str, np.ndarray]:
    """How far the marks' peaks spread within `reach`, and how far and how strongly POLR2A's."""
    edges = np.array([at - reach, at + reach + 1])
    heights = {assay: np.ones(len(peaks)) for assay, peaks in sample.peaks.items()}
    heights["POLR2A"] = peak_strengths(sample, "POLR2A")
    return {
        f"{assay} cover": np.diff(area(sample, assay, height, edges), axis=0)[0].astype(np.float32)
        for assay, height in heights.items()
        if assay == "POLR2A" or assay not in POINTED
    }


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
