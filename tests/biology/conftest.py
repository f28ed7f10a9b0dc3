import pytest

from loop_weaver import api
from loop_weaver.core.settings import Settings
from loop_weaver.inputs.genome import GenomeFiles
from loop_weaver.inputs.load import load_samples


@pytest.fixture(scope="package")
def cells(test_data):
    files = GenomeFiles(
        chrom_sizes=test_data / "genome.chrom.sizes",
        motifs=test_data / "motifs.bed.gz",
        gtf=test_data / "genes.gtf.gz",
    )
    return list(load_samples(test_data / "peaks.csv", files))


@pytest.fixture(scope="package")
def trained(cells):
    """A model of beta, for which alpha is a new sample."""
    return api.train(cells[1:], settings=Settings(threads=1), assays=["CTCF", "RAD21"])


@pytest.fixture(scope="package")
def predictions(cells, trained):
    return [api.predict(cell, trained, Settings(threads=1)) for cell in cells]
