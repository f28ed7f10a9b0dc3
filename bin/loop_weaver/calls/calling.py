"""Choosing the loops among scored pairs."""

import numpy as np
import pandas as pd

from loop_weaver.core.matching import hits
from loop_weaver.features.pairs import spans


def call_loops(
    sites: pd.DataFrame, pairs: pd.DataFrame, threshold: float, same_loop: int
) -> np.ndarray:
    """Rows of the pairs that reach `threshold` and have no better pair at the same place.

    Two pairs are at the same place when both their anchors lie under `same_loop` bases apart.
    """
    probability = pairs["probability"].to_numpy()
    rows = np.flatnonzero(probability >= np.float32(threshold))
    if not same_loop:
        return rows
    points = sites.assign(start=sites["position"], end=sites["position"] + 1)
    places = spans(points, pairs["left"].to_numpy()[rows], pairs["right"].to_numpy()[rows])
    one, other = (rows[side] for side in hits(places, places, slack=same_loop - 1))
    tied = probability[other] == probability[one]
    beaten = (probability[other] > probability[one]) | (tied & (other < one))
    return np.setdiff1d(rows, one[beaten])
