"""Scoring with scikit-learn's classifiers, which are stored as plain arrays in NumPy's npz format.

Trees are listed one after the other, each in depth-first order, so a node's left child follows it.
"""

from collections.abc import Sequence

import numpy as np
from scipy.special import logit
from sklearn.tree._tree import NODE_DTYPE, Tree

from loop_weaver.core.errors import InputError
from loop_weaver.models.arrays import pack, unpack

_SUREST = 1e-4
_KERNEL_ROWS = 512
_DAMAGED = "this model's trees are damaged. Train it again."


def finite(features: np.ndarray) -> np.ndarray:
    """The features as these learners see them: float32, and 0 where one is missing."""
    return np.nan_to_num(np.asarray(features, np.float32))


def pack_trees(trees: Sequence[Tree], values: Sequence[np.ndarray], start: float = 0) -> bytes:
    """Trees whose score is `start` plus the `values` of the leaves that a row reaches."""
    feature = np.concatenate([tree.feature for tree in trees])
    exact = np.concatenate([tree.threshold for tree in trees])
    right = np.concatenate([tree.children_right - np.arange(tree.node_count) for tree in trees])
    value, split = np.concatenate(values), feature >= 0
    # Features are float32, so rounding a threshold down sends every row the same way.
    threshold = exact.astype(np.float32)
    threshold = np.where(threshold > exact, np.nextafter(threshold, np.float32(-np.inf)), threshold)
    return pack(
        width=trees[0].n_features,
        start=start,
        nodes=[tree.node_count for tree in trees],
        feature=feature.astype(np.int16),
        threshold=threshold[split],
        to_right=right[split].astype(np.int32),
        leaf_value=value[~split].astype(np.float32),
        split_value=value[split].astype(np.float16),
    )


class TreeSum:
    """Trees whose leaves add up to log-odds. scikit-learn's compiled code walks them."""

    def __init__(self, data: bytes) -> None:
        stored = unpack(data)
        self.width, self.start = int(stored["width"]), float(stored["start"])
        split = stored["feature"] >= 0
        nodes, values = np.zeros(len(split), NODE_DTYPE), np.zeros(len(split))
        nodes["feature"], nodes["threshold"][split] = stored["feature"], stored["threshold"]
        nodes["right_child"][split] = stored["to_right"]
        values[split], values[~split] = stored["split_value"], stored["leaf_value"]
        cuts = np.cumsum(stored["nodes"])[:-1]
        self.trees = [self._tree(part) for part in np.split(nodes, cuts)]
        self.values = np.split(values, cuts)

    def _tree(self, nodes: np.ndarray) -> Tree:
        count, split = len(nodes), nodes["feature"] >= 0
        here = np.arange(count)
        right = here + nodes["right_child"]
        # The compiled code checks no bounds.
        sound = (right > here + 1) & (right < count) & (nodes["feature"] < self.width)
        if not count or not sound[split].all():
            raise InputError(_DAMAGED)
        nodes["left_child"], nodes["right_child"] = np.where(split, [here + 1, right], -1)
        tree = Tree(self.width, np.ones(1, np.intp), 1)
        state = {"max_depth": 0, "node_count": count, "values": np.zeros((count, 1, 1))}
        tree.__setstate__(state | {"nodes": nodes})
        return tree

    def leaves(self, features: np.ndarray) -> list[np.ndarray]:
        if features.shape[1] != self.width:
            raise InputError(_DAMAGED)
        features = finite(features)
        return [tree.apply(features) for tree in self.trees]

    def logit(self, features: np.ndarray) -> np.ndarray:
        total = np.full(len(features), self.start)
        for values, leaves in zip(self.values, self.leaves(features), strict=True):
            total += values[leaves]
        return total


class Forest(TreeSum):
    """Trees whose leaves hold probabilities, of which the mean counts."""

    def logit(self, features: np.ndarray) -> np.ndarray:
        return logit(np.clip(super().logit(features) / len(self.trees), _SUREST, 1 - _SUREST))

    def contributions(self, features: np.ndarray) -> np.ndarray:
        """Per row and feature, how far the splits on that feature moved the row's probability."""
        moved = np.zeros(features.shape)
        for tree, values, leaves in zip(
            self.trees, self.values, self.leaves(features), strict=True
        ):
            split = np.flatnonzero(tree.feature >= 0)
            parent = np.zeros(tree.node_count, np.intp)
            parent[tree.children_left[split]] = parent[tree.children_right[split]] = split
            rows, nodes = np.flatnonzero(leaves), leaves[leaves > 0]
            while len(rows):
                above = parent[nodes]
                moved[rows, tree.feature[above]] += values[nodes] - values[above]
                rows, nodes = rows[above > 0], above[above > 0]
        return moved / len(self.trees)


def squash(features: np.ndarray) -> np.ndarray:
    """Pull in the long tails of signals and distances."""
    return np.arcsinh(finite(features), dtype=np.float64)


class _Standardised:
    def __init__(self, data: bytes) -> None:
        self.stored = unpack(data)

    def inputs(self, features: np.ndarray) -> np.ndarray:
        return (squash(features) - self.stored["mean"]) / self.stored["scale"]


class Network(_Standardised):
    """One hidden layer of rectified units."""

    def logit(self, features: np.ndarray) -> np.ndarray:
        hidden = self.inputs(features) @ self.stored["hidden"] + self.stored["hidden_bias"]
        return np.maximum(hidden, 0) @ self.stored["output"] + self.stored["output_bias"]


class Kernel(_Standardised):
    """A weighted sum of Gaussian kernels around support vectors."""

    def logit(self, features: np.ndarray) -> np.ndarray:
        vectors, gamma = self.stored["vectors"].astype(np.float64), self.stored["gamma"]
        lengths = (vectors**2).sum(axis=1)
        scores = []
        for rows in np.array_split(self.inputs(features), 1 + len(features) // _KERNEL_ROWS):
            apart = (rows**2).sum(axis=1)[:, None] + lengths - 2 * rows @ vectors.T
            scores.append(np.exp(-gamma * apart) @ self.stored["weights"])
        return np.concatenate(scores) + self.stored["bias"]
