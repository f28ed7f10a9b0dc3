"""What a sample's inputs and calls look like, whether or not it has measured loops."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from loop_weaver.calls.annotate import ORIENTATIONS, orientations
from loop_weaver.calls.prediction import Prediction
from loop_weaver.core.sample import Sample
from loop_weaver.core.settings import Settings
from loop_weaver.core.tables import lengths

LENGTH_BINS = 16


def overview(
    sample: Sample, predictions: Sequence[Prediction], settings: Settings
) -> dict[str, Any]:
    """What the report's opening sentences need besides the tables."""
    return {
        "sample": sample.name,
        "target": settings.target,
        "assays": sample.assays,
        "true_loops": len(sample.true_loops(settings)),
        "notes": sample.notes,
        "methods": {
            one.method: {
                "assays": one.assays,
                "trained_on": one.trained_on,
                "basis": one.basis,
                "chromosomes_left_out": _left_out(one),
                "facts": one.facts,
                "elsewhere": one.elsewhere,
            }
            for one in predictions
        },
    }


def summary_tables(
    sample: Sample, predictions: Sequence[Prediction], settings: Settings
) -> dict[str, pd.DataFrame]:
    """`calls`, `lengths` and `ledger`."""
    loops = {one.method: one.loops for one in predictions}
    loops["measured"] = sample.true_loops(settings)
    spreads = [_lengths(name, one, settings) for name, one in loops.items()]
    tables = {
        "calls": pd.DataFrame([_calls(one) for one in predictions]),
        "lengths": pd.concat(spreads, ignore_index=True),
        "ledger": sample.ledger,
    }
    return {
        name: table.assign(sample=sample.name)[["sample", *table.columns]]
        for name, table in tables.items()
    }


def _left_out(prediction: Prediction) -> list[str]:
    """The chromosomes that have anchors and no scored pair."""
    chroms = prediction.sites["chrom"]
    paired = np.bincount(prediction.pairs["left"], minlength=len(chroms)) > 0
    return list(chroms[~chroms.isin(chroms[paired].unique())].unique())


def _calls(prediction: Prediction) -> dict[str, Any]:
    loops = prediction.loops
    facing = np.bincount(orientations(loops), minlength=len(ORIENTATIONS))
    return {
        "method": prediction.method,
        "anchors": len(prediction.sites),
        "pairs": len(prediction.pairs),
        "threshold": prediction.threshold,
        "loops": len(loops),
        "median_length": pd.Series(lengths(loops)).median(),
        **dict(zip(ORIENTATIONS, facing, strict=True)),
    }


def _lengths(name: str, loops: pd.DataFrame, settings: Settings) -> pd.DataFrame:
    """Loops in bins that are equally wide on a log scale; no rows without loops."""
    edges = np.geomspace(settings.min_length, settings.max_length, LENGTH_BINS + 1).round()
    counts = np.histogram(lengths(loops), edges)[0]
    bins = {"shortest": edges[:-1].astype(int), "longest": edges[1:].astype(int), "loops": counts}
    return pd.DataFrame({"method": name, **bins}).head(LENGTH_BINS if len(loops) else 0)
