"""Cooler and Juicer files behind one interface. Nothing here writes to them or locks them."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from itertools import accumulate
from pathlib import Path

import cooler
import h5py
import hictkpy
import numpy as np

VECTORS = ("KR", "SCALE", "weight")
"""The stored vectors that may be a Knight-Ruiz balancing, the likeliest first."""
Stripe = tuple[np.ndarray, np.ndarray, np.ndarray]
"""Some consecutive rows of a chromosome: each row's number of pixels, their columns and values."""

_PIXELS_AT_ONCE, _ROWS_AT_ONCE = 4_000_000, 4_096


class Cool:
    """One resolution of a .cool or .mcool. Its pixels are already stored row by row."""

    def __init__(self, path: Path, group: str) -> None:
        self.path, self.group = path, group
        with self._opened() as stored:
            matrix = cooler.Cooler(stored)
            self.sizes = {str(name): int(size) for name, size in matrix.chromsizes.items()}
            edges = stored["indexes/chrom_offset"][:].tolist()
        self._bins = dict(zip(self.sizes, map(slice, edges, edges[1:]), strict=True))

    @contextmanager
    def _opened(self) -> Iterator[h5py.Group]:
        with h5py.File(self.path, "r", locking=False) as file:
            yield file[self.group]

    def stripes(self, chrom: str) -> Iterator[Stripe]:
        bins = self._bins[chrom]
        with self._opened() as stored:
            offsets = stored["indexes/bin1_offset"][bins.start : bins.stop + 1]
            marks = np.searchsorted(offsets, np.arange(offsets[0], offsets[-1], _PIXELS_AT_ONCE))
            for first, stop in _between(np.unique([0, *marks, len(offsets) - 1])):
                rows, edges = np.arange(first, stop), offsets[first : stop + 1] - offsets[first]
                pixels = slice(offsets[first], offsets[stop])
                columns = (stored["pixels/bin2_id"][pixels] - bins.start).astype(np.int32)
                cis = columns < bins.stop - bins.start
                if stored.attrs.get("storage-mode") == "square":
                    cis &= columns >= np.repeat(rows, np.diff(edges))
                if cis.all():
                    yield np.diff(edges), columns, stored["pixels/count"][pixels]
                else:
                    kept = np.flatnonzero(cis)
                    values = stored["pixels/count"][pixels]
                    yield np.diff(np.searchsorted(kept, edges)), columns[kept], values[kept]

    def vectors(self, chrom: str) -> dict[str, np.ndarray]:
        with self._opened() as stored:
            bins = stored["bins"]
            return {name: bins[name][self._bins[chrom]] for name in VECTORS if name in bins}


class Hic:
    """One resolution of a Juicer .hic."""

    def __init__(self, path: Path, resolution: int) -> None:
        self.file = hictkpy.File(path, resolution)
        self.resolution = resolution
        self.sizes: dict[str, int] = self.file.chromosomes()
        edges = [0, *accumulate(-(-size // resolution) for size in self.sizes.values())]
        self._bins = dict(zip(self.sizes, map(slice, edges, edges[1:]), strict=True))

    def stripes(self, chrom: str) -> Iterator[Stripe]:
        size, step, bins = self.sizes[chrom], self.resolution, self._bins[chrom]
        count = bins.stop - bins.start
        for first, stop in _between(np.append(np.arange(0, count, _ROWS_AT_ONCE), count)):
            rows, onward = (
                f"{chrom}\t{first * step}\t{min(end * step, size)}" for end in (stop, count)
            )
            table = self.file.fetch(rows, onward, count_type="float32", query_type="BED").to_arrow()
            left, right, values = (column.to_numpy() for column in table.columns)
            per_row = np.bincount(left - bins.start - first, minlength=stop - first)
            yield per_row, (right - bins.start).astype(np.int32), values

    def vectors(self, chrom: str) -> dict[str, np.ndarray]:
        return {name: vector[self._bins[chrom]] for name, vector in self._vectors.items()}

    @cached_property
    def _vectors(self) -> dict[str, np.ndarray]:
        stored = self.file.avail_normalizations()
        return {name: np.array(self.file.weights(name)) for name in VECTORS if name in stored}


def _between(edges: np.ndarray) -> Iterator[tuple[int, int]]:
    return zip(edges[:-1].tolist(), edges[1:].tolist(), strict=True)


def is_hic(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(4) == b"HIC\0"


def groups_in(path: Path) -> dict[str, int]:
    """Where a file holds a matrix, with that one's bin size: 0 where bins differ in size."""
    if is_hic(path):
        return {
            f"resolutions/{size}": int(size) for size in hictkpy.MultiResFile(path).resolutions()
        }
    with h5py.File(path, "r", locking=False) as file:
        places = ["", *file, *(f"resolutions/{name}" for name in file.get("resolutions", ()))]
        groups = {place: file[f"/{place}"] for place in places}
        return {
            place: int(cooler.Cooler(group).binsize or 0)
            for place, group in groups.items()
            if isinstance(group, h5py.Group) and "pixels/count" in group
        }


def open_file(path: Path, group: str, resolution: int) -> Cool | Hic:
    return Hic(path, resolution) if is_hic(path) else Cool(path, f"/{group}")
