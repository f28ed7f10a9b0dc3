"""A signal along the genome, whether it came from peaks, reads or a bigWig."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from loop_weaver.core.tables import rows_by_chrom


@dataclass(frozen=True)
class Steps:
    """One chromosome's signal: `values` per base on sorted, disjoint intervals, 0 elsewhere."""

    starts: np.ndarray
    ends: np.ndarray
    values: np.ndarray

    @classmethod
    def piled(cls, starts: np.ndarray, ends: np.ndarray, values: np.ndarray) -> "Steps":
        """The sum of intervals that may overlap, in any order."""
        if np.all(starts[1:] >= ends[:-1]):
            return cls(starts, ends, values)
        edges, edge = np.unique(np.concatenate([starts, ends]), return_inverse=True)
        heights = np.cumsum(np.bincount(edge, np.concatenate([values, -values])))[:-1]
        covered = np.cumsum(np.bincount(edge, np.repeat([1, -1], len(starts))))[:-1] > 0
        return cls(edges[:-1][covered], edges[1:][covered], heights[covered])

    def upto(self, positions: np.ndarray) -> np.ndarray:
        """The sum over all bases before each position. A window's sum is a difference of two."""
        if not len(self.starts):
            return np.zeros(np.shape(positions))
        areas = (self.ends - self.starts) * self.values.astype(np.float64)
        before = np.concatenate([[0.0], np.cumsum(areas)])
        step = np.maximum(np.searchsorted(self.starts, positions, side="right") - 1, 0)
        inside = np.clip(positions, self.starts[step], self.ends[step]) - self.starts[step]
        return before[step] + inside * self.values[step].astype(np.float64)


NOTHING = Steps(np.empty(0, np.int64), np.empty(0, np.int64), np.empty(0))
_COLUMNS = pa.schema([("start", pa.int64()), ("end", pa.int64()), ("value", pa.float64())])


@dataclass(frozen=True)
class Track:
    """A genome's signal. A chromosome is made or read only when asked for, and never kept."""

    chromosomes: Mapping[str, Callable[[], Steps]]
    total: float
    """The library's size: `1e9 * sum / total / width` is a window's RPKM."""

    @classmethod
    def from_peaks(cls, peaks: pd.DataFrame) -> "Track":
        """Each peak's signal across its width (1 where it has none), an interval counted once."""
        peaks = peaks.drop_duplicates(["chrom", "start", "end"])
        starts, ends = peaks["start"].to_numpy(), peaks["end"].to_numpy()
        values = peaks["signal"].fillna(1.0).to_numpy()
        chromosomes = {
            chrom: partial(Steps.piled, starts[rows], ends[rows], values[rows])
            for chrom, rows in rows_by_chrom(peaks).items()
        }
        return cls(chromosomes, float(((ends - starts) * values).sum()))

    def on(self, chrom: str) -> Steps:
        return self.chromosomes[chrom]() if chrom in self.chromosomes else NOTHING

    def upto(self, table: pd.DataFrame, positions: Iterable[np.ndarray]) -> np.ndarray:
        """`Steps.upto` for arrays of positions, each as long as `table`, whose `chrom` they share.

        The result has one row per array. Each chromosome is read once.
        """
        wanted = np.array(list(positions))
        sums = np.zeros(wanted.shape)
        for chrom, rows in rows_by_chrom(table).items():
            sums[:, rows] = self.on(chrom).upto(wanted[:, rows])
        return sums

    def sums(self, regions: pd.DataFrame) -> np.ndarray:
        """The signal summed over each region."""
        before, through = self.upto(regions, regions[["start", "end"]].to_numpy().T)
        return through - before

    def save(self, path: Path) -> None:
        """Write a Parquet file with one row group per chromosome that has signal."""
        stored = []
        with pq.ParquetWriter(path, _COLUMNS, use_dictionary=False, compression="zstd") as file:
            for chrom in self.chromosomes:
                steps = self.on(chrom)
                if len(steps.starts):
                    columns = [steps.starts, steps.ends, steps.values]
                    file.write_table(pa.table(columns, _COLUMNS.names).cast(_COLUMNS), 2**26)
                    stored += [chrom] * -(-len(steps.starts) // 2**26)
            file.add_key_value_metadata({"chroms": "\t".join(stored), "total": str(self.total)})

    @classmethod
    def load(cls, path: Path) -> "Track":
        about = pq.read_metadata(path).metadata
        groups: dict[str, list[int]] = {}
        for group, chrom in enumerate(filter(None, about[b"chroms"].decode().split("\t"))):
            groups.setdefault(chrom, []).append(group)
        chromosomes = {chrom: partial(_read, path, found) for chrom, found in groups.items()}
        return cls(chromosomes, float(about[b"total"]))


def _read(path: Path, groups: list[int]) -> Steps:
    with pq.ParquetFile(path) as file:
        return Steps(*(column.to_numpy() for column in file.read_row_groups(groups).columns))
