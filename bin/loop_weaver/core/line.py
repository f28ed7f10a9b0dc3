"""All chromosomes on one line, so far apart that no window reaches from one to the next."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

_GAP = 100_000_000


def on_line(table: pd.DataFrame, column: str, sizes: Mapping[str, int]) -> np.ndarray:
    """The place of each row's `column`. Tables in genome order give ascending places."""
    origins = dict(
        zip(sizes, np.cumsum([0, *(size + _GAP for size in sizes.values())]), strict=False)
    )
    codes, chroms = pd.factorize(table["chrom"])
    return (
        np.array([origins[chrom] for chrom in chroms], np.int64)[codes] + table[column].to_numpy()
    )


def nearest(points: np.ndarray, places: np.ndarray) -> np.ndarray:
    """Per place, the index of the closest of `points`, which are sorted and at least one."""
    return np.searchsorted((points[:-1] + points[1:]) / 2, places)


def running(values: np.ndarray) -> np.ndarray:
    """Entry k is the sum of the first k values, so there is one more than of `values`."""
    return np.concatenate([[0.0], np.cumsum(values)])
