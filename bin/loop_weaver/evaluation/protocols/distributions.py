"""Each feature's distribution in loops and in other pairs."""

import numpy as np
import pandas as pd
from scipy.stats import mannwhitneyu

from loop_weaver.evaluation.drawing import drawn
from loop_weaver.evaluation.figures import box
from loop_weaver.evaluation.study import Study, Tables, both_classes
from loop_weaver.models.examples import at_most


def distributions(study: Study, name: str) -> Tables:
    candidates, seed = study.labelled(name), study.settings.seed
    examples = both_classes(at_most(drawn(candidates, seed), 10 * study.rows, seed))
    features = pd.DataFrame(examples.features, columns=candidates.feature_names, dtype=float)
    records = []
    for feature, values in _as_in_lollipop(features).items():
        loops, others = values[examples.is_loop].dropna(), values[~examples.is_loop].dropna()
        if len(loops) and len(others):
            test = mannwhitneyu(loops, others)
            verdict = {"auroc": test.statistic / len(loops) / len(others), "p_value": test.pvalue}
            for group, own in (("loops", loops), ("other pairs", others)):
                place = {"feature": feature, "group": group, "pairs": len(own)}
                records.append(place | box(own.to_numpy()) | verdict)
    yield "distributions", pd.DataFrame(records)


def _as_in_lollipop(features: pd.DataFrame) -> pd.DataFrame:
    """Add the anchors' relative fluctuation, and leave out the expression of silent spans."""
    for assay in ("CTCF", "RAD21"):
        if f"{assay}_std" in features:
            features[f"{assay}_fluctuation"] = features[f"{assay}_std"] / features[f"{assay}_avg"]
    return features.replace({"expression": {0.0: np.nan}})
