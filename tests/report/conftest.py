from dataclasses import replace

import pytest

from loop_weaver import api
from loop_weaver.core import store
from loop_weaver.core.settings import Settings, Training
from loop_weaver.steps.evaluate import evaluate

SETTINGS = Settings(threads=1)


@pytest.fixture(scope="package")
def alpha(cells):
    return cells[0]


@pytest.fixture(scope="package")
def prediction(alpha):
    """Of chr2 and chr4, by a model of the other chromosomes."""
    training = Training(train_chroms="odd")
    model = api.train([alpha], "weaver", SETTINGS, training, assays=["CTCF", "RAD21"])
    return api.predict(alpha, model, SETTINGS)


@pytest.fixture
def evaluated(alpha, prediction, tmp_path):
    """Runs `step evaluate` on alpha under some name, with changes to it and to its prediction."""

    def run(name="alpha", sample=None, compare=None, **changes):
        work = tmp_path / "work" / name
        store.save(replace(alpha, name=name, **(sample or {})), work / "sample")
        store.save(replace(prediction, sample=name, **changes), work / "prediction")
        evaluate(
            sample=work / "sample",
            predictions=[work / "prediction"],
            compare=compare,
            outdir=tmp_path / "results",
            settings=SETTINGS,
        )
        return tmp_path / "results"

    return run
