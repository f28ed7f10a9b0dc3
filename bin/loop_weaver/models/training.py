"""Fitting the genome-wide model, for any method."""

from collections import Counter
from collections.abc import Sequence
from itertools import product

import numpy as np
from scipy.special import expit

from loop_weaver import __version__
from loop_weaver.core.errors import InputError
from loop_weaver.core.matching import best_in_place
from loop_weaver.core.settings import Settings, Training
from loop_weaver.methods.candidates import Candidates
from loop_weaver.models import folds, learners
from loop_weaver.models.as_trained import remembered
from loop_weaver.models.calibration import UNCHANGED, best_threshold, calibrate, calibrated
from loop_weaver.models.examples import draw_examples
from loop_weaver.models.fitting import Material, fit_each
from loop_weaver.models.model import Card, Fold, Model
from loop_weaver.models.network_scoring import one_thread_each
from loop_weaver.models.scoring import logits

FEWEST_LOOPS = 20
NETWORK_LOOPS = 150
"""With fewer, a method's learner goes without the network."""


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
    material = Material(data, rows, examples)

    # Training samples need small folds for their own scores. For calibration, halves will do.
    own_scores = own_scores and training.train_chroms is None
    held = []
    if own_scores or method.calibrated:
        held = folds.genome_folds(data, loops, folds.GENOME_FOLDS if own_scores else 2)
    with_network = bool(method.outlook and not training.learner and loops.total() >= NETWORK_LOOPS)
    calibration, threshold = UNCHANGED, 0.5
    with one_thread_each():
        estimator, *others = fit_each(material, [[], *held], learner, with_network, settings)
        fitted = list(map(Fold, held, others))
        if method.calibrated:
            calibration, threshold = _calibration(material, fitted, settings.threads)
    card = Card(
        method=first.method_name,
        edition=first.edition,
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
    return Model(card, estimator, fitted if own_scores else [])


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


def _calibration(
    material: Material, held: Sequence[Fold], threads: int
) -> tuple[list[float], float]:
    """The line and threshold for calls: from held-out examples that are the best at their place."""
    examples, parts = material.examples, []
    for (source, candidates), fold in product(enumerate(material.data), held):
        own = np.flatnonzero(examples.source == source)
        own = own[folds.sites_in(candidates, fold.regions)[candidates.left[examples.row[own]]]]
        rows = examples.row[own]
        scores = logits(fold.estimator, candidates, rows, threads)
        best = best_in_place(candidates.spans(rows), scores, candidates.method.same_loop)
        parts.append((scores[best], examples.is_loop[own[best]], examples.weight[own[best]]))
    scores, is_loop, weight = map(np.concatenate, zip(*parts, strict=True))
    line = calibrate(scores, is_loop, weight)
    return line, best_threshold(expit(calibrated(scores, line)), is_loop, weight)
