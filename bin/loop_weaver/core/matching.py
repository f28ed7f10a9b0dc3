"""When two tables of loops speak of the same loop."""

import numpy as np
import pandas as pd

from loop_weaver.core.intervals import Indices, join, points_within
from loop_weaver.core.tables import midpoints, shared_chroms

SLACK = 2_000


def hits(predicted: pd.DataFrame, truth: pd.DataFrame, slack: int = SLACK) -> Indices:
    """Row numbers of every prediction and true loop that it hits.

    A prediction hits a loop when both its anchor midpoints lie in that loop's anchors, each
    widened by `slack`. Both tables have the columns of `SPANS`, in any row order.
    """
    left, right = midpoints(predicted)
    bounds = truth[["start1", "end1", "start2", "end2"]].to_numpy().T
    found = []
    for rows, true_rows in shared_chroms(predicted, truth):
        rows = rows[np.argsort(left[rows], kind="stable")]
        start1, end1, start2, end2 = bounds[:, true_rows]
        loop, near = points_within(left[rows], start1 - slack, end1 + slack)
        far = right[rows[near]]
        inside = (far >= start2[loop] - slack) & (far < end2[loop] + slack)
        found.append((rows[near[inside]], true_rows[loop[inside]]))
    return join(found)


def is_hit(predicted: pd.DataFrame, truth: pd.DataFrame, slack: int = SLACK) -> np.ndarray:
    """Per prediction, whether it hits any loop of `truth`."""
    return np.bincount(hits(predicted, truth, slack)[0], minlength=len(predicted)) > 0


def best_in_place(pairs: pd.DataFrame, score: np.ndarray, apart: int) -> np.ndarray:
    """Per pair, whether none is better with both midpoints under `apart` bases from its own.

    Of pairs with equal scores, the first is the better.
    """
    if not apart:
        return np.ones(len(pairs), bool)
    one, other = hits(pairs, as_points(pairs), slack=apart - 1)
    beaten = (score[other] > score[one]) | ((score[other] == score[one]) & (other < one))
    return np.bincount(one[beaten], minlength=len(pairs)) == 0


def as_points(pairs: pd.DataFrame) -> pd.DataFrame:
    """Pairs with each anchor narrowed to its midpoint."""
    left, right = midpoints(pairs)
    return pairs.assign(start1=left, end1=left + 1, start2=right, end2=right + 1)
