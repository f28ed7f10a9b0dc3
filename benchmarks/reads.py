"""Counting a 20-million-read BAM and reading a bigWig, beside deepTools, on one core each.

Needs `python -m venv SCRATCH/signal-peers`, with deeptools and memelite installed in it.
"""

import struct
import sys
from pathlib import Path

import numpy as np
import pybigtools
import pysam
from harness import Figure, run

SIZES = {f"chr{number}": 135_000_000 for number in range(1, 23)}
READS, READ_LENGTH = 20_000_000, 50
PEAK_SPACING = 50_000
"""A quarter of the reads lie in a 400-base peak at each multiple of this."""

# A BAM record with a 12-character name and one CIGAR operation.
RECORD = np.dtype(
    [(name, "<i4") for name in ("size", "chrom", "start")]
    + [("name_length", "u1"), ("quality", "u1"), ("bin", "<u2"), ("steps", "<u2"), ("flag", "<u2")]
    + [(name, "<i4") for name in ("length", "mate_chrom", "mate_start", "span")]
    + [("name", "S13"), ("cigar", "<u4")]
    + [("bases", "u1", READ_LENGTH // 2), ("base_qualities", "u1", READ_LENGTH)]
)

OURS = f"""
import sys, pathlib, pandas as pd
from loop_weaver.inputs import chromosomes, reads, signal, source
genome = chromosomes.Chromosomes({SIZES})
file = source.Source(pathlib.Path(sys.argv[1]), "")
peaks = pd.read_csv(sys.argv[2], sep="\\t", names=["chrom", "start", "end"])
if file.path.suffix == ".bam":
    track = reads.read_reads([file], genome).track(peaks)
else:
    track = signal.read_signal([file], genome)
assert (track.sums(peaks) > 0).mean() > 0.9
"""


def records(number: int, size: int, count: int, rng: np.random.Generator) -> np.ndarray:
    anywhere = rng.integers(PEAK_SPACING, size - 1_000, count)
    in_peak = anywhere - anywhere % PEAK_SPACING + rng.integers(0, 350, count)
    reads = np.zeros(count, RECORD)
    reads["start"] = np.sort(np.where(rng.random(count) < 0.25, in_peak, anywhere))
    reads["size"], reads["chrom"], reads["name_length"] = RECORD.itemsize - 4, number, 13
    reads["steps"], reads["cigar"], reads["length"] = 1, READ_LENGTH << 4, READ_LENGTH
    reads["mate_chrom"] = reads["mate_start"] = -1
    reads["flag"], reads["quality"] = rng.choice([0, 16], count), rng.choice([42] * 19 + [0], count)
    reads["name"] = rng.integers(10**11, 10**12, count).astype("S13")
    base_pairs = [first << 4 | second for first in (1, 2, 4, 8) for second in (1, 2, 4, 8)]
    for field, values in {"bases": base_pairs, "base_qualities": [37] * 14 + [25, 11]}.items():
        reads[field] = np.array(values, "u1")[rng.integers(0, 16, reads[field].shape, "u1")]
    return reads


def write_bam(path: Path, count: int) -> None:
    rng = np.random.default_rng(1)
    with pysam.BGZFile(str(path), "wb1", None) as file:
        file.write(b"BAM\1" + struct.pack("<2i", 0, len(SIZES)))
        for name, size in SIZES.items():
            file.write(struct.pack(f"<i{len(name) + 1}si", len(name) + 1, name.encode(), size))
        for number, size in enumerate(SIZES.values()):
            file.write(records(number, size, -(-count // len(SIZES)), rng).tobytes())
    pysam.index(str(path))


def write_bigwig(path: Path, step: int = 200) -> None:
    rng = np.random.default_rng(1)
    rows = (
        (name, n * step, (n + 1) * step, value)
        for name in sorted(SIZES)
        for n, value in enumerate(rng.gamma(1, 1, SIZES[name] // step).round(2).tolist())
    )
    pybigtools.open(str(path), "w").write(SIZES, rows)


def measure(scratch: Path, count: int = READS) -> list[Figure]:
    bam, bigwig, peaks = (scratch / n for n in (f"{count}.bam", "signal.bw", "read_peaks.bed"))
    if not bam.with_suffix(".bam.bai").exists():
        write_bam(bam, count)
    if not bigwig.exists():
        write_bigwig(bigwig)
    starts = [(n, at) for n, size in SIZES.items() for at in range(0, size, PEAK_SPACING) if at]
    peaks.write_text("".join(f"{name}\t{at}\t{at + 400}\n" for name, at in starts))
    tools, out = (
        scratch / "signal-peers" / "bin",
        ["-p", 1, "-o", scratch / "counts.npz", "--outRawCounts", scratch / "counts"],
    )
    filters = ["--ignoreDuplicates", "--minMappingQuality", 20, "--extendReads", 150]

    ours = run(sys.executable, "-c", OURS, bam, peaks)
    theirs = run(tools / "multiBamSummary", "bins", "-b", bam, *filters, *out)
    our_signal = run(sys.executable, "-c", OURS, bigwig, peaks)
    their_signal = run(tools / "multiBigwigSummary", "bins", "-b", bigwig, *out)
    return [
        Figure(f"BAM of {count:,} reads to a track", ours.cpu_seconds, "CPU s"),
        Figure("  deepTools multiBamSummary, 10 kb bins", theirs.cpu_seconds, "CPU s"),
        Figure("  speed-up", theirs.cpu_seconds / ours.cpu_seconds, "times", at_least=2),
        Figure("  peak memory", ours.gigabytes, "GB", at_most=1),
        Figure("bigWig of 15 million intervals to a track", our_signal.cpu_seconds, "CPU s"),
        Figure("  deepTools multiBigwigSummary, 10 kb bins", their_signal.cpu_seconds, "CPU s"),
        Figure(
            "  speed-up", their_signal.cpu_seconds / our_signal.cpu_seconds, "times", at_least=2
        ),
        Figure("  peak memory", our_signal.gigabytes, "GB", at_most=1),
    ]
