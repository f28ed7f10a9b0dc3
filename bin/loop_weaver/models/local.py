"""Fitting one model per chromosome or domain, on top of the genome-wide one."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from loop_weaver.core.intervals import merge
from loop_weaver.core.progress import progress
from loop_weaver.core.settings import Settings
from loop_weaver.features.labels import LOOP
from loop_weaver.methods.candidates import Candidates
from loop_weaver.models import folds, learners
from loop_weaver.models.examples import draw_examples
from loop_weaver.models.model import Local, Model, Region
from loop_weaver.models.network_scoring import one_thread_each
from loop_weaver.models.scoring import RegionIndex, genome_logits
from loop_weaver.models.training import FEWEST_LOOPS


def local_regions(model: Model, data: Sequence[Candidates]) -> dict[str, Region]:
    """The scope's regions on the training chromosomes, by name, whether or not they get a model."""
    if model.card.scope == "chromosome":
        return {region.chrom: region for region in folds.whole_chroms(model.card.chroms)}
    domains = merge(pd.concat([one.domains for one in data], ignore_index=True))
    regions = [Region(*row) for row in domains.itertuples(index=False)]
    return {"{}:{}-{}".format(*one): one for one in regions if one.chrom in model.card.chroms}


def train_locals(
    model: Model, data: Sequence[Candidates], settings: Settings, batch: int = 0, batches: int = 1
) -> Model:
    """Every `batches`-th of the regions that have enough loops, as a model of local parts only."""
    data = sorted(data, key=lambda candidates: candidates.sample)
    indexes = [RegionIndex(one) for one in data]
    regions = local_regions(model, data)
    dense = []
    for name, region in regions.items():
        rows = [index.rows(region) for index in indexes]
        loops = sum((one.labels[at] == LOOP).sum() for one, at in zip(data, rows, strict=True))
        if loops >= FEWEST_LOOPS:
            dense.append((name, region, rows))
    own = dense[batch::batches]
    with one_thread_each(), ThreadPoolExecutor(settings.threads) as pool:
        done = pool.map(partial(_fit_local, model=model, data=data, seed=settings.seed), own)
        fitted = [local for local in progress(done, "Training local models", len(own)) if local]
    card = replace(model.card, provenance=model.card.provenance | {"regions": len(regions)})
    return Model(card, None, locals=fitted)


def _fit_local(
    place: tuple[str, Region, list[np.ndarray]],
    model: Model,
    data: Sequence[Candidates],
    seed: int,
) -> Local | None:
    name, region, rows = place
    refiner = data[0].method.refiner
    examples = draw_examples(data, rows, seed)
    fold = np.zeros(len(examples.row), np.int8)
    for source, candidates in enumerate(data):
        own = examples.source == source
        fold[own] = folds.pair_folds(candidates, examples.row[own])
        if refiner:
            examples.base[own] = genome_logits(model, candidates, examples.row[own])
    held = range(folds.PAIR_FOLDS if model.card.scores_own_chroms else 0)
    parts = [examples, *(examples[fold != k] for k in held)]
    if not all(part.has_both_classes for part in parts):
        return None
    learner = refiner or model.card.learner
    whole, *others = (learners.fit(learner, part, seed, 1) for part in parts)
    return Local(name, region, whole, others)
