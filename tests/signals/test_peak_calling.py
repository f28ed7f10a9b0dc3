"""MACS3 finds the simulated sites in reads."""

from importlib.util import find_spec

import numpy as np
import pandas as pd
import pytest

from loop_weaver.core.errors import InputError
from loop_weaver.inputs import peak_calling
from loop_weaver.inputs.chromosomes import Chromosomes
from loop_weaver.inputs.peak_calling import call_peaks, check_macs
from loop_weaver.inputs.reads import read_reads
from loop_weaver.inputs.source import Source

GENOME = Chromosomes({"chr1": 1_000_000})
needs_macs = pytest.mark.skipif(not find_spec("MACS3"), reason="needs the optional MACS3")


def reads_at(path, assay, sites=(), spread=40, depth=150):
    """Even background, and around each site a pile of 150-base fragments read from either end."""
    rng = np.random.default_rng(len(sites))
    piles = [rng.integers(site - spread, site + spread, depth) for site in sites]
    centres = np.concatenate([rng.integers(200, 999_000, 8_000), *piles])
    strand = rng.choice(["+", "-"], len(centres))
    start = np.where(strand == "+", centres - 75, centres + 40)
    rows = pd.DataFrame({0: "chr1", 1: start, 2: start + 36, 3: "N", 4: 0, 5: strand})
    rows.to_csv(path, sep="\t", header=False, index=False)
    return read_reads([Source(path, "reads", assay=assay)], GENOME)


@needs_macs
def test_summits_fall_on_the_sites_and_a_control_removes_an_artefact(tmp_path):
    reads = reads_at(tmp_path / "it's $a.bed", "CTCF", [200_000, 500_000, 800_000])
    alone = call_peaks(reads, None, GENOME)
    assert alone["summit"].tolist() == pytest.approx([200_000, 500_000, 800_000], abs=40)
    control = reads_at(tmp_path / "control.bed", "input", [500_000])
    controlled = call_peaks(reads, control, GENOME)
    assert controlled["summit"].tolist() == pytest.approx([200_000, 800_000], abs=40)


@needs_macs
def test_a_diffuse_mark_gives_one_broad_peak(tmp_path):
    reads = reads_at(tmp_path / "a.bed", "H3K27me3", [500_000], spread=10_000, depth=1_200)
    peaks = call_peaks(reads, reads_at(tmp_path / "control.bed", "input"), GENOME)
    widest = peaks.loc[(peaks["end"] - peaks["start"]).idxmax()]
    assert [widest["start"], widest["end"]] == pytest.approx([490_000, 510_000], abs=1_000)


@needs_macs
def test_reads_without_peaks_are_refused(tmp_path):
    with pytest.raises(InputError, match="finds no peaks"):
        call_peaks(reads_at(tmp_path / "a.bed", "CTCF"), None, GENOME)


def test_without_macs_the_message_gives_the_ways_out(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(peak_calling.sysconfig, "get_path", lambda _: str(tmp_path))
    with pytest.raises(InputError, match=r"Add a peaks row for RAD21, run 'pip install macs3'"):
        check_macs(Source(tmp_path / "a.bam", "reads", assay="RAD21"))
