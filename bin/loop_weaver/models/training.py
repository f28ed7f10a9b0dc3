"""Fitting the genome-wide model, for any method."""

from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from scipy.special import expit

from loop_weaver import __version__
from loop_weaver.core.errors import InputError
from loop_weaver.core.progress import progress
from loop_weaver.core.settings import Settings, Training
from loop_weaver.methods.candidates import Candidates
from loop_weaver.models import folds, learners
from loop_weaver.models.calibration import UNCHANGED, best_threshold, calibrate, calibrated
from loop_weaver.models.examples import Examples, draw_examples
from loop_weaver.models.model import Card, Fold, Model, Region
from loop_weaver.models.resolution import remembered

FEWEST_LOOPS = 20


def train_model(
    data: Sequence[Candidates], settings: Settings, training: Training, own_scores: bool = True
) -> Model:
    """Fit one method to the labelled candidates of samples that share a panel of assays.

    With `own_scores`, also fit the folds that score these samples' training chromosomes.
    """
    data = sorted(data, key=lambda candidates: candidates.sample)
    first, method = data[0], data[0].method
    learner = training.learner or method.learner
    learners.check_learner(learner)
    resolution = remembered(data)
    loops = _training_loops(data, training)
    regions = folds.whole_chroms(list(loops))
    rows = [np.flatnonzero(folds.sites_in(one, regions)[one.left]) for one in data]
    examples = draw_examples(data, rows, settings.seed)

    # Training samples need small folds for their own scores. For calibration, halves will do.
    own_scores = own_scores and training.train_chroms is None
    held = []
    if own_scores or method.calibrated:
        held = folds.genome_folds(data, loops, folds.GENOME_FOLDS if own_scores else 2)
    ends = [_ends_in(examples, data, regions) for regions in held]
    subsets = [np.ones(len(examples.row), bool), *(~(left | right) for left, right in ends)]
    estimator, *others = _fit_each(learner, examples, subsets, settings)

    calibration, threshold = UNCHANGED, 0.5
    if method.calibrated:
        logits = np.full(len(examples.row), np.nan)
        for other, (starts_there, _) in zip(others, ends, strict=True):
            logits[starts_there] = other.scorer.logit(examples.features[starts_there])
        seen = ~np.isnan(logits)
        truth = examples.is_loop[seen], examples.weight[seen]
        calibration = calibrate(logits[seen], *truth)
        threshold = best_threshold(expit(calibrated(logits[seen], calibration)), *truth)
    card = Card(
        method=first.method_name,
        target=first.target,
        assays=first.assays,
        features=first.feature_names,
        windows=dict(method.windows),
        normalisation=method.normalisation,
        lengths=first.lengths,
        learner=learner,
        calibration=calibration,
        threshold=threshold,
        scope=training.scope,
        samples={one.sample: one.fingerprint for one in data},
        chroms=list(loops),
        scores_own_chroms=own_scores,
        provenance={
            "version": __version__,
            "seed": settings.seed,
            "min_pets": settings.min_pets,
            "max_fdr": settings.max_fdr,
            "positives": int(examples.is_loop.sum()),
            "negatives": int((~examples.is_loop).sum()),
            **resolution,
        },
    )
    return Model(card, estimator, list(map(Fold, held, others)) if own_scores else [])


def _training_loops(data: Sequence[Candidates], training: Training) -> Counter[str]:
    """The chromosomes to train on, with their numbers of loops."""
    everywhere = folds.loops_per_chrom(data)
    chroms = folds.choose_chroms(training.train_chroms, list(everywhere))
    loops = +Counter({chrom: everywhere[chrom] for chrom in chroms})
    if loops.total() < FEWEST_LOOPS:
        is_map = data[0].target == "hic_map"
        remedy = "Raise hic_resolution" if is_map else "Loosen min_pets or max_fdr"
        raise InputError(
            f"only {loops.total()} candidate pairs of {', '.join(one.sample for one in data)} on "
            f"the training chromosomes are true loops, and training needs {FEWEST_LOOPS}. "
            f"{remedy}, train on more chromosomes, or name a model to use."
        )
    return loops


def _ends_in(examples: Examples, data: Sequence[Candidates], regions: list[Region]) -> np.ndarray:
    """Whether each example's left anchor, and its right one, lies in `regions`."""
    inside = np.zeros((2, len(examples.row)), bool)
    for source, candidates in enumerate(data):
        own, there = examples.source == source, folds.sites_in(candidates, regions)
        rows = examples.row[own]
        inside[:, own] = there[candidates.left[rows]], there[candidates.right[rows]]
    return inside


def _fit_each(
    learner: str, examples: Examples, subsets: list[np.ndarray], settings: Settings
) -> list[learners.Estimator]:
    """Fit to each subset. Whole fits side by side use cores better than threads within one."""
    if any(len(np.unique(examples.is_loop[subset])) < 2 for subset in subsets):
        raise InputError(
            "the training pairs outside a held-out fold are all loops or all none. "
            "Give loops from more of the genome."
        )
    at_once = min(settings.threads, len(subsets))

    def fit(subset: np.ndarray) -> learners.Estimator:
        return learners.fit(learner, examples[subset], settings.seed, settings.threads // at_once)

    with ThreadPoolExecutor(at_once) as pool:
        return list(progress(pool.map(fit, subsets), "Training", len(subsets)))
