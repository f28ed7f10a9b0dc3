"""What Nextflow adds to a one-sample run, and what twenty samples cost against one."""

import csv
import shutil
from pathlib import Path

from harness import NEXTFLOW, ROOT, Cost, Figure, run

DATA = ROOT / "test_data"


def measure(scratch: Path) -> list[Figure]:
    folder = scratch / "pipeline"
    shutil.rmtree(folder, ignore_errors=True)
    one = _pipeline(folder / "one", 1)
    added = one.seconds - _steps_alone(folder / "one")
    twenty = _pipeline(folder / "twenty", 20)
    return [
        Figure("Pipeline, one simulated sample with training", one.seconds, "s"),
        Figure("Added by Nextflow to the same commands run in turn", added, "s", at_most=30),
        Figure("Twenty samples against one", twenty.seconds / one.seconds, "times", at_most=20),
    ]


def _pipeline(folder: Path, samples: int) -> Cost:
    """Every sample has peaks and loops, so every one is trained on and evaluated."""
    folder.mkdir(parents=True)
    rows = [("sample", "type", "assay", "path", "format")]
    for name in map("cell{}".format, range(samples)):
        rows += [
            (name, "peaks", "CTCF", f"{DATA}/alpha/CTCF.narrowPeak.gz", ""),
            (name, "peaks", "RAD21", f"{DATA}/alpha/RAD21.narrowPeak.gz", ""),
            (name, "loops", "CTCF", f"{DATA}/alpha/CTCF.clusters.cis.gz", "chiapipe"),
        ]
    with (folder / "sheet.csv").open("w", newline="") as stream:
        csv.writer(stream).writerows(rows)
    genome = "--chrom_sizes", DATA / "genome.chrom.sizes", "--motifs", DATA / "motifs.bed.gz"
    return run(NEXTFLOW, "run", ROOT, "--input", "sheet.csv", *genome, cwd=folder)


def _steps_alone(folder: Path) -> float:
    """Seconds that the run's own task scripts take from a plain shell, one after another."""
    total = 0.0
    for script in sorted(folder.glob("work/??/*/.command.sh")):
        again = folder / "again" / script.parent.name
        again.mkdir(parents=True)
        for staged in script.parent.iterdir():
            if staged.is_symlink() or staged.name.startswith(("input", "given")):
                (again / staged.name).symlink_to(staged)
        line = 'PATH="$1/.venv/bin:$1/bin:$PATH" bash -eu "$2"'
        total += run("bash", "-c", line, "bash", ROOT, script, cwd=again).seconds
    return total
