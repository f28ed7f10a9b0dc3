"""Pairs of sites: listing them, and reading their sites' columns."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from loop_weaver.core.errors import InputError
from loop_weaver.core.intervals import Indices, expand
from loop_weaver.core.sample import Sample
from loop_weaver.core.settings import Settings
from loop_weaver.core.tables import rows_by_chrom

MOST_PAIRS = 200_000_000


def partner_range(sites: pd.DataFrame, settings: Settings) -> Indices:
    """Per site, the first and the one-past-last row that lie a loop's length to its right."""
    positions = sites["position"].to_numpy()
    first, stop = np.zeros((2, len(sites)), np.int64)
    for rows in rows_by_chrom(sites).values():
        at = positions[rows]
        first[rows] = rows[0] + np.searchsorted(at, at + settings.min_length)
        stop[rows] = rows[0] + np.searchsorted(at, at + settings.max_length, side="right")
    return first, stop


def list_pairs(first: np.ndarray, stop: np.ndarray) -> Indices:
    """Each site with each row of its range, unless that makes too many pairs."""
    count = np.maximum(stop - first, 0).sum()
    if count > MOST_PAIRS:
        raise InputError(
            f"these peaks make {count:,} candidate pairs, and the limit is {MOST_PAIRS:,}. "
            "Lower max_length, or keep only the significant peaks."
        )
    return expand(first, stop)


def all_pairs(sites: pd.DataFrame, sample: Sample, settings: Settings) -> Indices:
    """Every two sites whose distance is within the length limits."""
    return list_pairs(*partner_range(sites, settings))


def spans(sites: pd.DataFrame, left: np.ndarray, right: np.ndarray) -> pd.DataFrame:
    """Pairs of site rows as a table with the columns of `SPANS`; `chrom` is categorical."""
    starts, ends = sites["start"].to_numpy(), sites["end"].to_numpy()
    codes, names = pd.factorize(sites["chrom"])
    columns = {
        "chrom": pd.Categorical.from_codes(codes[left], names),
        "start1": starts[left],
        "end1": ends[left],
        "start2": starts[right],
        "end2": ends[right],
    }
    return pd.DataFrame(columns, copy=False)


@dataclass(frozen=True)
class Pairs:
    """What a feature sees: some pairs, and the columns of all sites."""

    sites: Mapping[str, np.ndarray]
    assays: Sequence[str]
    i: np.ndarray
    j: np.ndarray

    def left(self, column: str) -> np.ndarray:
        return self.sites[column].take(self.i)

    def right(self, column: str) -> np.ndarray:
        return self.sites[column].take(self.j)

    def span(self, column: str) -> np.ndarray:
        """Right less left: the distance for `position`, and a sum for a running total."""
        return self.right(column) - self.left(column)


Columns = Iterator[tuple[str, np.ndarray]]
Feature = Callable[[Pairs], Columns]


def compute(features: Iterable[Feature], pairs: Pairs) -> tuple[list[str], np.ndarray]:
    """The features' names, and their values as float32 with one row per pair."""
    columns = dict(column for feature in features for column in feature(pairs))
    return list(columns), np.array(list(columns.values()), np.float32).T
