"""The motif scan of 200 Mb of random sequence beside memelite's FIMO, on one core each.

Needs `python -m venv SCRATCH/signal-peers`, with deeptools and memelite installed in it.
"""

import sys
from pathlib import Path

import numpy as np
from harness import Figure, run

from loop_weaver.inputs.motif_matrix import BACKGROUND, CTCF_COUNTS

SIZES = {"chr1": 120_000_000, "chr2": 80_000_000}

OURS = f"""
import sys, pathlib
from loop_weaver.inputs import chromosomes, motif_scan, source
fasta = source.Source(pathlib.Path(sys.argv[1]), "fasta")
assert len(motif_scan.scan(fasta, chromosomes.Chromosomes({SIZES}))) > 1_000
"""
THEIRS = f"""
import sys, numba, numpy, memelite
numba.set_num_threads(1)
counts = numpy.array({CTCF_COUNTS.tolist()})
(hits,) = memelite.fimo({{"CTCF": counts / counts.sum(0)}}, sys.argv[1], threshold=1e-5)
assert len(hits) > 1_000
"""


def write_fasta(path: Path) -> None:
    rng = np.random.default_rng(1)
    with path.open("wb") as file:
        for name, size in SIZES.items():
            file.write(f">{name}\n".encode())
            for _ in range(size // 10**6):
                lines = rng.choice(np.frombuffer(b"ACGT", "u1"), (20_000, 51), p=BACKGROUND)
                lines[:, -1] = ord("\n")
                file.write(lines.tobytes())


def measure(scratch: Path) -> list[Figure]:
    fasta, python = scratch / "random.fa", scratch / "signal-peers" / "bin" / "python"
    if not fasta.exists():
        write_fasta(fasta)
    ours = run(sys.executable, "-c", OURS, fasta)
    run(python, "-c", THEIRS, fasta)  # compiles its code and indexes the FASTA
    theirs = run(python, "-c", THEIRS, fasta)
    megabases = sum(SIZES.values()) / 1e6
    return [
        Figure("Motif scan, start-up included", megabases / ours.cpu_seconds, "Mb/s", at_least=20),
        Figure("  memelite, once compiled", megabases / theirs.cpu_seconds, "Mb/s"),
        Figure("  speed-up", theirs.cpu_seconds / ours.cpu_seconds, "times", at_least=2),
        Figure("  peak memory", ours.gigabytes, "GB", at_most=1),
        Figure("  memelite's peak memory", theirs.gigabytes, "GB"),
    ]
