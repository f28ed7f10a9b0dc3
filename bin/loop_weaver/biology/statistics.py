"""Tests and summaries that give NaN, and no warning, where there is too little data."""

import numpy as np
from scipy import special, stats


def share(part: float, total: float) -> float:
    return part / total if total else np.nan


def median(values: np.ndarray) -> float:
    return float(np.median(values)) if len(values) else np.nan


def rank_test(one: np.ndarray, other: np.ndarray) -> float:
    """The two-sided p-value of Mann and Whitney's test."""
    if not len(one) or not len(other) or np.ptp(np.concatenate([one, other])) == 0:
        return np.nan
    return float(stats.mannwhitneyu(one, other).pvalue)


def share_test(part: int, total: int, other_part: int, other_total: int) -> float:
    """The p-value of two shares being equal: chi-square, or Fisher's test for small counts."""
    table = np.array([[part, total - part], [other_part, other_total - other_part]])
    expected = np.outer(table.sum(axis=1), table.sum(axis=0)) / max(table.sum(), 1)
    if not expected.all():
        return np.nan
    if expected.min() < 5:
        return float(stats.fisher_exact(table).pvalue)
    return float(special.chdtrc(1, ((table - expected) ** 2 / expected).sum()))


def rank_correlation(one: np.ndarray, other: np.ndarray) -> float:
    if len(one) < 3 or np.ptp(one) == 0 or np.ptp(other) == 0:
        return np.nan
    return float(stats.spearmanr(one, other).statistic)
