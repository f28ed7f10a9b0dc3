"""Each cell type's model on every other, and how far such models agree."""

from collections.abc import Iterator

import pandas as pd

from loop_weaver.report.results import Results
from loop_weaver.report.section import Chapter, Section, names
from loop_weaver.report.sections._protocols import SAMPLED, curve_charts, measures

FIGURES = """A model of one cell type is tested on another, on the assays that all share. "Specific
loops" are those that the training cell type lacks. "Anchors" asks whether a site anchors any loop,
by the best score of its pairs. "Wiring" asks which true anchors pair up, with three negatives to
a loop. An AUPR means something only as far as it exceeds "by chance"."""
CURVES = """One line for each test and cell type trained on. Diamonds are the naive and Oti methods,
which need no training. Where the lines of a test lie close together, it matters little which cell
type is used."""
AGREEMENT = """Two cell types' models score the same random pairs of a third. High correlations, and
calls (probability 0.5 or more) that are mostly shared, mean that the predictions come from the
sample's own signals more than from the choice of training data."""
MODELS = {
    "first": "model A",
    "second": "model B",
    "first_calls": "calls of A",
    "second_calls": "calls of B",
}


def sections(results: Results) -> Iterator[Section]:
    table = results.table("evaluation/*.transfer.tsv")
    own = table[table["predictor"] == table["method"]]
    shown = own.assign(by_chance=own["positives"] / (own["positives"] + own["negatives"]))
    shown = shown.rename(columns={"sample": "tested_on", "other": "trained_on"})
    columns = ["method", "test", "trained_on", "tested_on", "auroc", "aupr", "by_chance"]
    chart = measures(pd.concat(one for _, one in shown[columns].groupby(columns[:2], sort=False)))
    yield Section(Chapter.PAPERS, 20, "Across cell types", FIGURES + SAMPLED, chart)

    lines = results.table("evaluation/*.transfer_curves.tsv")
    series = "trained on " + lines["other"] + ": " + lines["test"]
    marks = table.assign(tab=names(table), series=table["predictor"]).drop(own.index)
    for curve, curves in curve_charts(lines.assign(tab=names(lines), series=series), marks):
        yield Section(Chapter.PAPERS, 21, f"Across cell types: {curve} curves", CURVES, curves)

    rows = results.table("evaluation/*.agreement.tsv", ["first", "second"])
    agreement = measures(rows.rename(columns=MODELS))
    yield Section(Chapter.PAPERS, 22, "Agreement between models", AGREEMENT, agreement)
