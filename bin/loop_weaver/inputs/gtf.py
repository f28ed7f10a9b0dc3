"""Genes and their transcripts, from a GTF file."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from loop_weaver.core.tables import GENES
from loop_weaver.inputs.chromosomes import Chromosomes
from loop_weaver.inputs.placing import intervals, placed, strands
from loop_weaver.inputs.source import Source
from loop_weaver.inputs.text import CATEGORY, NUMBER, TEXT, TextTable

_COLUMNS = {
    "chrom": (0, CATEGORY),
    "feature": (2, CATEGORY),
    "start": (3, NUMBER),
    "end": (4, NUMBER),
    "strand": (6, CATEGORY),
    "attributes": (8, TEXT),
}
_ATTRIBUTES = {"gene_id": "gene_id", "name": "gene(?:_name)?", "transcript_id": "transcript_id"}


def read_gtf(source: Source, chromosomes: Chromosomes) -> tuple[pd.DataFrame, pd.DataFrame]:
    """`GENES` without expression, and each `transcript_id` with its `gene_id`."""
    table = TextTable(source)
    if table.width != 9 or "gene_id " not in table.rows[0][-1]:
        raise source.problem(
            'this is not a GTF file: it needs nine columns, the last with gene_id "...". '
            "GFF3 converts with gffread -T."
        )
    rows = pd.concat(map(_identified, table.chunks(_COLUMNS)))
    rows = intervals(rows.assign(start=rows["start"] - 1), table)
    rows = rows.assign(strand=strands(rows, table), row=rows.index).dropna(subset="gene_id")
    genes = (
        rows.groupby(["gene_id", "chrom", "strand"], sort=False, observed=True)
        .agg({"start": "min", "end": "max", "name": "first", "row": "first"})
        .reset_index()
        .set_index("row")
    )
    source.count("genes read", len(genes))
    genes = with_tss(placed(genes, table, chromosomes)).drop_duplicates("gene_id")
    genes = genes.assign(name=genes["name"].fillna(genes["gene_id"]), expression=np.nan)
    transcripts = rows[["transcript_id", "gene_id"]].dropna().drop_duplicates("transcript_id")
    return genes[list(GENES)].reset_index(drop=True), transcripts.reset_index(drop=True)


def with_tss(genes: pd.DataFrame) -> pd.DataFrame:
    """The first base of each gene, or its middle where the strand is unknown."""
    start, end, strand = genes["start"], genes["end"], genes["strand"]
    return genes.assign(
        tss=np.select([strand > 0, strand < 0], [start, end - 1], (start + end) // 2)
    )


def _identified(rows: pd.DataFrame) -> pd.DataFrame:
    """A block's genes and transcripts, or failing those all its rows, with their names."""
    if (rows["feature"] == "transcript").any():
        rows = rows[rows["feature"].isin(["gene", "transcript"])]
    attributes = pa.array(rows.pop("attributes"))
    for column, key in _ATTRIBUTES.items():
        found = pc.extract_regex(attributes, rf'(?:^|; ?){key} "?(?P<value>[^";]+)')
        rows[column] = pd.array(pc.struct_field(found, "value"), dtype="str")
    return rows
