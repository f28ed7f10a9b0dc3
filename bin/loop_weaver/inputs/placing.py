"""From a file's coordinates to checked, sorted rows on the chromosomes in use."""

from collections.abc import Iterable
from itertools import islice

import numpy as np
import pandas as pd

from loop_weaver.core.errors import InputError
from loop_weaver.inputs.chromosomes import Chromosomes
from loop_weaver.inputs.source import Source
from loop_weaver.inputs.text import TextTable

LEFT_OUT = "on mitochondrial or unplaced contigs"
NOT_IN_GENOME = "on chromosomes that the genome lacks"
_LARGEST_POSITION = 2**40


def intervals(rows: pd.DataFrame, table: TextTable, side: str = "") -> pd.DataFrame:
    """The rows with `start` and `end` (or `start1` and `end1`, ...) as checked integers."""
    start, end = rows[f"start{side}"].to_numpy(), rows[f"end{side}"].to_numpy()
    faults = {
        "a start or end is missing or is not a whole number.": is_position(start)
        & is_position(end),
        "an interval ends before it starts, or before 0.": (start <= end) & (end > 0),
    }
    for message, holds in faults.items():
        table.require(pd.Series(holds, rows.index), message)
    table.source.count("with a negative start, set to 0", (start < 0).sum())
    start = start.astype(np.int64).clip(0)
    return rows.assign(**{f"start{side}": start, f"end{side}": end.astype(np.int64)})


def is_position(values: pd.Series | np.ndarray) -> pd.Series | np.ndarray:
    return (np.floor(values) == values) & (np.abs(values) < _LARGEST_POSITION)


def strands(rows: pd.DataFrame, table: TextTable) -> pd.Series:
    """+1, -1, or 0 where the file does not say."""
    signs = {"+": 1, "1": 1, "+1": 1, "-": -1, "-1": -1, ".": 0, "*": 0, "": 0, "0": 0}
    known = rows["strand"].map(lambda typed: signs.get(typed, np.nan)).astype("float64")
    table.require(known.notna(), "a strand must be +, - or a full stop.")
    return known.astype("int8")


def placed(
    rows: pd.DataFrame, table: TextTable, chromosomes: Chromosomes, sides: tuple[str, ...] = ("",)
) -> pd.DataFrame:
    """The rows on chromosomes in use, under the assembly's names, cut to length and sorted.

    An interval of no length is given one base. The index still holds the file's row numbers.
    """
    codes = _chromosome_numbers(rows["chrom"], table, chromosomes)
    if (codes < 0).any():
        rows, codes = rows[codes >= 0], codes[codes >= 0]
    sizes = np.array(list(chromosomes.sizes.values()))[codes]
    bounds: dict[str, np.ndarray] = {}
    for side in sides:
        start, end = rows[f"start{side}"].to_numpy(), rows[f"end{side}"].to_numpy()
        _check_bounds(rows, start, sizes, table)
        table.source.count("cut at a chromosome's end", (end > sizes).sum())
        bounds |= {f"start{side}": start, f"end{side}": np.clip(end, start + 1, sizes)}
    columns = {name: rows[name].array for name in rows.columns.drop("chrom")} | bounds
    first, *others = bounds.values()
    others += [rows[name].to_numpy() for name in ("summit", "strand") if name in rows]
    order = _order(codes * _LARGEST_POSITION + first, others)
    names = pd.array(list(chromosomes.sizes), dtype="str").take(codes[order])
    ordered = {name: values[order] for name, values in columns.items()} | {"chrom": names}
    return pd.DataFrame(ordered, rows.index[order], copy=False)


def _order(places: np.ndarray, further: list[np.ndarray]) -> np.ndarray:
    """A stable sort by `places` and then each of `further`, which only the few ties need."""
    order = np.argsort(places)
    same = np.diff(places[order]) == 0
    tied = np.flatnonzero(np.append(same, False) | np.append(False, same))
    rows = np.sort(order[tied])
    order[tied] = rows[np.lexsort([key[rows] for key in (*reversed(further), places)])]
    return order


def _chromosome_numbers(names: pd.Series, table: TextTable, chromosomes: Chromosomes) -> np.ndarray:
    """Per row, its chromosome's place in `sizes`, or a negative number if it has none."""
    names = names.astype("category")
    number = {name: n for n, name in enumerate(chromosomes.sizes)}
    found = map(chromosomes.in_assembly, names.cat.categories)
    codes = np.array([number.get(name, -1) if name else -2 for name in found], np.int64)
    codes = codes[names.cat.codes.to_numpy()]
    if len(codes) and codes.max() < 0:
        raise no_shared_names(names.unique(), table.source, chromosomes)
    table.source.count(LEFT_OUT, (codes == -1).sum())
    table.source.count(NOT_IN_GENOME, (codes == -2).sum())
    return codes


def no_shared_names(names: Iterable[str], source: Source, chromosomes: Chromosomes) -> InputError:
    theirs = ", ".join(repr(name[:40]) for name in islice(names, 3))
    return source.problem(
        f"none of its chromosomes ({theirs}) is one of the genome's "
        f"({', '.join(islice(chromosomes.sizes, 3))}, ...). Give the sizes or FASTA of the "
        "assembly that it was made on."
    )


def _check_bounds(
    rows: pd.DataFrame, starts: np.ndarray, sizes: np.ndarray, table: TextTable
) -> None:
    if len(beyond := np.flatnonzero(starts >= sizes)):
        first = beyond[0]
        raise table.source.problem(
            f"position {starts[first]:,} lies past the end of {rows['chrom'].iloc[first]} "
            f"({sizes[first]:,} bases), as {len(beyond):,} of its rows do. It seems to come from "
            "another assembly than the genome's sizes. Use files of one assembly.",
            table.line(rows.index[first]),
        )


def once_each(rows: pd.DataFrame, source: Source, columns: list[str]) -> pd.DataFrame:
    """The first of the rows that agree in `columns`. Only those that share starts are compared."""
    starts = [rows[name].to_numpy() for name in columns if name.startswith("start")]
    alike = pd.Series(starts[0] * 2**31 + starts[-1]).duplicated(keep=False).to_numpy()
    repeated = np.zeros(len(rows), bool)
    repeated[alike] = rows[alike].duplicated(columns)
    source.count("listed twice", repeated.sum())
    return rows[~repeated] if repeated.any() else rows


def in_order(rows: pd.DataFrame, chromosomes: Chromosomes) -> pd.DataFrame:
    """Rows from several files, sorted as one: by chromosome, then by their coordinates."""
    codes = pd.Index(list(chromosomes.sizes)).get_indexer(rows["chrom"])
    keys = [rows[name] for name in rows if name.startswith(("start", "end"))]
    return rows.take(np.lexsort([*reversed(keys), codes])).reset_index(drop=True)
