"""Scoring candidate pairs. A training sample's pairs go to the folds that never saw them."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
from scipy.special import expit

from loop_weaver.core.errors import InputError
from loop_weaver.core.progress import progress
from loop_weaver.core.tables import rows_by_chrom
from loop_weaver.methods.candidates import CHUNK, Candidates
from loop_weaver.models.calibration import calibrated
from loop_weaver.models.folds import pair_folds, sites_in
from loop_weaver.models.learners import Estimator
from loop_weaver.models.model import Model, Region
from loop_weaver.models.network_scoring import Network, one_thread_each

_HOPELESS = -6
"""The trees, which cost far more, are not asked where the network's log-odds are lower."""
_TREES = 0.4
"""Their weight in the average."""


class RegionIndex:
    """Finds the pairs that have both anchors in a region."""

    def __init__(self, candidates: Candidates) -> None:
        self.candidates = candidates
        self.by_chrom = rows_by_chrom(candidates.sites)
        self.positions = candidates.sites["position"].to_numpy()

    def rows(self, region: Region) -> np.ndarray:
        if (sites := self.by_chrom.get(region.chrom)) is None:
            return np.empty(0, np.int64)
        bounds = sites[0] + np.searchsorted(self.positions[sites], [region.start, region.end])
        rows = np.arange(*np.searchsorted(self.candidates.left, bounds.astype(np.int32)))
        return rows[self.candidates.right[rows] < bounds[1]]


def was_trained_on(model: Model, candidates: Candidates) -> bool:
    return candidates.fingerprint in model.card.samples.values()


def logits(
    estimator: Estimator, candidates: Candidates, rows: np.ndarray, threads: int = 1
) -> np.ndarray:
    """One estimator's log-odds for some pairs. With a network, they must be sorted."""
    if estimator.network is None:
        return _classified(estimator, candidates, rows, threads)
    scores = Network.from_bytes(estimator.network).logit(candidates, rows, threads)
    hopeful = scores > _HOPELESS
    trees = _classified(estimator, candidates, rows[hopeful], threads)
    scores[hopeful] += _TREES * (trees - scores[hopeful])
    return scores


def _classified(
    estimator: Estimator, candidates: Candidates, rows: np.ndarray, threads: int
) -> np.ndarray:
    scorer = estimator.scorer
    chunks = [rows[at : at + CHUNK] for at in range(0, len(rows), CHUNK)]
    with ThreadPoolExecutor(threads) as pool:
        done = pool.map(lambda chunk: scorer.logit(candidates.matrix(chunk)), chunks)
        shown = progress(done, "Scoring", len(chunks)) if len(chunks) > 1 else done
        return np.concatenate([np.empty(0), *shown])


def genome_parts(
    model: Model, candidates: Candidates, rows: np.ndarray
) -> list[tuple[Estimator, np.ndarray]]:
    """Each genome-wide estimator, with a mask of those of `rows` that it is to score."""
    assert model.estimator is not None
    parts, rest = [], np.ones(len(rows), bool)
    for fold in model.folds if was_trained_on(model, candidates) else []:
        held = sites_in(candidates, fold.regions)[candidates.left[rows]]
        parts.append((fold.estimator, held))
        rest &= ~held
    return [part for part in [*parts, (model.estimator, rest)] if part[1].any()]


def genome_logits(
    model: Model, candidates: Candidates, rows: np.ndarray, threads: int = 1
) -> np.ndarray:
    """Calibrated log-odds from the genome-wide estimator, or its held-out folds."""
    scores = np.empty(len(rows))
    for estimator, chosen in genome_parts(model, candidates, rows):
        scores[chosen] = logits(estimator, candidates, rows[chosen], threads)
    return calibrated(scores, model.card.calibration)


def score_pairs(
    model: Model, candidates: Candidates, rows: np.ndarray, threads: int = 1
) -> tuple[np.ndarray, pd.Categorical]:
    """The probability of each of `rows`, which are sorted, and the name of the model behind it."""
    if candidates.feature_names != model.card.features:
        raise InputError("this model's features are not those of its method. Train it again.")
    refining = candidates.method.refiner is not None
    index, own = RegionIndex(candidates), was_trained_on(model, candidates)
    scores, source = np.zeros(len(rows)), np.zeros(len(rows), np.int32)
    for number, local in enumerate(model.locals, 1):
        inside = index.rows(local.region)
        at = np.searchsorted(rows, inside)
        at = at[(at < len(rows)) & (rows.take(at, mode="clip") == inside)]
        source[at] = number
        estimators = local.folds if own and local.folds else [local.estimator]
        fold = pair_folds(candidates, rows[at]) % len(estimators)
        for k, estimator in enumerate(estimators):
            scores[at[fold == k]] = logits(estimator, candidates, rows[at[fold == k]], threads)
    wide = (source == 0) | refining
    with one_thread_each():
        scores[wide] += genome_logits(model, candidates, rows[wide], threads)
    names = ["genome", *(local.name for local in model.locals)]
    return expit(scores).astype(np.float32), pd.Categorical.from_codes(source, names)
