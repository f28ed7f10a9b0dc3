"""The classifiers, behind one interface."""

from dataclasses import dataclass
from functools import cached_property
from pkgutil import resolve_name
from typing import Protocol, runtime_checkable

import numpy as np

from loop_weaver.core.errors import InputError
from loop_weaver.models.examples import Examples

# Each names a function `(Examples, seed, threads) -> Estimator`.
LEARNERS = {
    "lightgbm": "boosting:fit",
    "forest": "classifiers:forest",
    "lollipop_forest": "classifiers:lollipop_forest",
    "adaboost": "classifiers:adaboost",
    "neural_network": "classifiers:neural_network",
    "svm": "classifiers:svm",
    "gradient_boosting": "classifiers:gradient_boosting",
}
REFINERS = {"lightgbm_refiner": "boosting:refine"}
# Each names a function `(bytes) -> Scorer`. These keys and their bytes are part of the model file.
KINDS = {
    "lightgbm": "boosting:Trees",
    "forest": "scorers:Forest",
    "tree_sum": "scorers:TreeSum",
    "network": "scorers:Network",
    "kernel": "scorers:Kernel",
}


class Scorer(Protocol):
    def logit(self, features: np.ndarray) -> np.ndarray:
        """Log-odds of each row, computed on one core. May be called from several threads."""


@runtime_checkable
class Explaining(Protocol):
    def contributions(self, features: np.ndarray) -> np.ndarray:
        """Per row and feature, how far that feature raised the row's score."""


@dataclass(frozen=True)
class Estimator:
    """A fitted classifier, as the bytes that are stored. They are never a pickle."""

    kind: str
    data: bytes
    network: bytes | None = None
    """Weaver's network, whose log-odds are averaged with the classifier's."""

    @cached_property
    def scorer(self) -> Scorer:
        return resolve_name(f"{__package__}.{KINDS[self.kind]}")(self.data)


def check_learner(name: str) -> None:
    if name not in LEARNERS:
        raise InputError(f"there is no learner '{name}'. Use one of {', '.join(LEARNERS)}.")


def fit(learner: str, examples: Examples, seed: int, threads: int) -> Estimator:
    return resolve_name(f"{__package__}.{(LEARNERS | REFINERS)[learner]}")(examples, seed, threads)
