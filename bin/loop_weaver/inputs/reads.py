"""Aligned reads, from any format, as the centres of their fragments."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import pandas as pd

from loop_weaver.core.intervals import merge, points_within
from loop_weaver.core.tables import rows_by_chrom
from loop_weaver.core.track import Steps, Track
from loop_weaver.inputs.chromosomes import Chromosomes
from loop_weaver.inputs.fragments import distinct_centres, from_ends, from_read
from loop_weaver.inputs.lines import opened
from loop_weaver.inputs.placing import strands
from loop_weaver.inputs.source import Source
from loop_weaver.inputs.spool import Spool
from loop_weaver.inputs.streaming import Parts, bed_parts
from loop_weaver.inputs.text import CATEGORY, NUMERAL, TextTable

_SAM_BAM_OR_CRAM = re.compile(rb"@(HD|SQ|RG|PG|CO)\t|BAM\x01|CRAM")


@dataclass(frozen=True)
class Reads:
    """One assay's replicates, pooled."""

    sources: Sequence[Source]
    centres: Spool

    def track(self, peaks: pd.DataFrame) -> Track:
        """One count at the centre of each fragment in a peak. These are also the library's size."""
        regions, enriched, total = merge(peaks), Spool(np.int64), 0
        bounds = regions[["start", "end"]].to_numpy().T
        for chrom, rows in rows_by_chrom(regions).items():
            centres = np.sort(self.centres.get(chrom))
            inside = centres[points_within(centres, *bounds[:, rows])[1]]
            enriched.add(chrom, inside)
            total += len(inside)
        if not total:
            raise self.sources[0].problem(
                "none of its reads lies in the assay's peaks. Check that they belong together."
            )
        self.sources[0].count("in peaks, over all replicates", total)
        return Track({chrom: partial(_counts, enriched, chrom) for chrom in enriched.chroms}, total)


def read_reads(sources: Sequence[Source], chromosomes: Chromosomes) -> Reads:
    """Read each file once, in any order of reads. Duplicates are dropped within each file."""
    centres = Spool(np.int64)
    for source in sources:
        fragments, kept = Spool(np.int64), 0
        for chrom, part in _fragments(source, chromosomes):
            fragments.add(chrom, part)
        for chrom in fragments.chroms:
            found = fragments.get(chrom)
            distinct = distinct_centres(found, chromosomes.sizes[chrom])
            source.count("duplicates", len(found) - len(distinct))
            centres.add(chrom, distinct)
            kept += len(distinct)
        if not kept:
            fates = ", ".join(f"{rows:,} {event}" for event, rows in source.events.items())
            raise source.problem(f"it has no usable reads ({fates or 'it is empty'}).")
        source.count("fragments kept", kept)
    return Reads(sources, centres)


def check_reads(source: Source, chromosomes: Chromosomes) -> None:
    """Raise what the first usable reads, the header and the end of the file show to be wrong."""
    if next(_fragments(replace(source, events={}), chromosomes), None) is None:
        read_reads([replace(source, events={})], chromosomes)


def _counts(centres: Spool, chrom: str) -> Steps:
    at, counts = np.unique(centres.get(chrom), return_counts=True)
    return Steps(at, at + 1, counts.astype(np.float64))


def _fragments(source: Source, chromosomes: Chromosomes) -> Parts:
    with opened(source) as file:
        top = file.read(4)
    if _SAM_BAM_OR_CRAM.match(top):
        from loop_weaver.inputs.reads_bam import bam_fragments

        return bam_fragments(source, chromosomes)
    if top.startswith((b"@", b">")):
        raise source.problem("these reads are not aligned. Align them and give the BAM.")
    return _bed_fragments(TextTable(source), chromosomes)


def _bed_fragments(table: TextTable, chromosomes: Chromosomes) -> Parts:
    """A row with a strand is a read, and one without is a whole fragment."""
    column = _strand_column(table)

    def fragments(rows: pd.DataFrame) -> np.ndarray:
        start, end = rows["start"].to_numpy(), rows["end"].to_numpy()
        if not column:
            return from_ends(start, end)
        strand = strands(rows.assign(strand=rows["strand"].map(str.strip)), table).to_numpy()
        return np.where(strand, from_read(start, end, strand < 0), from_ends(start, end))

    return bed_parts(
        table, {"strand": (column, CATEGORY)} if column else {}, fragments, chromosomes
    )


def _strand_column(table: TextTable) -> int | None:
    """The sixth column, or the fourth. Refuses the tables that are mistaken for reads."""
    first = table.rows[0]
    for column in (5, 3):
        if len(first) > column and first[column] in ("+", "-"):
            return column
    bed_graph = len(first) == 4 and re.fullmatch(NUMERAL, first[3])
    if bed_graph or not 3 <= len(first) <= 6 or first[5:] not in ([], ["."]):
        raise table.source.problem(
            "this does not look like reads, which are BAM, CRAM, or BED with the strand in "
            "column 6. Is its type peaks, signal or loops?",
            table.line(0),
        )
    return 5 if len(first) == 6 else None
