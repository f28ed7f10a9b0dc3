"""Imitating a shallower experiment by thinning PET counts.

This approximates thinning the reads and calling loops again: anchors and FDRs stay as they are.
A loop still passes if it keeps as many PETs as the weakest loop that passed before. That is
min_pets, unless the file was already cut at a higher count.
"""

import numpy as np
import pandas as pd
from scipy.special import bdtrc


def thin_counts(counts: np.ndarray, share: float, rng: np.random.Generator) -> np.ndarray:
    """Keep each PET with the chance `share`. A missing count stays missing."""
    kept = rng.binomial(_whole(counts), share)
    return np.where(np.isnan(counts), np.nan, kept)


def still_pass(thinned: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """Which loops that passed with `counts` pass with `thinned`. Those without a count do."""
    return ~(thinned < _fewest(counts))


def thin_loops(loops: pd.DataFrame, share: float, rng: np.random.Generator) -> pd.DataFrame:
    """`LOOPS` as if only `share` of the PETs had been sequenced. Rows left with none are gone."""
    counts, passed = loops["count"].to_numpy(), loops["passed"].to_numpy().copy()
    thinned = thin_counts(counts, share, rng)
    passed[passed] = still_pass(thinned[passed], counts[passed])
    return loops.assign(count=thinned, passed=passed)[thinned != 0].reset_index(drop=True)


def share_leaving(counts: np.ndarray, wanted: float) -> float:
    """The share of PETs at which `wanted` of the passing loops with `counts` still pass."""
    values, loops = np.unique(_whole(counts[~np.isnan(counts)]), return_counts=True)
    uncounted, needed = np.isnan(counts).sum(), _fewest(counts)
    low, high = 0.0, 1.0
    for _ in range(30):
        share = (low + high) / 2
        left = uncounted + (loops * bdtrc(np.minimum(needed - 1, values), values, share)).sum()
        low, high = (share, high) if left < wanted else (low, share)
    return high


def _whole(counts: np.ndarray) -> np.ndarray:
    return np.rint(np.nan_to_num(counts)).astype(np.int64)


def _fewest(counts: np.ndarray) -> int:
    known = counts[~np.isnan(counts)]
    return max(1, round(known.min())) if len(known) else 1
