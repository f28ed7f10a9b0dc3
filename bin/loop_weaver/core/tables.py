"""The columns and types of the tables that stages hand to each other.

Coordinates are 0-based and half-open. Chromosome names are those of the sizes file. Rows are
sorted by chromosome, in the order of the sizes file, and then by their first coordinate.
"""

from collections.abc import Iterable, Iterator, Mapping

import numpy as np
import pandas as pd

Schema = Mapping[str, str]

REGIONS: Schema = {"chrom": "str", "start": "int64", "end": "int64"}
# `summit` is absolute and always set. `signal` is NaN where nothing measured it.
PEAKS: Schema = {**REGIONS, "summit": "int64", "signal": "float64"}
# `score` is higher for a better match, on any scale. `strand` is +1 or -1.
MOTIFS: Schema = {**REGIONS, "score": "float64", "strand": "int8"}
# `start` and `end` span the gene where known, else its TSS. `strand` is +1, -1 or 0 for unknown.
# `expression` is the mean over replicates, NaN if unmeasured; they follow as `expression_1`, ...
GENES: Schema = {
    **REGIONS,
    "tss": "int64",
    "strand": "int8",
    "gene_id": "str",
    "name": "str",
    "expression": "float64",
}
# Two anchors on one chromosome, the left one first.
SPANS: Schema = {
    "chrom": "str",
    "start1": "int64",
    "end1": "int64",
    "start2": "int64",
    "end2": "int64",
}
# Every cis row of the loop files. `passed` says whether it met --min_pets and --max_fdr.
LOOPS: Schema = {**SPANS, "assay": "str", "count": "float64", "fdr": "float64", "passed": "bool"}
# What was read and dropped: one row per file and event, such as "read" or "on other contigs".
LEDGER: Schema = {"file": "str", "type": "str", "assay": "str", "event": "str", "rows": "int64"}


def empty(schema: Schema) -> pd.DataFrame:
    return pd.DataFrame({name: pd.Series(dtype=kind) for name, kind in schema.items()})


def in_genome_order(table: pd.DataFrame, column: str, chroms: Iterable[str]) -> pd.DataFrame:
    """The rows in the order of `chroms`, and within each by `column`. Ties keep their order."""
    numbers = pd.Index(list(chroms)).get_indexer(table["chrom"])
    return table.take(np.lexsort((table[column], numbers)))


def rows_by_chrom(table: pd.DataFrame) -> dict[str, np.ndarray]:
    """Each chromosome's row numbers, in the table's order."""
    return table.groupby("chrom", sort=False, observed=True).indices


def shared_chroms(a: pd.DataFrame, b: pd.DataFrame) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """For each chromosome that both tables have, the row numbers in `a` and in `b`."""
    in_b = rows_by_chrom(b)
    for chrom, rows in rows_by_chrom(a).items():
        if chrom in in_b:
            yield rows, in_b[chrom]


def anchors(spans: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The left and the right anchors as `REGIONS`."""
    left, right = (
        spans[["chrom", f"start{side}", f"end{side}"]].set_axis(list(REGIONS), axis=1)
        for side in "12"
    )
    return left, right


def midpoints(spans: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    """The middles of the left and the right anchors."""
    return (
        (spans["start1"].to_numpy() + spans["end1"].to_numpy()) // 2,
        (spans["start2"].to_numpy() + spans["end2"].to_numpy()) // 2,
    )


def lengths(spans: pd.DataFrame) -> np.ndarray:
    """Loop lengths: from the middle of one anchor to the middle of the other."""
    left, right = midpoints(spans)
    return right - left


def has_length(spans: pd.DataFrame, shortest: int, longest: int) -> np.ndarray:
    """Per loop, whether its length is within the limits, both included."""
    length = lengths(spans)
    return (length >= shortest) & (length <= longest)
