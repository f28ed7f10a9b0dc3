"""The sets of labelled pairs on which the papers train and test."""

from dataclasses import replace

import numpy as np

from loop_weaver.features.labels import LOOP, per_loop
from loop_weaver.methods.candidates import Candidates
from loop_weaver.models.examples import Examples, draw_examples

NEGATIVES, WIRING_NEGATIVES = 5, 3
TESTED = 0.2


def drawn(candidates: Candidates, seed: int, rows: np.ndarray | None = None) -> Examples:
    """Every loop among `rows`, by default all pairs, and five negatives for each."""
    rows = np.arange(len(candidates.pairs)) if rows is None else rows
    return draw_examples([candidates], [rows], seed, per_loop(NEGATIVES))


def used_anchors(candidates: Candidates) -> np.ndarray:
    """Per site, whether it anchors a loop."""
    loops = candidates.labels == LOOP
    ends = np.concatenate([candidates.left[loops], candidates.right[loops]])
    return np.bincount(ends, minlength=len(candidates.sites)) > 0


def rewired(candidates: Candidates, seed: int) -> Examples:
    """Every loop, and for each three negatives that join two anchors of loops."""
    used = used_anchors(candidates)
    rows = np.flatnonzero(used[candidates.left] & used[candidates.right])
    return draw_examples([candidates], [rows], seed, per_loop(WIRING_NEGATIVES))


def within_domains(candidates: Candidates, seed: int) -> Examples:
    """`drawn` from the pairs within a domain, as in 3DEpiLoop; from all if there are no domains."""
    domain = candidates.sites["domain"].to_numpy()
    left, right = domain[candidates.left], domain[candidates.right]
    inside = (left == right) & ((left >= 0) | candidates.domains.empty)
    return drawn(candidates, seed, np.flatnonzero(inside))


def at_ratio(is_loop: np.ndarray, negatives: int, seed: int) -> np.ndarray:
    """The rows of the loops, and of at most so many `negatives` for each."""
    others = np.random.default_rng(seed).permutation(np.flatnonzero(~is_loop))
    return np.sort(np.append(np.flatnonzero(is_loop), others[: negatives * is_loop.sum()]))


def balanced(examples: Examples, seed: int) -> Examples:
    return examples[at_ratio(examples.is_loop, 1, seed)]


def random_folds(is_loop: np.ndarray, folds: int, seed: int) -> np.ndarray:
    """A fold for each example, such that every fold has the same share of loops."""
    order = np.random.default_rng(seed).permutation(len(is_loop))
    return np.argsort(order[np.argsort(is_loop[order], kind="stable")]) % folds


def split(examples: Examples, seed: int) -> tuple[Examples, Examples]:
    """A random 80% to train on, and the other 20%."""
    tested = random_folds(examples.is_loop, round(1 / TESTED), seed) == 0
    return examples[~tested], examples[tested]


def with_columns(examples: Examples, columns: np.ndarray) -> Examples:
    return replace(examples, features=np.ascontiguousarray(examples.features[:, columns]))


def some_rows(count: int, most: int, seed: int) -> np.ndarray:
    """At most `most` of `count` row numbers, at random and in order."""
    return np.sort(np.random.default_rng(seed).choice(count, min(most, count), replace=False))
