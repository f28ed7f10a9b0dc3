import pytest

from loop_weaver import api
from loop_weaver.core.settings import Settings


@pytest.fixture(scope="package")
def trained(cells):
    """A model of beta, for which alpha is a new sample."""
    return api.train(cells[1:], settings=Settings(threads=1), assays=["CTCF", "RAD21"])


@pytest.fixture(scope="package")
def predictions(cells, trained):
    return [api.predict(cell, trained, Settings(threads=1)) for cell in cells]
