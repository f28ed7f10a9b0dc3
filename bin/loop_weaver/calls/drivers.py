"""The features that most raised each call's score."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np

from loop_weaver.methods.candidates import Candidates
from loop_weaver.models.learners import Explaining
from loop_weaver.models.model import Model
from loop_weaver.models.scoring import genome_parts

SHOWN = 3
_AT_ONCE = 4_096


def drivers(model: Model, candidates: Candidates, rows: np.ndarray, threads: int) -> np.ndarray:
    """Per pair, a comma list of feature names; `.` where the learner cannot tell."""
    names = np.array([f"{name}," for name in candidates.feature_names], np.dtypes.StringDType())

    def name(scorer: Explaining, at: np.ndarray) -> None:
        raised = scorer.contributions(candidates.matrix(rows[at]))
        best = np.argsort(-raised, axis=1, kind="stable")[:, :SHOWN]
        listed = np.where(np.take_along_axis(raised, best, axis=1) > 0, names[best], "")
        found[at] = np.strings.rstrip(listed.sum(axis=1), ",")

    found = np.full(len(rows), "", object)
    with ThreadPoolExecutor(threads) as pool:
        for estimator, chosen in genome_parts(model, candidates, rows):
            if isinstance(estimator.scorer, Explaining):
                chunks = np.array_split(np.flatnonzero(chosen), 1 + chosen.sum() // _AT_ONCE)
                list(pool.map(partial(name, estimator.scorer), chunks))
    return np.where(found == "", ".", found)
