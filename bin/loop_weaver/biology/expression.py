"""Which genes differ in expression between two samples."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import optimize, special, stats

EXPRESSED = 1.0
MAX_PADJ = 0.05
LEAST_CHANGE, LEAST_UNTESTED_CHANGE = 1.0, 2.0
FEWEST_GENES = 20
_TREND_GENES = 501


@dataclass(frozen=True)
class Changes:
    genes: pd.DataFrame
    """The genes that could be judged: `gene_id`, `name`, `log2_fold_change`, `padj`, `changed`."""
    basis: str

    def reversed(self) -> "Changes":
        change = -self.genes["log2_fold_change"]
        return Changes(self.genes.assign(log2_fold_change=change), self.basis)

    def up_and_unchanged(self) -> tuple[np.ndarray, np.ndarray]:
        """Rows of the genes that rose, and of as many that changed least significantly."""
        change, changed = (
            self.genes["log2_fold_change"].to_numpy(),
            self.genes["changed"].to_numpy(),
        )
        up = np.flatnonzero(changed & (change > 0))
        steadiest = np.lexsort((np.abs(change), -self.genes["padj"].fillna(1).to_numpy()))
        return up, np.sort(steadiest[~changed[steadiest]][: len(up)])


def from_table(genes: pd.DataFrame, other: pd.DataFrame) -> Changes | None:
    """By the DESeq2-style table of the first sample's `genes`.

    Such a table does not say which way it compares. Positive means higher in its own sample,
    unless the expression levels of both samples say the opposite.
    """
    rows = genes[genes["gene_id"].isin(other["gene_id"])].dropna(
        subset=["log2_fold_change", "padj"]
    )
    if len(rows) < FEWEST_GENES:
        return None
    found = Changes(_judged(rows), "table of differential expression")
    if levels := from_levels(genes, other):
        both = found.genes[found.genes["changed"]].merge(levels.genes, on="gene_id")
        if np.sign(both["log2_fold_change_x"] * both["log2_fold_change_y"]).sum() < 0:
            return Changes(found.reversed().genes, f"{found.basis}, reversed to fit the levels")
    return found


def from_levels(genes: pd.DataFrame, other: pd.DataFrame) -> Changes | None:
    """By a moderated t-test where there are replicates, and else by the fold change alone."""
    own, others = (
        one.set_index("gene_id").filter(regex=r"^expression_\d") for one in (genes, other)
    )
    levels = pd.concat([own, others], axis=1, join="inner").dropna()
    if own.empty or others.empty or (levels > 0).all(axis=1).sum() < FEWEST_GENES:
        return None
    first, second = np.hsplit(_scaled(levels.to_numpy()), [own.shape[1]])
    expressed = np.maximum(first.mean(axis=1), second.mean(axis=1)) >= EXPRESSED
    if expressed.sum() < FEWEST_GENES:
        return None
    first, second = np.log2(first[expressed] + 1), np.log2(second[expressed] + 1)
    rows = genes.set_index("gene_id").loc[levels.index[expressed], ["name"]].reset_index()
    rows["log2_fold_change"] = first.mean(axis=1) - second.mean(axis=1)
    if levels.shape[1] == 2:
        changed = rows["log2_fold_change"].abs() >= LEAST_UNTESTED_CHANGE
        return Changes(rows.assign(padj=np.nan, changed=changed), "fold change, without replicates")
    padj = stats.false_discovery_control(moderated_test(first, second))
    return Changes(_judged(rows.assign(padj=padj)), "test on replicates")


def _judged(rows: pd.DataFrame) -> pd.DataFrame:
    changed = (rows["padj"] <= MAX_PADJ) & (rows["log2_fold_change"].abs() >= LEAST_CHANGE)
    rows = rows[["gene_id", "name", "log2_fold_change", "padj"]].assign(changed=changed)
    return rows.reset_index(drop=True)


def _scaled(levels: np.ndarray) -> np.ndarray:
    """Replicates, one a column, on one scale: that at which the median gene does not change."""
    logs = np.log(levels[(levels > 0).all(axis=1)])
    return levels / np.exp(np.median(logs - logs.mean(axis=1, keepdims=True), axis=0))


def moderated_test(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Two-sided p-values for genes (rows) with log levels of replicates (columns).

    Each gene's variance is pulled towards that of genes of a like level (Smyth 2004).
    """
    sizes = first.shape[1], second.shape[1]
    freedom, means = sum(sizes) - 2, (first.mean(axis=1), second.mean(axis=1))
    variance = (first.var(axis=1) * sizes[0] + second.var(axis=1) * sizes[1]) / freedom
    variance = np.maximum(variance, 1e-6)
    prior, weight = _prior(variance, means[0] + means[1], freedom)
    variance = (weight * prior + freedom * variance) / (weight + freedom)
    t = (means[0] - means[1]) / np.sqrt(variance * (1 / sizes[0] + 1 / sizes[1]))
    return 2 * special.stdtr(weight + freedom, -np.abs(t))


def _prior(variance: np.ndarray, level: np.ndarray, freedom: int) -> tuple[np.ndarray, float]:
    """Each gene's expected variance, and the degrees of freedom that this knowledge is worth."""

    def bias(degrees: float) -> float:
        return special.digamma(degrees / 2) - np.log(degrees / 2)

    logs = pd.Series(np.log(variance) - bias(freedom))
    by_level = logs.iloc[np.argsort(level, kind="stable")]
    trend = by_level.rolling(_TREND_GENES, center=True, min_periods=1).mean().sort_index()
    excess = max((logs - trend).var() - special.polygamma(1, freedom / 2), 0.01)
    weight = optimize.brentq(lambda degrees: special.polygamma(1, degrees / 2) - excess, 1e-3, 1e3)
    return np.exp(trend.to_numpy() + bias(weight)), weight
