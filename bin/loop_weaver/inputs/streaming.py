"""What the readers of reads, signal and genomes share. Their files are too large to load whole."""

from collections.abc import Iterator, Mapping

import pandas as pd

from loop_weaver.core.errors import InputError
from loop_weaver.inputs.chromosomes import Chromosomes
from loop_weaver.inputs.placing import intervals
from loop_weaver.inputs.source import Source
from loop_weaver.inputs.text import CATEGORY, NUMBER, Columns, TextTable

OVERHANG = 10_000
"""How far past a chromosome's end a row may start. MACS extends its pile-ups that far."""
_INTERVAL = {"chrom": (0, CATEGORY), "start": (1, NUMBER), "end": (2, NUMBER)}


def in_use(name: str, rows: int, source: Source, chromosomes: Chromosomes) -> str | None:
    """The chromosome that a file means by `name`. If it is not in use, its rows are counted."""
    chrom = chromosomes.resolve(name)
    if chrom is None and chromosomes.in_assembly(name):
        source.count("on mitochondrial or unplaced contigs", rows)
    elif chrom is None:
        source.count("on chromosomes that the genome lacks", rows)
    return chrom


def no_shared_names(names: list[str], source: Source, chromosomes: Chromosomes) -> InputError:
    return source.problem(
        f"none of its chromosomes ({', '.join(name[:40] for name in names[:3])}) is one of the "
        f"genome's ({', '.join(list(chromosomes.sizes)[:3])}). Use files of one assembly."
    )


def check_lengths(lengths: Mapping[str, int], source: Source, chromosomes: Chromosomes) -> None:
    """Refuse a file whose own list of chromosomes is another assembly's."""
    shared = {chrom: size for name, size in lengths.items() if (chrom := chromosomes.resolve(name))}
    if not shared:
        raise no_shared_names(list(lengths), source, chromosomes)
    for chrom, size in shared.items():
        if size != chromosomes.sizes[chrom]:
            raise source.problem(
                f"its {chrom} has {size:,} bases and the genome's has "
                f"{chromosomes.sizes[chrom]:,}, so it comes from another assembly. "
                "Use files of one assembly."
            )


def rows_in_parts(
    table: TextTable, more: Columns, chromosomes: Chromosomes
) -> Iterator[tuple[str, pd.DataFrame]]:
    """A BED-like file in parts that each lie on one chromosome in use, cut to its length."""
    source, names = table.source, dict[str, str | None]()
    for chunk in table.chunks({**_INTERVAL, **more}):
        source.count("read", len(chunk))
        for name, rows in intervals(chunk, table).groupby("chrom", sort=False, observed=True):
            chrom = names[name] = in_use(name, len(rows), source, chromosomes)
            if chrom:
                size = chromosomes.sizes[chrom]
                table.require(
                    rows["start"] < size + OVERHANG,
                    f"this row lies past the end of {chrom} ({size:,} bases), so the file seems "
                    "to come from another assembly. Use files of one assembly.",
                )
                inside = rows["start"] < size
                source.count("past a chromosome's end", (~inside).sum())
                yield chrom, rows.assign(end=rows["end"].clip(upper=size))[inside]
    if not any(names.values()):
        raise no_shared_names(list(names), source, chromosomes)


def last_bytes(source: Source, count: int) -> bytes:
    with source.path.open("rb") as file:
        file.seek(max(source.path.stat().st_size - count, 0))
        return file.read()


def damaged(source: Source, why: object) -> InputError:
    return source.problem(f"this file is truncated or damaged ({why}). Copy or download it again.")
