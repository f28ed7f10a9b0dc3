"""Choosing the loops among scored pairs."""

import numpy as np
import pandas as pd

from loop_weaver.core.matching import best_in_place
from loop_weaver.features.pairs import spans


def call_loops(
    sites: pd.DataFrame, pairs: pd.DataFrame, threshold: float, same_loop: int
) -> np.ndarray:
    """Rows of the pairs that reach `threshold` and have no better pair at the same place.

    Two pairs are at the same place when both their anchors lie under `same_loop` bases apart.
    """
    probability = pairs["probability"].to_numpy()
    rows = np.flatnonzero(probability >= np.float32(threshold))
    reaching = spans(sites, pairs["left"].to_numpy()[rows], pairs["right"].to_numpy()[rows])
    return rows[best_in_place(reaching, probability[rows], same_loop)]
