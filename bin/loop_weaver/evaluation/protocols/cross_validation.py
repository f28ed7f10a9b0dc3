"""Lollipop's test within a cell type: ten random folds, five times over."""

import pandas as pd

from loop_weaver.evaluation.drawing import drawn, random_folds
from loop_weaver.evaluation.figures import baseline_calls, curves, judge, rates, with_intervals
from loop_weaver.evaluation.study import Study, Tables
from loop_weaver.features.lollipop import CONVERGENT, motif_pattern
from loop_weaver.models.examples import at_most

FOLDS, REPEATS = 10, 5
MEASURES = ("auroc", "aupr", "precision", "recall", "specificity")


def cross_validation(study: Study, name: str) -> Tables:
    candidates, seed = study.labelled(name), study.settings.seed
    examples = at_most(drawn(candidates, seed), FOLDS * study.rows, seed)
    convergent = motif_pattern(candidates.view(examples.row)) == CONVERGENT
    kinds = {"all": convergent | ~convergent, "convergent": convergent, "other": ~convergent}
    baselines = baseline_calls(candidates.spans(examples.row), study.samples[name], study.settings)
    records, lines = [], []
    for repeat in range(REPEATS):
        folds = random_folds(examples.is_loop, FOLDS, seed + repeat)
        for fold in range(FOLDS):
            held = folds == fold
            scorer = study.fit(examples[~held], study.rows, repeat * FOLDS + fold)
            is_loop, logits = examples.is_loop[held], scorer.logit(examples.features[held])
            lines.append(curves(is_loop, logits))
            for kind, chosen in kinds.items():
                own = chosen[held]
                judged = {study.method: judge(is_loop[own], logits[own])} | {
                    other: rates(is_loop[own], calls[held][own])
                    for other, calls in baselines.items()
                }
                place = {"repeat": repeat + 1, "fold": fold + 1, "loops": kind}
                records += [place | {"predictor": who} | found for who, found in judged.items()]
    runs = pd.DataFrame(records)
    summary = with_intervals(runs, ["predictor", "loops"], MEASURES, FOLDS)
    trained_on = min(study.rows, int((~held).sum()))
    yield "cv", summary.assign(training_pairs=trained_on, tested_pairs=len(examples.row))
    yield "cv_curves", with_intervals(pd.concat(lines), ["curve", "x"], ["y"], FOLDS)
    yield "cv_folds", runs
