"""Performance without CTCF and cohesin (Lollipop), and without distance (3DEpiLoop)."""

import re

import numpy as np
import pandas as pd

from loop_weaver.evaluation.drawing import drawn, split, with_columns
from loop_weaver.evaluation.figures import judge
from loop_weaver.evaluation.study import Study, Tables

# The features that each model goes without, by their names.
LEFT_OUT = {
    "CTCF and cohesin": re.compile(r"(?<![^\W_])(CTCF|RAD21|SMC3|SA1)(?![^\W_])"),
    "distance": re.compile(r"^(length|distance)$"),
}


def ablation(study: Study, name: str) -> Tables:
    candidates, seed = study.labelled(name), study.settings.seed
    training, tested = split(drawn(candidates, seed), seed)
    names = candidates.feature_names
    choices = {"nothing": np.arange(len(names))}
    for what, pattern in LEFT_OUT.items():
        kept = np.flatnonzero([not pattern.search(feature) for feature in names])
        if 0 < len(kept) < len(names):
            choices[what] = kept
    records = []
    for what, kept in choices.items():
        scorer = study.fit(with_columns(training, kept), 2 * study.rows)
        judged = judge(tested.is_loop, scorer.logit(tested.features[:, kept]))
        records.append({"left_out": what, "features": len(kept)} | judged)
    yield "ablation", pd.DataFrame(records)
