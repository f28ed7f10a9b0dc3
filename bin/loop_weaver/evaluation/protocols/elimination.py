"""Lollipop's recursive feature elimination, in steps that halve the number of features."""

import numpy as np
import pandas as pd

from loop_weaver.evaluation.drawing import drawn, random_folds, with_columns
from loop_weaver.evaluation.figures import areas, with_intervals
from loop_weaver.evaluation.protocols.importance import impurity_importance
from loop_weaver.evaluation.study import Study, Tables
from loop_weaver.models.examples import at_most

RUNS = 5
SIZES = (32, 16, 8, 4, 2, 1)


def elimination(study: Study, name: str) -> Tables:
    """Features are chosen on one sixth of the pairs. Each run tests on another sixth."""
    candidates, seed = study.labelled(name), study.settings.seed
    examples = at_most(drawn(candidates, seed), (RUNS + 1) * study.rows, seed)
    folds = random_folds(examples.is_loop, RUNS + 1, seed)
    names = np.array(candidates.feature_names)
    kept, records = np.arange(len(names)), []
    for size in (len(names), *(size for size in SIZES if size < len(names))):
        if size < len(kept):
            choosing = with_columns(examples[folds == RUNS], kept)
            found = impurity_importance(study, choosing, study.rows)
            kept = kept[np.argsort(-found, kind="stable")[:size]]
        reduced = with_columns(examples, np.sort(kept))
        for run in range(RUNS):
            scorer, tested = (
                study.fit(reduced[folds != run], study.rows, run),
                reduced[folds == run],
            )
            judged = areas(tested.is_loop, scorer.logit(tested.features))
            records.append({"features": size, "kept": ", ".join(names[kept])} | judged)
    runs = pd.DataFrame(records)
    yield "elimination", with_intervals(runs, ["features", "kept"], ["auroc", "aupr"], RUNS)
