"""3DEpiLoop's profiles: peak heights at the anchors of calls, other pairs and each type of loop."""

import numpy as np
import pandas as pd

from loop_weaver.anchors.segments import heights_on
from loop_weaver.core.skipping import CannotRun
from loop_weaver.core.tables import anchors
from loop_weaver.evaluation.drawing import some_rows
from loop_weaver.evaluation.figures import box
from loop_weaver.evaluation.study import Study, Tables

MOST_PAIRS = 10_000


def anchor_signals(study: Study, name: str) -> Tables:
    sample, prediction, seed = study.samples[name], study.predictions[name], study.settings.seed
    rows = some_rows(len(prediction.pairs), MOST_PAIRS, seed)
    uncalled = prediction.scores(np.setdiff1d(rows, prediction.loops["pair"]))
    measured = sample.loops[sample.loops["passed"]].groupby("assay")
    groups = {"calls": prediction.loops, "other pairs": uncalled}
    groups |= {f"measured {assay} loops": loops for assay, loops in measured}
    records = []
    for group, spans in groups.items():
        if spans.empty:
            continue
        ends = pd.concat(anchors(spans.iloc[some_rows(len(spans), MOST_PAIRS, seed)]))
        for assay, peaks in sample.peaks.items():
            heights = heights_on(ends, peaks).reshape(2, -1).sum(axis=0)
            place = {"assay": assay, "group": group, "pairs": len(heights)}
            records.append(place | box(heights) | {"share_with_a_peak": (heights > 0).mean()})
    yield "anchor_signals", pd.DataFrame(records)
    if len(measured) < 2:
        raise CannotRun("Comparing types of loops needs loops rows of two assays or more.")
