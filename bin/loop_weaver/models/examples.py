"""The rows that a classifier is fitted to: every loop, and a draw of the other pairs."""

from collections.abc import Sequence
from dataclasses import dataclass, fields

import numpy as np

from loop_weaver.features.labels import LOOP, NO_LOOP, Negatives, draw
from loop_weaver.methods.candidates import Candidates


@dataclass(frozen=True)
class Examples:
    """Arrays with one entry per drawn pair."""

    features: np.ndarray
    is_loop: np.ndarray
    chance: np.ndarray
    """That of being drawn, were the pair a negative."""
    base: np.ndarray
    """Log-odds already known, which a refining model adds to."""
    source: np.ndarray
    """Which of the candidate sets the pair is from."""
    row: np.ndarray
    """Its row there."""

    def __getitem__(self, chosen: np.ndarray) -> "Examples":
        return Examples(*(getattr(self, field.name)[chosen] for field in fields(self)))

    @property
    def weight(self) -> np.ndarray:
        """How many candidate pairs each example stands for."""
        return np.where(self.is_loop, 1.0, 1 / self.chance)

    @property
    def has_both_classes(self) -> bool:
        return bool(self.is_loop.any() and not self.is_loop.all())


def draw_examples(
    data: Sequence[Candidates],
    rows: Sequence[np.ndarray],
    seed: int,
    negatives: Negatives | None = None,
) -> Examples:
    """Draw from the given `rows` of each candidate set, by default as its method does."""
    rng = np.random.default_rng(seed)
    parts = []
    for source, (candidates, among) in enumerate(zip(data, rows, strict=True)):
        is_loop, negative = candidates.labels[among] == LOOP, candidates.labels[among] == NO_LOOP
        chances = negatives or candidates.method.negatives
        chance = chances(candidates.view(among), int(is_loop.sum()), negative)
        kept = is_loop | draw(chance * negative, rng)
        zeros = np.zeros(kept.sum())
        features = candidates.matrix(among[kept])
        origin = np.full(len(zeros), source)
        parts.append((features, is_loop[kept], chance[kept], zeros, origin, among[kept]))
    return Examples(*(np.concatenate(arrays) for arrays in zip(*parts, strict=True)))


def at_most(examples: Examples, rows: int, seed: int) -> Examples:
    """A random `rows` of the examples, with loops in the same share but at least one of a class."""
    if len(examples.row) <= rows:
        return examples
    order = np.random.default_rng(seed).permutation(len(examples.row))
    order = order[np.argsort(examples.is_loop[order], kind="stable")]
    return examples[np.sort(order[np.linspace(0, len(order) - 1, rows).astype(int)])]
