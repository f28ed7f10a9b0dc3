"""scikit-learn's classifiers. `grow_*` fit one, and the learners turn it into stored arrays."""

import warnings

import numpy as np
from scipy.special import logit
from sklearn.ensemble import AdaBoostClassifier, GradientBoostingClassifier, RandomForestClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier
from threadpoolctl import threadpool_limits

from loop_weaver.models.arrays import pack
from loop_weaver.models.examples import Examples, at_most
from loop_weaver.models.learners import Estimator
from loop_weaver.models.scorers import finite, pack_trees, squash

TREES = 100
TREE_ROWS = 100_000
"""The most rows in one tree's bootstrap sample. It bounds a forest's time and size."""
SVM_ROWS = 5_000
"""The most rows of an SVM, whose time grows with their square."""


def grow_forest(
    examples: Examples, seed: int, threads: int, published: bool = False
) -> RandomForestClassifier:
    """A forest with at least five rows to a leaf, or as `published` for Lollipop."""
    rows, width = examples.features.shape
    lollipop = {"max_depth": 36, "max_features": min(18, width), "class_weight": "balanced"}
    forest = RandomForestClassifier(
        n_estimators=TREES,
        max_samples=TREE_ROWS if rows > TREE_ROWS else None,
        random_state=seed,
        n_jobs=threads if rows > 1_000 else 1,
        **(lollipop if published else {"min_samples_leaf": 5}),
    )
    return forest.fit(finite(examples.features), examples.is_loop)


def _stored_forest(forest: RandomForestClassifier) -> Estimator:
    trees = [one.tree_ for one in forest.estimators_]
    return Estimator("forest", pack_trees(trees, [tree.value[:, 0, 1] for tree in trees]))


def forest(examples: Examples, seed: int, threads: int) -> Estimator:
    return _stored_forest(grow_forest(examples, seed, threads))


def lollipop_forest(examples: Examples, seed: int, threads: int) -> Estimator:
    return _stored_forest(grow_forest(examples, seed, threads, published=True))


def grow_adaboost(examples: Examples, seed: int) -> AdaBoostClassifier:
    tree = DecisionTreeClassifier(max_depth=4, max_features="sqrt")
    boosted = AdaBoostClassifier(tree, n_estimators=150, learning_rate=0.5, random_state=seed)
    return boosted.fit(finite(examples.features), examples.is_loop)


def adaboost(examples: Examples, seed: int, threads: int) -> Estimator:
    boosted = grow_adaboost(examples, seed)
    trees = [one.tree_ for one in boosted.estimators_]
    shares = boosted.estimator_weights_ / boosted.estimator_weights_.sum()
    votes = [
        share * np.where(tree.value[:, 0].argmax(axis=1), 2, -2)
        for tree, share in zip(trees, shares, strict=False)
    ]
    return Estimator("tree_sum", pack_trees(trees, votes))


def grow_gradient_boosting(examples: Examples, seed: int) -> GradientBoostingClassifier:
    boosted = GradientBoostingClassifier(
        n_estimators=150, max_depth=5, subsample=0.5, max_features="sqrt", random_state=seed
    )
    return boosted.fit(finite(examples.features), examples.is_loop)


def gradient_boosting(examples: Examples, seed: int, threads: int) -> Estimator:
    boosted = grow_gradient_boosting(examples, seed)
    trees = [one.tree_ for one in boosted.estimators_[:, 0]]
    steps = [boosted.learning_rate * tree.value[:, 0, 0] for tree in trees]
    return Estimator("tree_sum", pack_trees(trees, steps, logit(examples.is_loop.mean())))


def _standardised(examples: Examples) -> tuple[np.ndarray, dict[str, np.ndarray]]:
    scaler = StandardScaler()
    inputs = scaler.fit_transform(squash(examples.features))
    return inputs, {"mean": scaler.mean_, "scale": scaler.scale_}


def grow_network(inputs: np.ndarray, is_loop: np.ndarray, seed: int) -> MLPClassifier:
    """Trained for a fixed number of passes: about a million rows in all, and 10 to 200 passes."""
    passes = int(np.clip(1_000_000 // len(inputs), 10, 200))
    network = MLPClassifier((32,), alpha=0.1, max_iter=passes, random_state=seed)
    with (
        warnings.catch_warnings(action="ignore", category=ConvergenceWarning),
        threadpool_limits(1),
    ):
        return network.fit(inputs, is_loop)


def neural_network(examples: Examples, seed: int, threads: int) -> Estimator:
    inputs, scaling = _standardised(examples)
    network = grow_network(inputs, examples.is_loop, seed)
    (hidden, output), (hidden_bias, output_bias) = network.coefs_, network.intercepts_
    layers = {"hidden": hidden, "hidden_bias": hidden_bias, "output": output[:, 0]}
    return Estimator("network", pack(**scaling, **layers, output_bias=output_bias[0]))


def svm(examples: Examples, seed: int, threads: int) -> Estimator:
    """A Gaussian-kernel SVM, whose margins a logistic fit turns into log-odds."""
    examples = at_most(examples, SVM_ROWS, seed)
    inputs, scaling = _standardised(examples)
    machine = SVC(gamma=1 / inputs.shape[1]).fit(inputs, examples.is_loop)
    margins = machine.decision_function(inputs)
    line = LogisticRegression().fit(margins[:, None], examples.is_loop)
    slope, intercept = line.coef_[0, 0], line.intercept_[0]
    arrays = {
        "vectors": machine.support_vectors_.astype(np.float32),
        "gamma": machine.gamma,
        "weights": slope * machine.dual_coef_[0],
        "bias": slope * machine.intercept_[0] + intercept,
    }
    return Estimator("kernel", pack(**scaling, **arrays))
