"""What all samples of a run share: chromosomes, motifs, genes and the blacklist."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import pandas as pd
from cyclopts import Parameter

from loop_weaver.core import tables
from loop_weaver.core.errors import InputError
from loop_weaver.inputs.chromosomes import Chromosomes
from loop_weaver.inputs.dialects import Dialect, read_dialect
from loop_weaver.inputs.gtf import read_gtf
from loop_weaver.inputs.motifs import read_motifs
from loop_weaver.inputs.placing import is_position
from loop_weaver.inputs.problems import Problems
from loop_weaver.inputs.regions import read_blacklist
from loop_weaver.inputs.source import Source, ledger, notes

MAX_SEQUENCES = 1_000_000
_SIZES = tuple(
    Dialect("sizes", {"name": 1, "size": 2}, shape=shape, evident=True)
    for shape in ("ti", "tiw", "tiiii")  # plain, UCSC's chromInfo, a FASTA index
)


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class GenomeFiles:
    """A command with such an argument takes each field as an option."""

    chrom_sizes: Path | None = None
    """The assembly's chromosome names and lengths. Not needed with --fasta."""
    motifs: Path | None = None
    """CTCF motif hits, as BED6 or a FIMO table."""
    fasta: Path | None = None
    """The genome, to be scanned for motifs when there is no --motifs."""
    motif_matrix: Path | None = None
    """A JASPAR or MEME matrix to scan with, in place of MA0139.1."""
    gtf: Path | None = None
    """Genes."""
    conservation: Path | None = None
    """A bigWig of conservation scores."""
    blacklist: Path | None = None
    """A BED file of regions that may hold no anchor."""
    domains: Path | None = None
    """Domains, for the samples that have none of their own."""
    pairs: Path | None = None
    """A BEDPE file of further pairs to score."""


NO_FILES = GenomeFiles()


@dataclass(frozen=True)
class Genome:
    assembly: dict[str, int]
    motifs: pd.DataFrame
    motif_origin: str
    """The file that gave the motifs, for messages."""
    genes: pd.DataFrame
    transcripts: pd.DataFrame
    blacklist: pd.DataFrame
    ledger: pd.DataFrame
    notes: list[str]

    @cached_property
    def chromosomes(self) -> Chromosomes:
        return Chromosomes(self.assembly)


def read_genome(files: GenomeFiles, problems: Problems) -> Genome | None:
    """Read the tables and check the FASTA, which `with_motifs` scans. None without any sizes."""
    sources: list[Source] = []

    def source(path: Path, kind: str) -> Source:
        sources.append(Source(path, kind))
        return sources[-1]

    with problems.noted():
        _check_options(files)
    chromosomes = None
    with problems.noted():
        chromosomes = Chromosomes(_sizes(files))
        origin = source(files.chrom_sizes or files.fasta or Path(), "sizes")
        origin.count("chromosomes kept", len(chromosomes.sizes))
        origin.count("contigs left out", len(chromosomes.assembly) - len(chromosomes.sizes))
        if not chromosomes.sizes:
            raise origin.problem("it has nothing but mitochondrial, alt and random contigs.")
    if chromosomes is None or not chromosomes.sizes:
        return None
    motifs, blacklist = tables.empty(tables.MOTIFS), tables.empty(tables.REGIONS)
    genes = tables.empty(tables.GENES)
    transcripts = tables.empty({"transcript_id": "str", "gene_id": "str"})
    with problems.noted():
        if files.motifs:
            motifs = read_motifs(source(files.motifs, "motifs"), chromosomes)
    with problems.noted():
        if files.gtf:
            genes, transcripts = read_gtf(source(files.gtf, "genes"), chromosomes)
    with problems.noted():
        if files.blacklist:
            blacklist = read_blacklist(source(files.blacklist, "blacklist"), chromosomes)
    _check_scan(files, chromosomes, problems)
    name = (files.motifs or files.fasta or Path()).name
    return Genome(
        chromosomes.assembly,
        motifs,
        name,
        genes,
        transcripts,
        blacklist,
        ledger(sources),
        notes(sources),
    )


def with_motifs(genome: Genome, files: GenomeFiles, threads: int) -> Genome:
    """The genome with the hits of a scan, unless a table gave them."""
    if files.motifs or not files.fasta:
        return genome
    from loop_weaver.inputs.motif_scan import scan

    source = Source(files.fasta, "motifs")
    matrix = Source(files.motif_matrix, "matrix") if files.motif_matrix else None
    motifs = scan(source, genome.chromosomes, matrix, threads)
    remarks = notes([source, matrix] if matrix else [source])
    entries = pd.concat([genome.ledger, ledger([source])], ignore_index=True)
    return replace(genome, motifs=motifs, ledger=entries, notes=[*genome.notes, *remarks])


def _check_options(files: GenomeFiles) -> None:
    if not files.motifs and not files.fasta:
        raise InputError("give CTCF motif hits as --motifs, or a genome to scan as --fasta.")
    if files.motif_matrix and files.motifs:
        raise InputError("a motif matrix is for scanning --fasta. Leave out it or --motifs.")


def _sizes(files: GenomeFiles) -> dict[str, int]:
    if files.chrom_sizes:
        rows, table = read_dialect(Source(files.chrom_sizes, "sizes"), _SIZES, MAX_SEQUENCES)
        names, sizes = rows["name"], rows["size"]
        table.require(is_position(sizes) & (sizes > 0), "a length must be a whole number above 0.")
        table.require(~names.duplicated(), "this chromosome is listed twice.")
        return dict(zip(names.tolist(), sizes.astype("int64").tolist(), strict=True))
    if not files.fasta:
        raise InputError("give the assembly's chromosome sizes, or its sequence as --fasta.")
    from loop_weaver.inputs.fasta import fasta_sizes

    return fasta_sizes(Source(files.fasta, "fasta"))


def _check_scan(files: GenomeFiles, chromosomes: Chromosomes, problems: Problems) -> None:
    with problems.noted():
        if files.fasta and files.chrom_sizes:
            from loop_weaver.inputs.fasta import check_fasta

            check_fasta(Source(files.fasta, "fasta"), chromosomes)
    with problems.noted():
        if files.motif_matrix:
            from loop_weaver.inputs.motif_matrix import read_matrix

            read_matrix(Source(files.motif_matrix, "matrix"))
