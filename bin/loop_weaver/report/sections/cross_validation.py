"""Lollipop's cross-validation within a cell type."""

from collections.abc import Iterator

import pandas as pd

from loop_weaver.report.results import Results
from loop_weaver.report.section import Chapter, Section, names
from loop_weaver.report.sections._protocols import SAMPLED, curve_charts, intervals, measures

FIGURES = """The protocol of Lollipop: pairs are dealt into ten random folds, and each fold is
scored by a model of the other nine, five times over. ± marks a 95% confidence interval. AUROC is
the chance that a loop outscores another pair, and AUPR the area under the precision-recall curve.
Precision and recall are those of the calls at a probability of 0.5. Random folds share anchors,
which flatters every figure.

The predictor is the method's model, or the naive or the Oti rule on the same pairs. Both rules join
convergent CTCF motifs, so the rows of the other loops show what a model finds that they cannot."""
CURVES = """The mean curve of the 50 folds, with its 95% confidence interval dashed. Diamonds are
the naive and Oti methods: a curve that passes above one does better."""
BOUNDS = {"y_low": "lower bound", "y_high": "upper bound"}


def sections(results: Results) -> Iterator[Section]:
    table = results.table("evaluation/*/*.cv.tsv")
    shown = table[["sample", "method", "predictor", "loops", "training_pairs"]]
    shown = shown.assign(**intervals(table, ["auroc", "aupr", "precision", "recall"]))
    yield Section(Chapter.PAPERS, 10, "Cross-validation", FIGURES + SAMPLED, measures(shown))

    lines = results.table("evaluation/*/*.cv_curves.tsv")
    lines = lines.assign(tab=names(lines), series="mean")
    bounds = [lines.assign(y=lines[column], series=title) for column, title in BOUNDS.items()]
    marks = table.assign(tab=names(table), series=table["predictor"])
    marks = marks[(marks["loops"] == "all") & (marks["predictor"] != marks["method"])]
    for curve, chart in curve_charts(pd.concat([lines, *bounds]), marks, list(BOUNDS.values())):
        yield Section(Chapter.PAPERS, 11, f"Cross-validation: {curve} curves", CURVES, chart)
