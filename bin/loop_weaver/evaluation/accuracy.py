"""One sample's held-out accuracy: our methods, other tools and baselines, by the same rule."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from loop_weaver.calls.prediction import Prediction
from loop_weaver.core.matching import hits
from loop_weaver.core.sample import Sample
from loop_weaver.core.settings import Settings
from loop_weaver.core.skipping import CannotRun
from loop_weaver.core.targets import TARGETS
from loop_weaver.evaluation.baselines import baseline_curves
from loop_weaver.evaluation.metrics import Curve, in_scope, rank, walk
from loop_weaver.evaluation.motif_pairing import naive_loops, oti_loops

METHOD, OTHER_TOOL, BASELINE = "method", "other tool", "baseline"
TABLES = ("accuracy", "curves", "calibration")
CALIBRATION_BINS = 10
MOTIF_PAIRINGS = {"naive motif pairing": naive_loops, "Oti motif pairing": oti_loops}


@dataclass(frozen=True)
class Entry:
    """One predictor's results. It has a ranking, a list of calls, or both."""

    name: str
    kind: str
    ranking: Curve | None = None
    calls: Curve | None = None
    calibration: pd.DataFrame | None = None

    def figures(self) -> dict[str, float]:
        figures: dict[str, float] = {}
        if self.ranking:
            figures |= {
                "average_precision": self.ranking.average_precision,
                "recall_at_precision_0.5": self.ranking.recall_at(0.5),
                "recall_at_precision_0.8": self.ranking.recall_at(0.8),
                "recall_ceiling": self.ranking.recall_at(0),
            }
        if self.calls:
            precision, recall = self.calls.overall
            figures |= {"calls": self.calls.counted, "precision": precision, "recall": recall}
        return figures

    def points(self) -> pd.DataFrame:
        """The ranking's curve, or else the one point of the calls."""
        if self.ranking:
            return self.ranking.points()
        return pd.DataFrame([self.figures()])[["recall", "precision"]]


def accuracy_tables(
    sample: Sample,
    predictions: Sequence[Prediction],
    others: Mapping[str, pd.DataFrame],
    settings: Settings,
) -> dict[str, pd.DataFrame]:
    """The `TABLES`. `others` are other tools' `SPANS` with a `score`."""
    truth = sample.true_loops(settings)
    if truth.empty:
        raise CannotRun("There are no measured loops to judge the predictions against.")
    fair = {chrom for prediction in predictions for chrom in prediction.held_out}
    truth = in_scope(truth, fair, settings)
    if truth.empty:
        raise CannotRun("The model was trained on every chromosome that has measured loops.")
    entries = [
        *(judge_method(one, truth, settings) for one in predictions if one.held_out),
        *(_judge_list(name, OTHER_TOOL, one, truth, settings) for name, one in others.items()),
        *_baselines(sample, truth, settings),
    ]
    scope = {"true_loops": len(truth), "chromosomes": ",".join(truth["chrom"].unique())}
    tables: dict[str, list[pd.DataFrame]] = {name: [] for name in TABLES}
    for entry in entries:
        parts = [pd.DataFrame([entry.figures() | scope]), entry.points(), entry.calibration]
        for name, part in zip(tables, parts, strict=True):
            if part is not None:
                whose = {"sample": sample.name, "method": entry.name, "kind": entry.kind}
                tables[name].append(pd.DataFrame(whose, index=part.index).join(part))
    return {name: pd.concat(parts, ignore_index=True) for name, parts in tables.items()}


def judge_method(prediction: Prediction, truth: pd.DataFrame, settings: Settings) -> Entry:
    """Judge scores and calls on those chromosomes of `truth` that were held out."""
    chroms = set(truth["chrom"]) & set(prediction.held_out)
    scores = in_scope(prediction.scores(), chroms, settings)
    calls = in_scope(prediction.loops, chroms, settings)
    probability, found = scores["probability"].to_numpy(), hits(scores, truth)
    return Entry(
        prediction.method,
        METHOD,
        ranking=walk(probability, found, len(truth)),
        calls=rank(calls, calls["probability"].to_numpy(), truth),
        calibration=calibration(probability, np.unique(found[0])),
    )


def calibration(probability: np.ndarray, hitting: np.ndarray) -> pd.DataFrame:
    """Per tenth of the probability scale, the share of its pairs that are among rows `hitting`."""
    bins = np.minimum((probability * CALIBRATION_BINS).astype(int), CALIBRATION_BINS - 1)
    pairs = np.bincount(bins, minlength=CALIBRATION_BINS)
    used = np.flatnonzero(pairs)
    return pd.DataFrame(
        {
            "pairs": pairs[used],
            "mean_probability": np.bincount(bins, probability)[used] / pairs[used],
            "share_true": np.bincount(bins[hitting], minlength=len(pairs))[used] / pairs[used],
        }
    )


def _judge_list(
    name: str, kind: str, spans: pd.DataFrame, truth: pd.DataFrame, settings: Settings
) -> Entry:
    """A list whose scores are all the same is a set of calls, and no ranking."""
    ranked = spans["score"].nunique() > 1
    spans = in_scope(spans, set(truth["chrom"]), settings)
    curve = rank(spans, spans["score"].to_numpy(), truth)
    return Entry(name, kind, ranking=curve) if ranked else Entry(name, kind, calls=curve)


def _baselines(sample: Sample, truth: pd.DataFrame, settings: Settings) -> Iterator[Entry]:
    for name, curve in baseline_curves(sample, truth, settings).items():
        yield Entry(name, BASELINE, ranking=curve)
    if TARGETS[settings.target].protein == "CTCF":
        for name, pairing in MOTIF_PAIRINGS.items():
            yield _judge_list(name, BASELINE, pairing(sample).assign(score=1.0), truth, settings)
