import pytest
from deployment.runs import run_test_profile


@pytest.fixture(scope="session")
def local_predictions(tmp_path_factory):
    """What the test profile predicts with no container and no scheduler."""
    predictions = run_test_profile(tmp_path_factory.mktemp("local"), "test").predictions
    assert "beta/weaver.scores.bedpe.gz" in predictions
    return predictions
