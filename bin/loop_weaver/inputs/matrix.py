"""A sample's Hi-C contacts, read one chromosome at a time. Several files are added up."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import reduce
from operator import add
from pathlib import Path

import numpy as np
from scipy import sparse

from loop_weaver.core.bins import USUAL_RESOLUTION
from loop_weaver.core.errors import InputError
from loop_weaver.core.settings import Settings
from loop_weaver.inputs.chromosomes import Chromosomes
from loop_weaver.inputs.matrix_files import Cool, Hic, groups_in, open_file
from loop_weaver.inputs.placing import no_shared_names
from loop_weaver.inputs.source import Source


@dataclass(frozen=True)
class _Part:
    source: Source
    file: Cool | Hic
    names: dict[str, str]
    """The file's own name for each chromosome in use."""

    def counts(self, chrom: str) -> sparse.csr_array:
        with _reading(self.source):
            per_row, columns, values = zip(*self.file.stripes(self.names[chrom]), strict=True)
        edges = np.cumsum(np.concatenate([[0], *per_row]), dtype=np.int32)
        indices = np.concatenate(columns)
        del columns
        rows = np.flatnonzero(np.diff(edges))
        if (np.minimum.reduceat(indices, edges[rows]) < rows).any():
            raise self.source.problem(
                f"{chrom} has pixels below the diagonal, though the file declares an upper "
                "triangle. Write it again with `cooler load`."
            )
        data = np.concatenate(values, dtype=np.float64)
        if not np.isfinite(data.sum()):
            data[~np.isfinite(data)] = 0
        if data.min(initial=0) < 0:
            raise self.source.problem(
                f"{chrom} has negative values. Give contact counts, not logarithms or differences."
            )
        return sparse.csr_array((data, indices, edges), shape=(len(edges) - 1,) * 2)


@dataclass(frozen=True)
class Matrix:
    resolution: int
    sizes: dict[str, int]
    """The chromosomes in use that a file lists. They need not have contacts."""
    parts: list[_Part]

    def counts(self, chrom: str) -> sparse.csr_array:
        """The upper triangle with the diagonal, bins by bins, as stored but for NaN, which is 0."""
        counts = reduce(add, (part.counts(chrom) for part in self.parts if chrom in part.names))
        counts.eliminate_zeros()
        return counts

    def vectors(self, chrom: str) -> dict[str, np.ndarray]:
        """The file's balancing vectors, as stored. A sum of files has none."""
        if len(self.parts) > 1:
            return {}
        with _reading(self.parts[0].source):
            return self.parts[0].file.vectors(self.parts[0].names[chrom])


def open_matrix(
    files: Sequence[Path | Source], chromosomes: Chromosomes | None, resolution: int | None = None
) -> Matrix:
    """Without `chromosomes`, a file's own are used; without `resolution`, the nearest to 10 kb."""
    sources = [one if isinstance(one, Source) else Source(one, "hic") for one in files]
    located = [_locate(source, resolution) for source in sources]
    shared = sorted(set.intersection(*(set(groups) for _, groups in located)))
    if not shared:
        each = "; ".join(f"{source.name} has {_listed(groups)}" for source, groups in located)
        raise InputError(f"one sample's Hi-C files are added up, so must share a bin size: {each}.")
    chosen = resolution or min(shared, key=lambda size: abs(np.log(size / USUAL_RESOLUTION)))
    parts = [_part(source, groups[chosen], chosen, chromosomes) for source, groups in located]
    sizes = chromosomes.sizes if chromosomes else parts[0].file.sizes
    listed = {chrom for part in parts for chrom in part.names}
    return Matrix(chosen, {chrom: sizes[chrom] for chrom in sizes if chrom in listed}, parts)


def check_matrix(source: Source, chromosomes: Chromosomes, settings: Settings) -> None:
    """Raise what is wrong with a file's format, resolution or assembly. Reads no contacts."""
    open_matrix([source], chromosomes, settings.hic_resolution)


def file_of(matrix: Path) -> tuple[Path, str | None]:
    """The file of `file::/group`, and the group if one is named."""
    path, mark, group = str(matrix).rpartition("::")
    return (Path(path), group.strip("/")) if mark and not matrix.exists() else (matrix, None)


def _locate(source: Source, resolution: int | None) -> tuple[Source, dict[int, str]]:
    """The file itself, and its group for each bin size on offer."""
    path, named = file_of(source.path)
    source = replace(source, path=path)
    source.require_file()
    with _reading(source):
        stored = groups_in(path)
        if not stored:
            raise ValueError("it holds no contacts")
    groups = {size: group for group, size in stored.items() if size}
    if not groups:
        raise source.problem("its bins differ in size. Bin the contacts at a fixed size.")
    chosen = {size: group for group, size in stored.items() if size and named in (None, group)}
    if not chosen:
        raise source.problem(
            f"it has nothing at ::/{named}. Its bin sizes are {_listed(groups)}: "
            "leave that ending out, or name one of these."
        )
    if len(set(stored.values())) < len(stored) and named is None:
        raise source.problem(f"it holds several matrices. Name one, as in ::/{next(iter(stored))}.")
    if resolution is not None and resolution not in groups:
        raise source.problem(
            f"it has no bins of {resolution} bases, only of {_listed(groups)}. "
            "Choose one of these as the resolution."
        )
    if resolution is not None and resolution not in chosen:
        raise source.problem(
            f"::/{named} names bins of {_listed(chosen)} bases, but the resolution is "
            f"{resolution}. Leave one of the two out."
        )
    return source, chosen


def _part(source: Source, group: str, resolution: int, chromosomes: Chromosomes | None) -> _Part:
    with _reading(source):
        file = open_file(source.path, group, resolution)
    if chromosomes is None:
        return _Part(source, file, {name: name for name in file.sizes})
    names = {chrom: name for name in file.sizes if (chrom := chromosomes.resolve(name))}
    if not names:
        raise no_shared_names(file.sizes, source, chromosomes)
    for chrom, name in names.items():
        own, wanted = file.sizes[name], chromosomes.sizes[chrom]
        if (own - 1) // resolution != (wanted - 1) // resolution:
            raise source.problem(
                f"{name} has {own:,} bases here and {wanted:,} in the sizes file, so this is "
                "another assembly. Give a matrix of the same assembly as the peaks."
            )
    return _Part(source, file, names)


@contextmanager
def _reading(source: Source) -> Iterator[None]:
    try:
        yield
    except PermissionError:
        raise source.problem("you may not read this file. Change its permissions.") from None
    except (OSError, RuntimeError, KeyError, ValueError) as problem:
        raise source.problem(
            "this is not a whole .cool, .mcool or .hic file. Download it again if it is cut "
            "short, gunzip it if it is gzipped, or convert a text matrix with `cooler load`."
        ) from problem


def _listed(groups: dict[int, str]) -> str:
    return ", ".join(map(str, sorted(groups)))
