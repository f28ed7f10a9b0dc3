"""Peaks from reads, by MACS3."""

import os
import shutil
import subprocess
import sysconfig
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
import pyarrow as pa

from loop_weaver.core.files import write_rows
from loop_weaver.inputs.assays import DIFFUSE_MARKS
from loop_weaver.inputs.chromosomes import Chromosomes
from loop_weaver.inputs.fragments import SHIFT
from loop_weaver.inputs.peaks import read_peaks
from loop_weaver.inputs.reads import Reads
from loop_weaver.inputs.source import Source

MAPPABLE_SHARE = 0.87
"""Of a genome's length. MACS3's own figures for human and mouse are about this."""
# MACS3's default of q < 0.05 loses weak sites in shallow libraries, and with them their loops.
_CUTOFFS = {"narrow": ["--pvalue", "0.001"], "broad": ["--broad"]}


def check_macs(source: Source) -> str:
    """The MACS3 program, from this Python's environment or else from `PATH`."""
    folders = [sysconfig.get_path("scripts"), *os.get_exec_path()]
    if program := shutil.which("macs3", path=os.pathsep.join(folders)):
        return program
    raise source.problem(
        f"{source.assay} has reads and no peaks, and MACS3 is not installed to call them. Add a "
        f"peaks row for {source.assay}, run 'pip install macs3', or use the container image."
    )


def call_peaks(reads: Reads, control: Reads | None, chromosomes: Chromosomes) -> pd.DataFrame:
    """`PEAKS` from the pooled and filtered reads: broad for diffuse marks, else narrow."""
    source = reads.sources[0]
    kind = "broad" if source.assay in DIFFUSE_MARKS else "narrow"
    command = [check_macs(source), "callpeak", "--name", "called", "--format", "BED"]
    command += ["--gsize", str(int(MAPPABLE_SHARE * sum(chromosomes.sizes.values())))]
    command += ["--keep-dup", "all", "--nomodel", f"--shift=-{SHIFT}", f"--extsize={2 * SHIFT}"]
    command += ["--verbose", "0", "--tempdir", ".", *_CUTOFFS[kind]]
    with TemporaryDirectory() as scratch:
        for role, given in (("treatment", reads), ("control", control)):
            if given:
                _write_centres(given, Path(scratch, f"{role}.bed"), chromosomes)
                command += [f"--{role}", f"{role}.bed"]
        run = subprocess.run(command, cwd=scratch, capture_output=True, text=True)
        if run.returncode:
            last_words = run.stderr.strip().rpartition("\n")[2]
            raise source.problem(f"MACS3 failed with status {run.returncode}. {last_words}")
        called = Path(scratch, f"called_peaks.{kind}Peak")
        if not called.stat().st_size:
            raise source.problem(
                "MACS3 finds no peaks in these reads. Check that they are not a control, or "
                f"add a peaks row for {source.assay}."
            )
        peaks = read_peaks(Source(called, "peaks", label=source.name), chromosomes)
    source.count("peaks called", len(peaks))
    against = "the control reads" if control else "no control"
    source.note(f"MACS3 called {len(peaks):,} {kind} {source.assay} peaks, with {against}.")
    return peaks


def _write_centres(reads: Reads, path: Path, chromosomes: Chromosomes) -> None:
    """Each fragment's centre as a BED3 row, which MACS3 takes for the 5' end of a + read."""
    with path.open("wb") as file:
        for chrom in chromosomes.sizes:
            at = reads.centres.get(chrom)
            rows = pa.table(
                {"chrom": pa.repeat(chrom, len(at)), "start": at, "end": at + 2 * SHIFT}
            )
            write_rows(rows, file)
