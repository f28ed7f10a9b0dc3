"""Lollipop's classes of calls: significant, with evidence or unsupported in the experiment."""

import pandas as pd

from loop_weaver.calls.annotate import ORIENTATIONS, SUPPORT
from loop_weaver.core.skipping import CannotRun
from loop_weaver.evaluation.study import Study, Tables

CUTS = (0.5, 0.6, 0.7, 0.8, 0.9)


def support(study: Study, name: str) -> Tables:
    study.need_loops(name)
    prediction = study.predictions[name]
    calls, threshold = prediction.loops.dropna(subset="support"), prediction.threshold
    if calls.empty:
        raise CannotRun("No loop was called on a chromosome that has measured loops.")
    classes = pd.MultiIndex.from_product([SUPPORT, ORIENTATIONS], names=["support", "orientation"])
    counts = {
        cut: calls[calls["probability"] >= cut]
        .value_counts(classes.names)
        .reindex(classes, fill_value=0)
        for cut in (threshold, *(cut for cut in CUTS if cut > threshold))
    }
    yield "support", pd.concat(counts, names=["cut"]).reset_index(name="calls")
    if study.samples[name].evidence(study.settings)["passed"].all():
        raise CannotRun(
            'The class "with evidence" is empty because every row of the loop files passed the '
            "filters. It needs a file that still has the weak pairs, such as those with one PET."
        )
