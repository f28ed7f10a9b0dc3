"""Fixtures for every stage's tests."""

from pathlib import Path

import pytest
from hypothesis import settings

from loop_weaver.inputs.genome import GenomeFiles
from loop_weaver.inputs.load import load_samples

ROOT = Path(__file__).resolve().parents[1]

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def test_data():
    return ROOT / "test_data"


@pytest.fixture(scope="session")
def shared():
    folder = ROOT.parent / "shared"
    if not folder.is_dir():
        pytest.skip("needs the public data in ../shared")
    return folder


@pytest.fixture(scope="session")
def genome_files(test_data):
    return GenomeFiles(
        chrom_sizes=test_data / "genome.chrom.sizes",
        motifs=test_data / "motifs.bed.gz",
        gtf=test_data / "genes.gtf.gz",
    )


@pytest.fixture(scope="session")
def cells(test_data, genome_files):
    """The simulated samples alpha and beta, with their loops."""
    return list(load_samples(test_data / "peaks.csv", genome_files))
