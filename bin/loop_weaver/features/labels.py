"""Which candidate pairs are loops, and which of the others a model is trained on."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from loop_weaver.core.matching import is_hit
from loop_weaver.core.sample import Sample
from loop_weaver.core.settings import Settings
from loop_weaver.features.pairs import Pairs

LOOP, NO_LOOP, UNKNOWN = 1, 0, -1

Negatives = Callable[[Pairs, int, np.ndarray], np.ndarray]
"""Given pairs, the number of loops among them and which are `NO_LOOP`: each one's draw chance."""


def by_hits(spans: pd.DataFrame, sample: Sample, settings: Settings) -> np.ndarray:
    """`LOOP` for each pair that hits a true loop, else `NO_LOOP`."""
    return is_hit(spans, sample.true_loops(settings)).astype(np.int8)


def per_loop(count: float) -> Negatives:
    """Draw `count` negatives for each loop, all with the same chance."""

    def chances(pairs: Pairs, loops: int, negative: np.ndarray) -> np.ndarray:
        return np.full(len(negative), min(1.0, count * loops / max(negative.sum(), 1)))

    return chances


def draw(chances: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Pick each item with its chance, and as many in all as the chances add up to."""
    order = rng.permutation(len(chances))
    passed = np.floor(np.cumsum(chances[order], dtype=np.float64) + rng.random())
    picked = np.zeros(len(chances), bool)
    picked[order] = np.diff(passed, prepend=0) > 0
    return picked


def hard(count: float, log_prior: Callable[[Pairs], np.ndarray]) -> Negatives:
    """Draw about `count` negatives for each loop, and the likelier ones more often."""

    def chances(pairs: Pairs, loops: int, negative: np.ndarray) -> np.ndarray:
        appeal = np.exp(0.6 * log_prior(pairs))
        return (appeal * count * loops / max(appeal[negative].sum(), 1e-9)).clip(0.004, 1)

    return chances
