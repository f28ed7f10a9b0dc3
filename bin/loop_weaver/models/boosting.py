"""Boosted trees, through LightGBM."""

from functools import cached_property
from typing import Any

import lightgbm
import numpy as np
from scipy import sparse

from loop_weaver.models.examples import Examples
from loop_weaver.models.learners import Estimator

_REPEATABLE = {"objective": "binary", "deterministic": True, "force_col_wise": True, "verbose": -1}
_ROWS_PER_THREAD = 100_000  # with fewer, threads spend their time waiting for each other
_LOCAL = {
    "num_iterations": 15,
    "learning_rate": 0.05,
    "num_leaves": 4,
    "min_data_in_leaf": 10,
    "feature_fraction": 0.3,
    "lambda_l2": 10,
    "max_bin": 15,
}


# A pair whose log-odds pass 6.5 either way is settled, and skips the remaining trees.
_SETTLED: dict[str, Any] = {
    "pred_early_stop": True,
    "pred_early_stop_freq": 5,
    "pred_early_stop_margin": 13,
}


def _boost(
    examples: Examples, choices: dict[str, Any], seed: int, threads: int, prior: float = 0
) -> Estimator:
    # Starting from the odds that the draw itself adds leaves the trees to learn the true ones.
    start = prior + examples.base - np.log(examples.chance)
    data = lightgbm.Dataset(examples.features, examples.is_loop, init_score=start)
    threads = min(threads, 1 + len(start) // _ROWS_PER_THREAD)
    booster = lightgbm.train(_REPEATABLE | choices | {"seed": seed, "num_threads": threads}, data)
    for leaf in range(booster.dump_model(num_iteration=1)["tree_info"][0]["num_leaves"]):
        booster.set_leaf_output(0, leaf, booster.get_leaf_output(0, leaf) + prior)
    trees, _, _ = booster.model_to_string().partition("feature_importances:")
    return Estimator("lightgbm", trees.encode())


def fit(examples: Examples, seed: int, threads: int) -> Estimator:
    """More loops pay for more and larger trees."""
    loops = int(examples.is_loop.sum())
    rounds = int(np.clip(loops // 15, 60, 300))
    choices = {
        "num_iterations": rounds,
        "learning_rate": float(np.clip(0.15 * loops**0.5, 7, 16.5)) / rounds,
        "num_leaves": int(np.clip(loops // 250, 10, 40)),
        "min_data_in_leaf": int(np.clip(loops // 30, 5, 80)),
        "feature_fraction": float(np.clip(15 / examples.features.shape[1], 0.12, 1)),
        "lambda_l2": float(np.clip(loops / 50, 1, 30)),
        "max_bin": 63,
        "bin_construct_sample_cnt": 20_000,
    }
    prior = np.log(loops / examples.weight[~examples.is_loop].sum())
    return _boost(examples, choices, seed, threads, float(prior))


def refine(examples: Examples, seed: int, threads: int) -> Estimator:
    """A few small trees that correct `examples.base`."""
    return _boost(examples, _LOCAL, seed, threads)


class Trees:
    def __init__(self, text: bytes) -> None:
        self.booster = lightgbm.Booster(model_str=text.decode())

    def logit(self, features: np.ndarray) -> np.ndarray:
        return np.asarray(self.booster.predict(features, raw_score=True, num_threads=1, **_SETTLED))

    def contributions(self, features: np.ndarray) -> np.ndarray:
        """Per row and feature, how far the splits on that feature moved the row's log-odds."""
        leaves = self.booster.predict(features, pred_leaf=True, num_threads=1)
        first_leaf, moves = self._moves
        rows, trees = np.shape(leaves)
        taken = (np.ones(rows * trees), np.ravel(leaves + first_leaf), np.arange(rows + 1) * trees)
        return (sparse.csr_array(taken, (rows, moves.shape[0])) @ moves).toarray()

    @cached_property
    def _moves(self) -> tuple[np.ndarray, sparse.csr_array]:
        """Each tree's first row in a leaves-by-features matrix of the moves on the way there."""
        paths: list[sparse.csr_array] = []
        for tree in self.booster.dump_model()["tree_info"]:
            moves = np.zeros((tree["num_leaves"], self.booster.num_feature()))
            if paths:  # the first tree's leaves also hold the odds of any pair
                _walk(tree["tree_structure"], np.zeros(moves.shape[1]), moves)
            paths.append(sparse.csr_array(moves))
        first_leaf = np.cumsum([0] + [moves.shape[0] for moves in paths[:-1]])
        return first_leaf, sparse.vstack(paths, format="csr")


def _walk(node: dict[str, Any], so_far: np.ndarray, moves: np.ndarray) -> None:
    if "split_feature" not in node:
        moves[node.get("leaf_index", 0)] = so_far
        return
    for child in (node["left_child"], node["right_child"]):
        onward = so_far.copy()
        value = child.get("internal_value", child.get("leaf_value"))
        onward[node["split_feature"]] += value - node["internal_value"]
        _walk(child, onward, moves)
