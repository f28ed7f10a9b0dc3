"""How strong a peak or a motif is, on a scale that depends on its rank alone.

The rank is counted from the top and per megabase. A peak therefore keeps its strength under
another peak caller's units, and when a stricter cut-off removes the peaks below it.
"""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from loop_weaver.core.line import on_line
from loop_weaver.core.sample import Sample

_POINT_BINDERS = ("CTCF", "RAD21", "SMC3", "POLR2A")
_ANY_PEAK, _WIDTH = 0.25, 2_000


def exact(values: np.ndarray, bits: int = 12) -> np.ndarray:
    """Round to so many binary places. Sums on that grid come out the same in any order."""
    large = np.float64(1.5 * 2.0 ** (52 - bits))  # whose own last place is the grid's step
    rounded = values + large
    rounded -= large
    return rounded


def _better_per_mb(
    part: pd.DataFrame,
    whole: pd.DataFrame,
    column: str,
    sizes: Mapping[str, int],
    weights: np.ndarray | None = None,
) -> np.ndarray:
    """Per row of `part`: how many rows of `whole` beat it, per megabase. A tie counts half."""
    known, places = np.unique(whole[column].fillna(0).to_numpy(), return_inverse=True)
    counts = np.bincount(places, weights)
    better = counts.sum() - np.cumsum(counts) + counts / 2
    megabases = sum(sizes[chrom] for chrom in whole["chrom"].unique()) / 1e6
    if part is whole:
        return better[places] / megabases
    return np.interp(part[column].fillna(0).to_numpy(), known, better) / megabases


def is_ranked(sample: Sample, assay: str) -> bool:
    """Whether the assay's peaks differ in signal at all. Those of a bare BED file do not."""
    signal = (sample.whole or sample).peaks[assay]["signal"]
    return bool(signal.max() > signal.min())


def peak_strengths(sample: Sample, assay: str, by_width: bool = False) -> np.ndarray:
    """From about 4 for the best peak towards 0; 1 for all if they are not ranked.

    The curve is that of ENCODE's CTCF and cohesin signals against their rank. Marks, which have
    many more peaks, follow it four times more slowly. `by_width`, a stronger peak counts for
    more if it is wide, so that it matters little whether a caller joins a domain or splits it.
    """
    peaks, whole = sample.peaks[assay], (sample.whole or sample).peaks[assay]
    if not is_ranked(sample, assay):
        return np.ones(len(peaks))
    scale = 3.3 if assay in _POINT_BINDERS else 13.2
    weights = _ANY_PEAK + (whole["end"] - whole["start"]).to_numpy() / _WIDTH if by_width else None
    rank = _better_per_mb(peaks, whole, "signal", sample.sizes, weights)
    return exact(4.2 * np.exp(-((rank / scale) ** 0.75)) + 0.01)


def sorted_summits(sample: Sample, assay: str) -> tuple[np.ndarray, np.ndarray]:
    """An assay's summits as ascending places on the line, and their strengths."""
    places = on_line(sample.peaks[assay], "summit", sample.sizes)
    order = np.argsort(places, kind="stable")
    return places[order], peak_strengths(sample, assay)[order]


def motif_strengths(sample: Sample) -> np.ndarray:
    """From 1 for the best motif hit towards 0."""
    if sample.motifs.empty:
        return np.empty(0)
    whole = (sample.whole or sample).motifs
    return exact(1 / (1 + _better_per_mb(sample.motifs, whole, "score", sample.sizes) / 12))
