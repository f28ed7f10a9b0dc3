"""The papers' measures, which judge a set of labelled pairs and not a genome's ranking."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.special import stdtrit
from sklearn import metrics

from loop_weaver.core.matching import is_hit
from loop_weaver.core.sample import Sample
from loop_weaver.core.settings import Settings
from loop_weaver.core.targets import TARGETS
from loop_weaver.evaluation.motif_pairing import naive_loops, oti_loops

GRID = np.linspace(0, 1, 51)


def areas(is_loop: np.ndarray, logits: np.ndarray) -> dict[str, float]:
    """The areas under the ROC and the precision-recall curve. Missing without both classes."""
    if is_loop.all() or not is_loop.any():
        return {"auroc": np.nan, "aupr": np.nan}
    return {
        "auroc": metrics.roc_auc_score(is_loop, logits),
        "aupr": metrics.average_precision_score(is_loop, logits),
    }


def rates(
    is_loop: np.ndarray, called: np.ndarray, weight: np.ndarray | None = None
) -> dict[str, float]:
    """How good some calls are. Recall is what 3DEpiLoop calls sensitivity."""
    rejected, false, missed, found = np.bincount(2 * is_loop + called, weight, 4)
    with np.errstate(invalid="ignore"):
        return {
            "accuracy": (found + rejected) / (found + rejected + false + missed),
            "precision": found / (found + false),
            "recall": found / (found + missed),
            "specificity": rejected / (rejected + false),
        }


def judge(
    is_loop: np.ndarray, logits: np.ndarray, weight: np.ndarray | None = None
) -> dict[str, float]:
    """`areas`, and `rates` of the calls at a probability of 0.5."""
    return areas(is_loop, logits) | rates(is_loop, logits >= 0, weight)


def curves(is_loop: np.ndarray, logits: np.ndarray) -> pd.DataFrame:
    """`curve`, `x` and `y`: recall by false positive rate for ROC, precision by recall for PR."""
    if is_loop.all() or not is_loop.any():
        return pd.DataFrame({"curve": [], "x": [], "y": []})
    false, recall, _ = metrics.roc_curve(is_loop, logits, drop_intermediate=False)
    reached = np.searchsorted(recall, GRID[1:] - 1e-9)
    found, wrong = recall[reached] * is_loop.sum(), false[reached] * (~is_loop).sum()
    roc = pd.DataFrame({"curve": "ROC", "x": GRID, "y": np.interp(GRID, false, recall)})
    return pd.concat(
        [roc, pd.DataFrame({"curve": "PR", "x": GRID[1:], "y": found / (found + wrong)})]
    )


def with_intervals(
    runs: pd.DataFrame, keys: Sequence[str], values: Sequence[str], independent: int
) -> pd.DataFrame:
    """Each value's mean, with its 95% confidence interval as VALUE_low and VALUE_high.

    Only so many of a group's runs are `independent`: repeats on the same pairs narrow nothing.
    """
    groups = runs.groupby(list(keys), sort=False)
    columns: dict[str, pd.Series] = {}
    for value in values:
        mean, count = groups[value].mean(), groups[value].count().clip(1, independent)
        half = stdtrit(count - 1, 0.975) * groups[value].std() / np.sqrt(count)
        low, high = (mean - half).clip(lower=0), (mean + half).clip(upper=1)
        columns |= {value: mean, f"{value}_low": low, f"{value}_high": high}
    return pd.DataFrame(columns).reset_index()


def baseline_calls(
    spans: pd.DataFrame, sample: Sample, settings: Settings
) -> dict[str, np.ndarray]:
    """Which pairs the naive and the Oti method call. They know only CTCF anchors with motifs."""
    if TARGETS[settings.target].protein != "CTCF" or sample.motifs.empty:
        return {}
    return {"naive": is_hit(spans, naive_loops(sample)), "Oti": is_hit(spans, oti_loops(sample))}


def box(values: np.ndarray) -> dict[str, float]:
    """The quartiles, with the 5th and 95th percentiles as `min` and `max`."""
    marks = np.nanpercentile(values, [5, 25, 50, 75, 95])
    return dict(zip(("min", "q1", "median", "q3", "max"), marks, strict=True))
