"""Knight and Ruiz's balancing (IMA J. Numer. Anal. 33:1029, 2013) of a sparse symmetric matrix.

It is Newton's method for `x * (A @ x) = 1`, each step solved roughly by conjugate gradients.
"""

from collections.abc import Callable

import numpy as np
from scipy import sparse

TOLERANCE = 1e-6
"""How far any row's sum may lie from 1."""
_MOST_STEPS, _MOST_INNER_STEPS = 40, 50
_LEAST_FACTOR, _MOST_FACTOR = 0.1, 3.0
_WIDEST_SPREAD = 1e4

Product = Callable[[np.ndarray], np.ndarray]


def symmetric(upper: sparse.csr_array) -> Product:
    """Multiplication by the symmetric matrix that has this upper triangle, which is never built."""
    lower, diagonal = upper.T, upper.diagonal()
    return lambda x: upper @ x + lower @ x - diagonal * x


def knight_ruiz(times: Product, kept: np.ndarray) -> np.ndarray | None:
    """Multiplicative weights under which each kept row sums to 1, and NaN for the other rows.

    None where there are no such weights, which shows in their running off to 0 and infinity.
    """
    padded = np.zeros(len(kept))

    def among_kept(x: np.ndarray) -> np.ndarray:
        padded[kept] = x
        return times(padded)[kept]

    sums = among_kept(np.ones(kept.sum()))
    if not len(sums) or sums.min() <= 0:
        return None
    x = np.sqrt(np.median(sums)) / sums
    for _ in range(_MOST_STEPS):
        balanced = x * among_kept(x)
        if np.abs(balanced - 1).max() <= TOLERANCE:
            weights = np.full(len(kept), np.nan)
            weights[kept] = x
            return weights if np.ptp(np.log(x * sums)) < np.log(_WIDEST_SPREAD) else None
        x = x * _newton_factors(among_kept, x, balanced)
    return None


def _newton_factors(times: Product, x: np.ndarray, sums: np.ndarray) -> np.ndarray:
    """Solve `(diag(x) A diag(x) + diag(sums)) y = sums + 1`, stopping where y leaves its bounds."""
    y, residual = np.ones(len(x)), 1 - sums
    error = np.abs(residual).max()
    good_enough = max(error * min(0.1, error), TOLERANCE / 2)
    direction = residual / sums
    fit = (residual * direction).sum()
    for _ in range(_MOST_INNER_STEPS):
        image = x * times(x * direction) + sums * direction
        if (curvature := (direction * image).sum()) <= 0:
            break
        step = fit / curvature * direction
        bounded = np.clip(y + step, _LEAST_FACTOR, _MOST_FACTOR)
        if (bounded != y + step).any():
            return bounded
        y, residual = bounded, residual - fit / curvature * image
        if np.abs(residual).max() <= good_enough:
            break
        earlier, fit = fit, (residual**2 / sums).sum()
        direction = residual / sums + fit / earlier * direction
    return y
