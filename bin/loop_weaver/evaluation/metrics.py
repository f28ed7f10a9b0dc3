"""Precision and recall of ranked predictions, with every true loop in the denominator.

Predictions are walked best first. One that hits only loops already found is passed over, so
reporting a loop twice neither helps nor hurts. Tied scores come in a fixed shuffled order.
"""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
import pandas as pd

from loop_weaver.calls.prediction import Prediction
from loop_weaver.core.intervals import Indices
from loop_weaver.core.matching import hits
from loop_weaver.core.sample import Sample
from loop_weaver.core.settings import Settings
from loop_weaver.core.tables import has_length


@dataclass(frozen=True)
class Curve:
    """Both arrays have an entry for each prediction that finds a new loop."""

    precision: np.ndarray
    recall: np.ndarray
    counted: int
    """The predictions that were not passed over."""

    @property
    def average_precision(self) -> float:
        return float(self.precision @ np.diff(self.recall, prepend=0))

    @property
    def overall(self) -> tuple[float, float]:
        """Precision and recall of the whole list. An empty list has no precision."""
        return len(self.recall) / self.counted if self.counted else np.nan, self.recall_at(0)

    def recall_at(self, precision: float) -> float:
        return float(self.recall[self.precision >= precision].max(initial=0))

    def points(self, most: int = 200) -> pd.DataFrame:
        """`recall` and `precision` at evenly spaced finds, for drawing."""
        count = len(self.recall)
        shown = np.linspace(count - 1, 0, min(most, count), endpoint=False).round()[::-1]
        table = pd.DataFrame({"recall": self.recall, "precision": self.precision})
        return table.iloc[shown.astype(int)].reset_index(drop=True)


def walk(score: np.ndarray, found: Indices, true_loops: int) -> Curve:
    """The curve of predictions, given which of them hit which true loops."""
    hitting, which = np.unique(found[0], return_inverse=True)
    places, first = _places(score, hitting), np.full(true_loops, len(score))
    np.minimum.at(first, found[1], places[which])
    finds, new = np.unique(first[first < len(score)], return_counts=True)
    repeats = np.setdiff1d(np.sort(places), finds, assume_unique=True)
    walked = finds + 1 - np.searchsorted(repeats, finds)
    precision = np.arange(1, len(finds) + 1) / walked
    return Curve(precision, np.cumsum(new) / true_loops, len(score) - len(repeats))


def _places(score: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """How many predictions come before each of `rows`. Only those tied with them are ranked."""
    tied = np.flatnonzero(pd.Series(score, copy=False).isin(score[rows]))
    shuffled = np.random.RandomState(0).permutation(len(tied))
    ranked = shuffled[np.argsort(-score[tied[shuffled]], kind="stable")]
    keys = -score[tied[ranked]]
    better = np.searchsorted(np.sort(-score), keys)
    places = np.empty_like(tied)
    places[ranked] = better + np.arange(len(keys)) - np.searchsorted(keys, keys)
    return places[np.searchsorted(tied, rows)]


def rank(spans: pd.DataFrame, score: np.ndarray, truth: pd.DataFrame) -> Curve:
    """Both tables must already be cut to the same chromosomes and lengths: see `in_scope`."""
    return walk(score, hits(spans, truth), len(truth))


def in_scope(spans: pd.DataFrame, chroms: Collection[str], settings: Settings) -> pd.DataFrame:
    """The rows that lie on `chroms` and have a candidate's length."""
    fits = has_length(spans, settings.min_length, settings.max_length)
    return spans[fits & spans["chrom"].isin(chroms)].reset_index(drop=True)


def held_out_truth(sample: Sample, prediction: Prediction, settings: Settings) -> pd.DataFrame:
    """The true loops on which it is fair to judge a prediction.

    Judge on their chromosomes alone: one without any loop was not measured.
    """
    return in_scope(sample.true_loops(settings), prediction.held_out, settings)
