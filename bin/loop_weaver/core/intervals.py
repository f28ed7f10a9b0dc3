"""Interval arithmetic: array kernels for one chromosome, and their genome-wide forms."""

import numpy as np
import pandas as pd

from loop_weaver.core.tables import rows_by_chrom, shared_chroms

Indices = tuple[np.ndarray, np.ndarray]


def expand(first: np.ndarray, stop: np.ndarray) -> Indices:
    """Every (i, j) with first[i] <= j < stop[i], ordered by i and then j."""
    counts = np.maximum(stop - first, 0)
    owners = np.repeat(np.arange(len(first)), counts)
    return owners, np.arange(len(owners)) + np.repeat(first - np.cumsum(counts) + counts, counts)


def points_within(points: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> Indices:
    """Every (interval, point) with the point inside the interval. `points` must be sorted."""
    return expand(np.searchsorted(points, starts), np.searchsorted(points, ends))


def overlapping(
    starts: np.ndarray, ends: np.ndarray, other_starts: np.ndarray, other_ends: np.ndarray
) -> Indices:
    """Every (interval, other interval) that share a base. Neither side need be sorted."""
    order, other_order = np.argsort(starts), np.argsort(other_starts)
    a1, b1 = points_within(other_starts[other_order], starts, ends)
    b2, a2 = points_within(starts[order], other_starts + 1, other_ends)
    return np.concatenate([a1, order[a2]]), np.concatenate([other_order[b1], b2])


def join(found: list[Indices]) -> Indices:
    """Several chromosomes' index pairs as one."""
    none = np.empty(0, np.int64)
    return (
        np.concatenate([none, *(a for a, _ in found)]),
        np.concatenate([none, *(b for _, b in found)]),
    )


def overlaps(a: pd.DataFrame, b: pd.DataFrame) -> Indices:
    """Row numbers of every region of `a` and region of `b` that share a base."""
    bounds_a, bounds_b = a[["start", "end"]].to_numpy().T, b[["start", "end"]].to_numpy().T
    found = []
    for rows_a, rows_b in shared_chroms(a, b):
        i, j = overlapping(*bounds_a[:, rows_a], *bounds_b[:, rows_b])
        found.append((rows_a[i], rows_b[j]))
    return join(found)


def touches(a: pd.DataFrame, b: pd.DataFrame) -> np.ndarray:
    """Per region of `a`, whether it overlaps any region of `b`."""
    starts, ends = a["start"].to_numpy(), a["end"].to_numpy()
    other_starts, other_ends = b["start"].to_numpy(), b["end"].to_numpy()
    touching = np.zeros(len(a), bool)
    for rows, others in shared_chroms(a, b):
        others = others[np.argsort(other_starts[others], kind="stable")]
        begun = np.searchsorted(other_starts[others], ends[rows])
        reached = np.maximum.accumulate(other_ends[others])[begun - 1]
        touching[rows] = (begun > 0) & (reached > starts[rows])
    return touching


def holding(table: pd.DataFrame, column: str, regions: pd.DataFrame) -> np.ndarray:
    """Per row, the number of the one of disjoint `regions` that holds its `column`, or -1."""
    numbers = np.full(len(table), -1)
    row, region = overlaps(around(table, column), regions)
    numbers[row] = region
    return numbers


def around(table: pd.DataFrame, column: str, reach: int = 0) -> pd.DataFrame:
    """The regions that hold each position of `column` and `reach` bases to either side."""
    at = table[column]
    return pd.DataFrame({"chrom": table["chrom"], "start": at - reach, "end": at + reach + 1})


def clusters(regions: pd.DataFrame, gap: int = 0) -> np.ndarray:
    """Per region, the number of its cluster: regions chain when under `gap` bases lie between.

    With no gap they must overlap. Clusters are numbered along the genome.
    """
    starts, ends = regions["start"].to_numpy(), regions["end"].to_numpy()
    numbers, count = np.zeros(len(regions), np.int64), 0
    for rows in rows_by_chrom(regions).values():
        rows = rows[np.argsort(starts[rows], kind="stable")]
        opens = starts[rows][1:] >= np.maximum.accumulate(ends[rows])[:-1] + gap
        numbers[rows] = count + np.concatenate([[0], np.cumsum(opens)])
        count = numbers[rows[-1]] + 1
    return numbers


def merge(regions: pd.DataFrame, gap: int = 0) -> pd.DataFrame:
    """One region per cluster: row n spans cluster n."""
    spans = {"chrom": "first", "start": "min", "end": "max"}
    return regions.groupby(clusters(regions, gap)).agg(spans).reset_index(drop=True)
