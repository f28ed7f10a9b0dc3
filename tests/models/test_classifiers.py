"""Each stored learner against scikit-learn's own predictions."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from scipy.special import expit
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from loop_weaver.core.errors import InputError
from loop_weaver.models import classifiers
from loop_weaver.models.arrays import pack, unpack
from loop_weaver.models.examples import Examples, at_most
from loop_weaver.models.learners import Estimator, fit

NAMES = ["forest", "lollipop_forest", "adaboost", "gradient_boosting", "neural_network", "svm"]


def made(rows, seed, width=20):
    rng = np.random.default_rng(seed)
    features = rng.lognormal(size=(rows, width)).astype(np.float32)
    is_loop = np.log(features[:, 0] / features[:, 1]) + rng.normal(size=rows) / 2 > 0.5
    zeros = np.zeros(rows)
    return Examples(features, is_loop, zeros + 1, zeros, zeros.astype(int), np.arange(rows))


TRAIN, TEST = made(200, 1), made(300, 2)
SCALER = StandardScaler().fit(np.arcsinh(TRAIN.features.astype(float)))


def scaled(examples):
    return SCALER.transform(np.arcsinh(examples.features.astype(float)))


def own_probability(name):
    if name == "neural_network":
        network = classifiers.grow_network(scaled(TRAIN), TRAIN.is_loop, 3)
        return network.predict_proba(scaled(TEST))[:, 1]
    grow = {
        "forest": lambda: classifiers.grow_forest(TRAIN, 3, 1),
        "lollipop_forest": lambda: classifiers.grow_forest(TRAIN, 3, 1, published=True),
        "adaboost": lambda: classifiers.grow_adaboost(TRAIN, 3),
        "gradient_boosting": lambda: classifiers.grow_gradient_boosting(TRAIN, 3),
    }
    return grow[name]().predict_proba(TEST.features)[:, 1]


@pytest.fixture(scope="module")
def fitted():
    return {name: fit(name, TRAIN, 3, 1) for name in NAMES}


@pytest.mark.parametrize("name", NAMES[:-1])
def test_stored_learners_give_scikit_learns_probabilities(fitted, name):
    ours = expit(fitted[name].scorer.logit(TEST.features))
    np.testing.assert_allclose(ours, own_probability(name), atol=1.01e-4)


def test_the_stored_svm_is_a_rising_line_of_scikit_learns_margins(fitted):
    margins = SVC(gamma=1 / 20).fit(scaled(TRAIN), TRAIN.is_loop).decision_function(scaled(TEST))
    ours = fitted["svm"].scorer.logit(TEST.features)
    line = np.polyfit(margins, ours, 1)
    assert line[0] > 0
    np.testing.assert_allclose(ours, np.polyval(line, margins), atol=1e-4)


@pytest.mark.parametrize("name", NAMES)
def test_learners_learn_and_score_alike_from_several_threads(fitted, name):
    scorer = fitted[name].scorer
    alone = scorer.logit(TEST.features)
    assert ((alone > 0) == TEST.is_loop).mean() > 1 - TEST.is_loop.mean() + 0.08
    assert len(scorer.logit(TEST.features[:0])) == 0
    with ThreadPoolExecutor(4) as pool:
        assert all(
            np.array_equal(one, alone) for one in pool.map(scorer.logit, [TEST.features] * 4)
        )


def test_lollipops_forest_is_the_published_one():
    forest = classifiers.grow_forest(TRAIN, 1, 1, published=True)
    chosen = len(forest.estimators_), forest.max_depth, forest.max_features, forest.class_weight
    assert chosen == (100, 36, 18, "balanced")


def test_a_forest_is_the_same_bytes_on_any_number_of_threads():
    examples = made(1_001, 4, width=2)
    assert fit("forest", examples, 1, 1).data == fit("forest", examples, 1, 2).data


def test_rows_next_to_a_threshold_go_the_same_way_as_in_scikit_learn():
    low = np.nextafter(np.float32(1000), np.float32(2000))
    values = np.repeat([low, np.nextafter(low, np.float32(2000))], 100)
    examples = Examples(values[:, None], values > low, *[np.ones(200)] * 4)
    logits = fit("forest", examples, 1, 1).scorer.logit(examples.features)
    assert np.array_equal(logits > 0, examples.is_loop)


def test_contributions_add_up_to_the_probability_and_name_the_causes(fitted):
    scorer = fitted["lollipop_forest"].scorer
    moved = scorer.contributions(TEST.features)
    assert np.ptp(expit(scorer.logit(TEST.features)) - moved.sum(axis=1)) < 1e-3
    assert set(np.argsort(-np.abs(moved).mean(axis=0))[:2]) == {0, 1}


@pytest.mark.parametrize(
    ("array", "value"), [("to_right", 10**6), ("to_right", 0), ("feature", 99)]
)
def test_damaged_trees_are_refused(fitted, array, value):
    stored = unpack(fitted["forest"].data)
    stored[array][0] = value
    with pytest.raises(InputError, match="damaged"):
        Estimator("forest", pack(**stored)).scorer.logit(TEST.features)


def test_a_subsample_keeps_the_share_of_loops():
    part = at_most(TEST, 50, 1)
    assert len(set(part.row)) == 50
    assert part.is_loop.mean() == pytest.approx(TEST.is_loop.mean(), abs=0.03)
