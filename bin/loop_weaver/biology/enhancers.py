"""Super-enhancers, by the rule of ROSE (Whyte et al. 2013; Lovén et al. 2013)."""

import numpy as np
import pandas as pd

from loop_weaver.core.intervals import merge
from loop_weaver.core.sample import Sample
from loop_weaver.core.tables import REGIONS

MARK = "H3K27ac"
STITCH = 12_500


def stitched_enhancers(sample: Sample) -> pd.DataFrame:
    """Peaks joined across gaps of up to `STITCH` bases, with `signal`, `rank` and `super`."""
    regions = merge(sample.peaks[MARK][list(REGIONS)], STITCH + 1)
    signal = np.maximum(sample.track(MARK).sums(regions), 0)
    regions = regions.assign(signal=signal)
    rank = regions["signal"].rank(ascending=False, method="first").astype(int)
    return regions.assign(rank=rank, super=signal > cutoff(signal))


def cutoff(signal: np.ndarray) -> float:
    """The signal at which the ranked curve, scaled to a square, has a tangent of slope 1."""
    if not len(signal):
        return np.inf
    ranked = np.sort(signal)
    diagonal = np.arange(len(ranked)) * (ranked[-1] - ranked[0]) / len(ranked)
    return float(ranked[np.argmin(ranked - diagonal)])
