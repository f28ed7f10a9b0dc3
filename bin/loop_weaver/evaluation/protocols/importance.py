"""Lollipop's feature importance: mean decrease in impurity, and the correlations that blur it."""

import numpy as np
import pandas as pd
from scipy.cluster.hierarchy import leaves_list, linkage

from loop_weaver.evaluation.drawing import drawn, rewired
from loop_weaver.evaluation.study import Study, Tables, both_classes
from loop_weaver.models.classifiers import grow_forest
from loop_weaver.models.examples import Examples, at_most


def importance(study: Study, name: str) -> Tables:
    candidates, seed = study.labelled(name), study.settings.seed
    names = candidates.feature_names
    examples = at_most(drawn(candidates, seed), study.more_rows, seed)
    yield "correlations", _correlations(pd.DataFrame(examples.features, columns=names))
    parts = []
    for negatives, one in (("random", examples), ("wiring", rewired(candidates, seed))):
        found = impurity_importance(study, one, 2 * study.rows)
        part = pd.DataFrame({"negatives": negatives, "feature": names, "importance": found})
        parts.append(part.sort_values("importance", ascending=False, kind="stable"))
    yield "importance", pd.concat(parts)


def impurity_importance(study: Study, examples: Examples, rows: int) -> np.ndarray:
    """From Lollipop's forest, whichever learner the method has."""
    seed, threads = study.settings.seed, study.settings.threads
    examples = both_classes(at_most(examples, rows, seed))
    return grow_forest(examples, seed, threads, published=True).feature_importances_


def _correlations(features: pd.DataFrame) -> pd.DataFrame:
    """Spearman's correlation of the features that vary, in the order of an average-linkage tree."""
    features = features.fillna(0).loc[:, features.nunique() > 1]
    matrix = np.atleast_2d(np.corrcoef(features.rank().to_numpy(), rowvar=False))
    apart = 1 - matrix[np.triu_indices(len(matrix), 1)]
    order = leaves_list(linkage(apart, "average")) if len(apart) else [0]
    names = features.columns[order]
    cells = pd.MultiIndex.from_product([names, names], names=["feature", "partner"])
    return pd.DataFrame({"spearman": matrix[np.ix_(order, order)].ravel()}, cells).reset_index()
