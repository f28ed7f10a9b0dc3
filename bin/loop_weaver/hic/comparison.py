"""The figures of a validation: calls against their controls, and enrichment by probability."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy.stats import mannwhitneyu

from loop_weaver.calls.annotate import SUPPORT
from loop_weaver.hic.validation import (
    CALLS,
    MEASURES,
    PROBABILITIES,
    STATUSES,
    USED,
    Validation,
)

ALL = "all"


def _groups(support: pd.Series) -> Iterator[tuple[str, np.ndarray]]:
    yield ALL, np.ones(len(support), bool)
    for name in SUPPORT:
        if (support == name).any():
            yield name, (support == name).to_numpy()


def tests(validation: Validation, support: pd.Series) -> pd.DataFrame:
    """Whether calls exceed their controls, overall and for each class of `support`.

    A call that has no control of some kind is left out of that comparison.
    """
    rows = []
    for group, chosen in _groups(support):
        own = validation.controls[chosen[validation.controls["call"]]]
        for control, partners in own.groupby("control"):
            calls = validation.calls.iloc[partners["call"]]
            for measure in MEASURES:
                about = {"support": group, "control": control, "measure": measure}
                rows.append(about | _test(calls[measure].to_numpy(), partners[measure].to_numpy()))
    return pd.DataFrame(rows)


def _test(calls: np.ndarray, controls: np.ndarray) -> dict[str, float]:
    result = mannwhitneyu(calls, controls, alternative="greater", method="asymptotic")
    return {
        "pairs": len(calls),
        "calls_median": np.median(calls),
        "control_median": np.median(controls),
        "fold": calls.mean() / controls.mean() if controls.any() else np.nan,
        "effect_size": result.statistic / len(calls) ** 2,
        "p_value": result.pvalue,
    }


def distributions(validation: Validation, support: pd.Series) -> pd.DataFrame:
    """Percentiles of each measure, for calls, their support classes and the controls."""
    used = (validation.calls["status"] == USED).to_numpy()
    sets = {
        CALLS if group == ALL else f"{CALLS}: {group}": validation.calls[used & chosen]
        for group, chosen in _groups(support)
    } | dict(list(validation.controls.groupby("control")))
    return pd.DataFrame(
        {"pixels": name, "measure": measure, "count": len(table)}
        | {f"p{percent}": np.percentile(table[measure], percent) for percent in (5, 25, 50, 75, 95)}
        for measure in MEASURES
        for name, table in sets.items()
        if len(table)
    )


def counts(validation: Validation) -> pd.DataFrame:
    """How many calls were used, and how many were dropped for each reason."""
    tally = validation.calls["status"].value_counts().reindex(STATUSES, fill_value=0)
    return tally.reset_index(name="calls")


def by_probability(validation: Validation) -> pd.DataFrame:
    """The mean observed over expected of all scored pixels, by their highest probability."""
    pixels, *sums = np.sum(validation.tallies, axis=0)
    probability, mean, square = np.array(sums) / np.maximum(pixels, 1)
    spread = np.maximum(square - mean**2, 0) / np.where(pixels > 1, pixels - 1, np.nan)
    columns = {
        "from": PROBABILITIES[:-1],
        "to": PROBABILITIES[1:],
        "pixels": pixels.astype(int),
        "probability": probability,
        "observed_over_expected": mean,
        "standard_error": np.sqrt(spread),
    }
    return pd.DataFrame(columns)[pixels > 0]
