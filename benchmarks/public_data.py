"""The public hg19 data that the benchmarks run on."""

from pathlib import Path

from harness import SHARED

from loop_weaver.inputs.genome import GenomeFiles

GENOME = GenomeFiles(
    chrom_sizes=SHARED / "data/genome/hg19.chrom.sizes",
    motifs=SHARED / "data/genome/CTCF_motifs.bed.gz",
)
GENOME_OPTIONS = ["--chrom-sizes", GENOME.chrom_sizes, "--motifs", GENOME.motifs]


def sheet(name: str) -> Path:
    return SHARED / "bench" / f"{name}.csv"
