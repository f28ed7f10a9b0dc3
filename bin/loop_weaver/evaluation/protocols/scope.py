"""The model of each chromosome or domain, tested on the pairs of every other."""

import numpy as np
import pandas as pd

from loop_weaver.core.skipping import CannotRun
from loop_weaver.evaluation.drawing import drawn
from loop_weaver.evaluation.figures import areas
from loop_weaver.evaluation.study import Study, Tables
from loop_weaver.features.labels import LOOP
from loop_weaver.methods.candidates import Candidates
from loop_weaver.models.examples import at_most
from loop_weaver.models.folds import pair_folds
from loop_weaver.models.model import Local, Model
from loop_weaver.models.scoring import RegionIndex, genome_logits

MOST_REGIONS = 40
GENOME = "genome"


def scope(study: Study) -> Tables:
    model = max(study.models, key=lambda one: len(one.card.assays))
    if not model.locals:
        raise CannotRun("No chromosome or domain has enough loops for a model of its own.")
    trained = (model.card.assays, model.card.samples)
    data = [one for one in study.features if one.assays == trained[0] and one.sample in trained[1]]
    parts = [_table(study, model, one) for one in sorted(data, key=lambda one: one.sample)]
    yield "scope", pd.concat(parts)


def _table(study: Study, model: Model, candidates: Candidates) -> pd.DataFrame:
    """Among the regions with the most loops. The genome model is a further row."""
    index, seed = RegionIndex(candidates), study.settings.seed
    loops = np.array(
        [(candidates.labels[index.rows(one.region)] == LOOP).sum() for one in model.locals]
    )
    chosen = [model.locals[k] for k in np.sort(np.argsort(-loops, kind="stable")[:MOST_REGIONS])]
    records = []
    for tested in chosen:
        examples = at_most(drawn(candidates, seed, index.rows(tested.region)), study.rows, seed)
        genome = genome_logits(model, candidates, examples.row)
        base = genome * (candidates.method.refiner is not None)
        # Without held-out folds, the genome model and the region's own have seen these pairs.
        logits = {GENOME: genome} if model.folds else {}
        for local in chosen:
            if local is not tested:
                logits[local.name] = base + local.estimator.scorer.logit(examples.features)
            elif local.folds:
                folds = pair_folds(candidates, examples.row)
                logits[local.name] = base + _held_out(local, examples.features, folds)
        place = {"sample": candidates.sample, "tested_on": tested.name}
        counts = {"loops": examples.is_loop.sum(), "pairs": len(examples.row)}
        records += [
            place | {"trained_on": name} | counts | areas(examples.is_loop, own)
            for name, own in logits.items()
        ]
    return pd.DataFrame(records)


def _held_out(local: Local, features: np.ndarray, folds: np.ndarray) -> np.ndarray:
    every = np.array([estimator.scorer.logit(features) for estimator in local.folds])
    return every[folds, np.arange(len(folds))]
