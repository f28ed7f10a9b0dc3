"""The whole data set: a genome, two cell types and their samplesheets."""

import zlib
from pathlib import Path

import numpy as np
import pandas as pd

from . import assays, contacts, formats
from .cell import Cell, make_cell
from .formats import Sizes, write_table
from .genome import Chromosome, make_chromosome

SIZES = {
    "chr1": 13_204_117,
    "chr2": 11_873_540,
    "chr3": 10_051_982,
    "chr4": 9_322_406,
    "chr5": 8_140_775,
    "chrX": 7_516_231,
    "chrM": 16_569,
    "chrUn_sim001": 42_310,
}
SHORTEST = 1_000_000
"""Shorter sequences stay empty, but for one false CTCF peak each."""
PANELS = {
    "alpha": assays.NARROW + assays.BROAD,
    "beta": ("CTCF", "RAD21", "POLR2A", "H3K27ac"),
}
Row = tuple[str, str, str, str, str]
"""sample, type, assay, path, format"""


def stream(seed: int, *names: str) -> np.random.Generator:
    """Random numbers of its own for each thing, so that adding one changes no other."""
    return np.random.default_rng([seed, zlib.crc32(" ".join(names).encode())])


def simulate_genome(sizes: Sizes = SIZES, seed: int = 1) -> list[Chromosome]:
    long = {name: size for name, size in sizes.items() if size >= SHORTEST}
    return [make_chromosome(name, size, stream(seed, name)) for name, size in long.items()]


def simulate_cells(genome: list[Chromosome], sample: str, seed: int = 1) -> list[Cell]:
    return [make_cell(chrom, stream(seed, sample, chrom.name)) for chrom in genome]


def write_all(folder: Path, sizes: Sizes = SIZES, seed: int = 1, binary: bool = True) -> None:
    """Simulate and write everything. Without `binary`: no FASTA, BAM, bigWig, Hi-C map or demo."""
    genome = simulate_genome(sizes, seed)
    cells = {sample: simulate_cells(genome, sample, seed) for sample in PANELS}
    rows = []
    for sample in PANELS:
        (folder / sample).mkdir(parents=True, exist_ok=True)
        rows += _write_tracks(folder, sample, cells[sample], sizes, seed)
        rows += _write_contacts(folder, sample, cells[sample], seed)
    _write_genome(folder, genome, sizes)
    _write_sheet(folder / "peaks.csv", rows)
    _write_sheet(folder / "minimal.csv", rows[:1])
    if binary:
        formats.write_fasta(folder / "genome.fa.gz", sizes, genome)
        left_out = {("alpha", "peaks", "H3K27ac")} | {
            r[:3] for r in rows if r[:2] == ("beta", "loops")
        }
        demo = [row for row in rows if row[:3] not in left_out]
        demo += _write_binaries(folder, cells["alpha"], sizes, seed)
        _write_sheet(folder / "samplesheet.csv", sorted(demo, key=lambda row: row[0]))


def _write_sheet(path: Path, rows: list[Row]) -> None:
    columns = ["sample", "type", "assay", "path", "format"]
    pd.DataFrame(rows, columns=columns).to_csv(path, index=False)


def _write_genome(folder: Path, genome: list[Chromosome], sizes: Sizes) -> None:
    write_table(folder / "genome.chrom.sizes", [pd.DataFrame(sizes.items())])
    write_table(folder / "motifs.bed.gz", map(formats.motif_hits, genome))
    write_table(folder / "genes.gtf.gz", map(formats.gtf, genome))
    regions = (c.blacklist.assign(chrom=c.name)[["chrom", "start", "end"]] for c in genome)
    write_table(folder / "blacklist.bed", regions)


def _write_tracks(
    folder: Path, sample: str, cells: list[Cell], sizes: Sizes, seed: int
) -> list[Row]:
    rows = []
    for assay in PANELS[sample]:
        rng = stream(seed, sample, assay)
        parts = [assays.peaks(cell, assay, rng) for cell in cells]
        if assay == "CTCF":
            short = [name for name, size in sizes.items() if size < SHORTEST]
            stray = parts[0].iloc[[0] * len(short)]
            parts.append(stray.assign(chrom=short, start=100, end=400, summit=150))
        path = f"{sample}/{assay}.{'narrow' if assay in assays.NARROW else 'broad'}Peak.gz"
        write_table(folder / path, parts)
        rows.append((sample, "peaks", assay, path, ""))
    for replicate in ("rep1", "rep2"):
        rng, path = stream(seed, sample, replicate), f"{sample}/{replicate}.genes.results.gz"
        write_table(folder / path, [assays.expression(cell, rng) for cell in cells], header=True)
        rows.append((sample, "expression", "", path, ""))
    return rows


def _write_contacts(folder: Path, sample: str, cells: list[Cell], seed: int) -> list[Row]:
    rows = []
    for assay, measure in {"CTCF": contacts.ctcf_pets, "POLR2A": contacts.polymerase_pets}.items():
        rng = stream(seed, sample, assay, "loops")
        parts = [measure(cell, rng) for cell in cells]
        path, dialect = f"{sample}/{assay}.clusters.cis.gz", "chiapipe"
        if sample == "beta":
            parts = [contacts.with_fdr(part, rng) for part in parts]
            path, dialect = f"{sample}/{assay}.interactions.all.mango.gz", "mango"
        write_table(folder / path, parts)
        rows.append((sample, "loops", assay, path, dialect))
    dots, domains = f"{sample}/hiccups_loops.bedpe.gz", f"{sample}/arrowhead_domains.txt"
    called = map(contacts.hiccups, cells, _pixels(sample, cells, seed).values())
    write_table(folder / dots, called, header=True)
    write_table(folder / domains, map(contacts.arrowhead, cells), header=True)
    return [*rows, (sample, "loops", "HiC", dots, ""), (sample, "domains", "", domains, "")]


def _pixels(sample: str, cells: list[Cell], seed: int) -> dict[str, pd.DataFrame]:
    rng = stream(seed, sample, "Hi-C")
    return {cell.chromosome.name: contacts.pixels(cell, rng) for cell in cells}


def _write_binaries(folder: Path, cells: list[Cell], sizes: Sizes, seed: int) -> list[Row]:
    bam, bigwig, mcool = "alpha/RAD21.bam", "alpha/H3K27ac.bigWig", "alpha/contacts.mcool"
    rng = stream(seed, "alpha", "reads")
    reads = {cell.chromosome.name: assays.reads(cell, "RAD21", 1_500, rng) for cell in cells}
    formats.write_bam(folder / bam, sizes, reads)
    formats.write_bigwig(
        folder / bigwig, sizes, [assays.coverage(c, "H3K27ac", rng) for c in cells]
    )
    formats.write_mcool(folder / mcool, sizes, _pixels("alpha", cells, seed))
    return [
        ("alpha", "reads", "RAD21", bam, ""),
        ("alpha", "signal", "H3K27ac", bigwig, ""),
        ("alpha", "hic", "", mcool, ""),
    ]
