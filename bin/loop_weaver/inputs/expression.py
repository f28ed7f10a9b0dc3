"""Expression tables: placing their genes, and joining replicates."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from loop_weaver.core.tables import GENES
from loop_weaver.inputs.chromosomes import Chromosomes
from loop_weaver.inputs.dialects import read_dialect
from loop_weaver.inputs.expression_dialects import EXPRESSION_DIALECTS
from loop_weaver.inputs.genome import Genome
from loop_weaver.inputs.gtf import with_tss
from loop_weaver.inputs.placing import in_order, intervals, is_position, placed, strands
from loop_weaver.inputs.samplesheet import DIFFERENTIAL
from loop_weaver.inputs.source import Source
from loop_weaver.inputs.text import TextTable

MAX_GENES = 5_000_000
CHANGE = ["log2_fold_change", "padj"]
_GENE = [column for column in GENES if column != "expression"]


def read_expression(source: Source, genome: Genome) -> pd.DataFrame:
    """One row per gene: its place, and either `expression` or the columns of `CHANGE`."""
    rows, table = read_dialect(source, EXPRESSION_DIALECTS, MAX_GENES)
    if source.format == DIFFERENTIAL:
        return rows.drop_duplicates("gene_id")
    level = rows["expression"]
    table.require(~(level < 0) & (level != np.inf), "expression must be finite and not below 0.")
    if level.isna().all():
        raise source.problem("it gives no gene's expression.")
    has_places = "chrom" in rows and ("tss" in rows or {"start", "end"} <= set(rows))
    if has_places and not (source.format == "cufflinks" and len(genome.genes)):
        return _in_own_places(rows, table, genome.chromosomes)
    if genome.genes.empty:
        raise source.problem("it does not say where its genes are. Give --gtf as well.")
    ids = _gene_ids(rows["gene_id"], genome.genes, genome.transcripts, source)
    levels = level.groupby(ids).sum(min_count=1)
    return genome.genes[_GENE].join(levels, on="gene_id", how="inner")


def join_genes(files: Sequence[tuple[Source, pd.DataFrame]], genome: Genome) -> pd.DataFrame:
    """`GENES` for one sample: those of its tables, and of the GTF if it placed them."""
    replicates = [rows for source, rows in files if source.format != DIFFERENTIAL]
    changes = [(source, rows) for source, rows in files if source.format == DIFFERENTIAL]
    genes = genome.genes
    if replicates:
        annotated = all(rows["gene_id"].isin(genes["gene_id"]).all() for rows in replicates)
        genes = pd.concat([*replicates, genes] if annotated else replicates)[_GENE]
        genes = in_order(
            genes.drop_duplicates("gene_id").sort_values("gene_id"), genome.chromosomes
        )
        levels = pd.DataFrame({
            f"expression_{n}": genes["gene_id"].map(rows.set_index("gene_id")["expression"])
            for n, rows in enumerate(replicates, 1)
        })  # fmt: skip
        genes = genes.assign(expression=levels.mean(axis=1)).join(levels)
    for source, rows in changes:
        if "padj" in genes:
            raise source.problem("a sample may have only one table of differential expression.")
        if genes.empty:
            raise source.problem("it does not say where its genes are. Give --gtf as well.")
        ids = _gene_ids(rows["gene_id"], genes, genome.transcripts[:0], source)
        genes = genes.join(rows[CHANGE].groupby(ids).first(), on="gene_id")
    return genes


def _in_own_places(rows: pd.DataFrame, table: TextTable, chromosomes: Chromosomes) -> pd.DataFrame:
    """Cufflinks' isoforms add up. In other tables each row is a gene, whatever its name."""
    if "tss" in rows:
        table.require(is_position(rows["tss"]), "a TSS is missing or is not a whole number.")
    if not {"start", "end"} <= set(rows):
        rows = rows.assign(start=rows["tss"], end=rows["tss"] + 1)
    strand = strands(rows, table) if "strand" in rows else np.int8(0)
    rows = placed(intervals(rows, table).assign(strand=strand), table, chromosomes)
    if "tss" not in rows:
        rows = with_tss(rows)
        if table.source.format != "lollipop" and not rows["strand"].any():
            table.source.note("it has no strands, so the middle of a gene stands for its TSS.")
    names = rows.get("name", rows["gene_id"])
    rows["name"] = names.mask(names.isin(["", "-", ".", "NA"]), rows["gene_id"])
    by_gene = rows.groupby("gene_id")
    if table.source.format == "cufflinks":
        rows["expression"] = by_gene["expression"].transform("sum", min_count=1)
    elif (copy := by_gene.cumcount()).any():
        rows["gene_id"] += ("_" + (copy + 1).astype("str")).where(copy > 0, "")
    return rows.drop_duplicates("gene_id")[list(GENES)].astype(GENES)


def _gene_ids(
    typed: pd.Series, genes: pd.DataFrame, transcripts: pd.DataFrame, source: Source
) -> pd.Series:
    """The `gene_id` that each row means, by gene, transcript or name, and without the version."""
    names = pd.concat([genes["gene_id"], transcripts["transcript_id"], genes["name"]])
    ids = pd.concat([genes["gene_id"], transcripts["gene_id"], genes["gene_id"]])
    known = pd.concat([ids.set_axis(names), ids.set_axis(_bare(names))])
    known = known[~known.index.duplicated()]
    found = typed.map(known).fillna(_bare(typed).map(known))
    found = found.where(found.isin(genes["gene_id"]))
    source.count("not among the genes in use", found.isna().sum())
    if 4 * found.nunique() < min(len(typed), len(genes)) and 2 * found.count() < len(typed):
        raise source.problem(
            f"only {found.count():,} of its {len(typed):,} names, such as {typed.iloc[0]!r}, are "
            f"among the genes, such as {genes['gene_id'].iloc[0]!r}. Give the --gtf that it was "
            "quantified with."
        )
    return found


def _bare(names: pd.Series) -> pd.Series:
    """An accession without its version, or what GENCODE's FASTA and RSEM append to it."""
    return names.str.replace(r"^(ENS[A-Z]*\d+|[NX][MR]_\d+)[._|].*", r"\1", regex=True)
