"""The features that most raised each call's score."""

import numpy as np

from loop_weaver.methods.candidates import CHUNK, Candidates
from loop_weaver.models.model import Model
from loop_weaver.models.scoring import genome_parts

SHOWN = 3


def drivers(model: Model, candidates: Candidates, rows: np.ndarray, threads: int) -> np.ndarray:
    """Per pair, a comma list of feature names; `.` where the learner cannot tell."""
    names = np.array([f"{name}," for name in candidates.feature_names], np.dtypes.StringDType())
    found = np.full(len(rows), ".", names.dtype)
    for estimator, chosen in genome_parts(model, candidates, rows):
        if (explain := getattr(estimator.scorer, "contributions", None)) is None:
            continue
        for at in np.array_split(np.flatnonzero(chosen), 1 + chosen.sum() // CHUNK):
            raised = explain(candidates.matrix(rows[at]), threads)
            best = np.argsort(-raised, axis=1, kind="stable")[:, :SHOWN]
            listed = np.where(np.take_along_axis(raised, best, axis=1) > 0, names[best], "")
            found[at] = np.strings.rstrip(listed.sum(axis=1), ",")
    return np.where(found == "", ".", found).astype(object)
