import json
import zipfile
from dataclasses import replace
from pathlib import Path

import pandas as pd
import pytest

from loop_weaver import api
from loop_weaver.calls.predicting import predict_loops
from loop_weaver.core.errors import InputError
from loop_weaver.core.matching import is_hit
from loop_weaver.core.settings import Settings, Training
from loop_weaver.methods.candidates import find_candidates
from loop_weaver.models.model_file import load_models, read_cards, save_models
from loop_weaver.models.planning import BUILT_IN, model_path, plan_jobs

STORED = sorted(Path(__file__).parent.glob("format_*/*.model"))


@pytest.fixture(scope="module")
def model(cells):
    return api.train(cells[:1], training=Training(scope="tad"), assays=["CTCF"])


def test_a_model_comes_back_whole_and_is_written_the_same_twice(model, tmp_path):
    model = replace(model, locals=sorted(model.locals, key=lambda local: local.region))
    for name in "ab":
        save_models([model], tmp_path / name)
    assert model.folds and model.locals
    assert load_models([tmp_path / "a"]) == [model]
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()


@pytest.mark.parametrize("path", STORED, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_a_stored_model_still_gives_the_scores_that_it_gave(cells, path):
    """These files stand for users' models. Never write them again: migrate on reading."""
    beta = cells[1]
    scores = api.predict(beta, api.load_model(path, beta), Settings(max_length=200_000)).scores()
    expected = pd.read_csv(path.with_suffix(".tsv"), sep="\t")
    found = expected.drop(columns="probability").merge(scores.astype({"chrom": "str"}))
    assert found["probability"].tolist() == pytest.approx(expected["probability"], abs=0.02)


def test_an_old_model_keeps_its_edition_when_saved_again_and_in_the_pipeline(cells, tmp_path):
    """The pipeline makes today's candidates before it opens the model."""
    settings, beta = Settings(target="hic_loops", max_length=200_000), cells[1]
    old = api.load_model(Path(__file__).parent / "format_1/weaver_hic_loops.model", beta)
    api.save_model(old, tmp_path / "again")
    todays = find_candidates(beta, "weaver", settings, old.card.assays)
    found = predict_loops(beta, todays, api.load_model(tmp_path / "again", beta), settings)
    assert len(found.sites) < len(todays.sites)
    assert found.pairs.equals(api.predict(beta, old, settings).pairs)


def test_a_newer_or_damaged_file_is_refused_with_the_cause(model, tmp_path):
    save_models([model], tmp_path / "whole")
    (tmp_path / "cut").write_bytes((tmp_path / "whole").read_bytes()[:-40])
    with zipfile.ZipFile(tmp_path / "newer", "w") as file:
        file.writestr("index.json", json.dumps({"version": 3}))
    with pytest.raises(InputError, match="not a whole Loop Weaver model"):
        load_models([tmp_path / "cut"])
    with pytest.raises(InputError, match=r"format version 3.*Upgrade"):
        read_cards(tmp_path / "newer")


def test_each_sample_is_trained_for_on_the_assays_that_it_shares():
    assays = {"a": ["CTCF", "DNase", "RAD21"], "b": ["CTCF", "SMC3"], "c": ["CTCF"]}
    jobs = plan_jobs(assays, ["a"], ["weaver"], "ctcf")
    assert [(job.assays, job.train_on, job.scores) for job in jobs] == [
        (["CTCF", "DNase", "RAD21"], ["a"], ["a"]),
        (["CTCF"], ["a"], ["b", "c"]),
    ]


def test_without_loops_each_sample_gets_the_widest_built_in_model_that_fits():
    assays = {"a": ["CTCF", "DNase", "RAD21"], "b": ["CTCF", "H3K27ac"]}
    jobs = plan_jobs(assays, [], ["weaver"], "ctcf")
    assert [(job.assays, job.scores) for job in jobs] == [
        (["CTCF", "RAD21"], ["a"]),
        (["CTCF"], ["b"]),
    ]


def test_a_model_that_does_not_fit_says_why(model, tmp_path):
    path = tmp_path / "wide.model"
    save_models([replace(model, card=replace(model.card, assays=["CTCF", "SMC3"]))], path)
    for method, target, cause in [
        ("weaver", "ctcf", "sample s lacks SMC3"),
        ("weaver", "hic_loops", "predicts the target ctcf"),
        ("lollipop", "ctcf", "this is a weaver model"),
    ]:
        with pytest.raises(InputError, match=cause):
            plan_jobs({"s": ["CTCF"]}, [], [method], target, path)
    with pytest.raises(InputError, match="ctcf, hic_loops, rnapii"):
        model_path("ctfc")


@pytest.mark.parametrize("name", ["ctcf", "hic_loops", "rnapii"])
def test_a_built_in_model_finds_simulated_loops(cells, name):
    settings = Settings(target=name)
    prediction = api.predict(cells[0], api.load_model(name, cells[0]), settings)
    best = prediction.scores().nlargest(200, "probability")
    truth = cells[0].true_loops(settings)
    assert is_hit(best, truth).mean() > 8 * is_hit(prediction.scores(), truth).mean()
    tested = [figures["sample"] for figures in prediction.elsewhere]
    assert tested.count("K562") == 1


def test_built_in_models_are_small_and_carry_their_cards():
    paths = list(BUILT_IN.glob("*.model"))
    assert sum(path.stat().st_size for path in paths) < 15e6
    cards = [card for path in paths for card in read_cards(path)]
    assert len(cards) > 9
    assert all({"data", "figures"} <= set(card.provenance) for card in cards)
