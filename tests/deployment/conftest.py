from concurrent.futures import ThreadPoolExecutor

import pytest
from deployment.runs import run_test_profile


@pytest.fixture(scope="session")
def background():
    with ThreadPoolExecutor() as pool:
        yield pool


@pytest.fixture(scope="session")
def local_predictions(tmp_path_factory, background):
    """A future of what the test profile predicts with no container and no scheduler."""
    folder = tmp_path_factory.mktemp("local")
    return background.submit(lambda: run_test_profile(folder, "test").predictions)
