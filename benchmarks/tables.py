"""Reading and checking text tables, beside pandas reading the same files without any check."""

import gzip
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd
from harness import LOOP_WEAVER, Figure, run, seconds
from public_data import GENOME, sheet

from loop_weaver.core.errors import InputError
from loop_weaver.core.settings import Settings
from loop_weaver.inputs.load import load_samples
from loop_weaver.inputs.peaks import peaks_as_written
from loop_weaver.inputs.samplesheet import located, read_samplesheet
from loop_weaver.inputs.source import Source

SHEET = sheet("hela_ctcf")


def measure(scratch: Path) -> list[Figure]:
    ours = min(seconds(lambda: list(load_samples(SHEET, GENOME, Settings()))) for _ in range(3))
    peer = min(seconds(_read_with_pandas) for _ in range(3))
    small, large = (
        run(*LOOP_WEAVER, "import-loops", _loops(scratch, rows), "--format=mango", "-o", out)
        for rows, out in [(500_000, scratch / "small.tsv"), (5_000_000, scratch / "large.tsv")]
    )
    return [
        Figure("Read, check and sort HeLa-S3's 20 files and the motifs", ours, "s", at_most=2),
        Figure("pandas: read and sort the same files, unchecked", peer, "s"),
        Figure(
            "Loading with checks, times as fast as pandas without", peer / ours, "x", at_least=2
        ),
        Figure("import-loops, 5 million rows", large.seconds, "s"),
        Figure("import-loops, 5 million rows, memory", large.gigabytes, "GB"),
        Figure("Its time over that of a tenth", large.seconds / small.seconds, "x", at_most=12),
        Figure("Refusing a 1 GB line", seconds(_refusal(scratch)), "s", at_most=1),
    ]


def _read_with_pandas() -> None:
    rows = located(read_samplesheet(SHEET), SHEET)
    for kind, path in [*((row.type, row.path) for row in rows), ("motifs", GENOME.motifs)]:
        header = 0 if kind in ("expression", "domains") else None
        table = pd.read_csv(path, sep="\t", header=header, low_memory=False)
        table.sort_values(list(table.columns[:3]))


def _loops(scratch: Path, rows: int) -> Path:
    path = scratch / f"loops_{rows}.mango"
    if not path.exists():
        random = np.random.default_rng(1)
        chrom = pd.Categorical.from_codes(random.integers(0, 3, rows), ["chr1", "chr2", "chr3"])
        left = random.integers(0, 10**8, rows)
        right = left + random.integers(10**4, 10**6, rows)
        counts, fdr = random.integers(1, 30, rows), random.random(rows).round(4)
        columns = [chrom, left, left + 500, chrom, right, right + 500, counts, fdr]
        pd.DataFrame(dict(enumerate(columns))).to_csv(path, sep="\t", header=False, index=False)
    return path


def _refusal(scratch: Path) -> Callable[[], None]:
    path = scratch / "one_line.gz"
    path.write_bytes(gzip.compress(b"A" * 10**7) * 100)

    def refuse() -> None:
        try:
            peaks_as_written(Source(path, "peaks"))
        except InputError:
            return
        raise AssertionError("a line past the limit was accepted")

    return refuse
