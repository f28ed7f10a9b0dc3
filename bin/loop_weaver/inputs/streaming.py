"""Placing the records of files too large to load whole: reads, signal and genomes."""

from collections.abc import Callable, Iterator, Mapping, Sequence

import numpy as np
import pandas as pd

from loop_weaver.inputs.chromosomes import Chromosomes
from loop_weaver.inputs.placing import LEFT_OUT, NOT_IN_GENOME, intervals, no_shared_names
from loop_weaver.inputs.source import Source
from loop_weaver.inputs.text import CATEGORY, NUMBER, Columns, TextTable

OVERHANG = 10_000
"""How far past a chromosome's end a row may start. MACS extends its pile-ups that far."""
Parts = Iterator[tuple[str, np.ndarray]]
"""A file's records in parts that each lie on one chromosome in use."""
_UNBOUNDED = 2**62
_INTERVAL = {"chrom": (0, CATEGORY), "start": (1, NUMBER), "end": (2, NUMBER)}


def by_chromosome(
    records: np.ndarray,
    numbers: np.ndarray,
    names: Sequence[str],
    source: Source,
    chromosomes: Chromosomes,
) -> Parts:
    """Split records by their chromosomes' numbers in `names`. Those not in use are counted."""
    order = np.argsort(numbers, kind="stable")
    present, firsts = np.unique(numbers[order], return_index=True)
    for number, part in zip(present, np.split(records.take(order), firsts)[1:], strict=True):
        if chrom := chromosomes.resolve(names[number]):
            yield chrom, part
        elif chromosomes.in_assembly(names[number]):
            source.count(LEFT_OUT, len(part))
        else:
            source.count(NOT_IN_GENOME, len(part))


def check_lengths(lengths: Mapping[str, int], source: Source, chromosomes: Chromosomes) -> None:
    """Refuse a file whose own list of chromosomes is another assembly's."""
    shared = {chrom: size for name, size in lengths.items() if (chrom := chromosomes.resolve(name))}
    if not shared:
        raise no_shared_names(lengths, source, chromosomes)
    for chrom, size in shared.items():
        if size != chromosomes.sizes[chrom]:
            raise source.problem(
                f"its {chrom} has {size:,} bases and the genome's has "
                f"{chromosomes.sizes[chrom]:,}, so it comes from another assembly. "
                "Use files of one assembly."
            )


def bed_parts(
    table: TextTable,
    more: Columns,
    to_records: Callable[[pd.DataFrame], np.ndarray],
    chromosomes: Chromosomes,
) -> Parts:
    """A BED-like file's rows, cut to their chromosomes' lengths, as `to_records` gives them."""
    source, seen = table.source, dict[str, int]()
    for chunk in table.chunks({**_INTERVAL, **more}):
        source.count("read", len(chunk))
        rows, names = intervals(chunk, table), chunk["chrom"].cat.categories.tolist()
        for name in names:
            seen[name] = chromosomes.sizes.get(chromosomes.resolve(name) or "", _UNBOUNDED)
        size = np.array([seen[name] for name in names], np.int64)[rows["chrom"].cat.codes]
        table.require(
            rows["start"] < size + OVERHANG,
            "this row lies past the end of its chromosome, so the file seems to come from "
            "another assembly. Use files of one assembly.",
        )
        rows = rows.assign(end=np.minimum(rows["end"], size))[rows["start"] < size]
        source.count("past a chromosome's end", len(chunk) - len(rows))
        numbers = rows["chrom"].cat.codes.to_numpy()
        yield from by_chromosome(to_records(rows), numbers, names, source, chromosomes)
    if set(seen.values()) <= {_UNBOUNDED}:
        raise no_shared_names(seen, source, chromosomes)
