"""The opening: a few sentences and figures per sample."""

from collections.abc import Iterator

import pandas as pd

from loop_weaver.report.results import Results
from loop_weaver.report.section import Cards, Chapter, Section, Table
from loop_weaver.report.sections._sentences import how_many, how_sure, what_was_wrong

SENTENCES = """A loop is a pair of sites on one chromosome that touch in the nucleus. Each sample's
loops are in the results folder, as predictions/SAMPLE/METHOD.loops.bedpe."""
FIGURES = """Precision is the share of predicted loops that match a measured one, and recall the
share of measured loops that were predicted. Average precision judges the whole ranking, from 0 to
a perfect 1. Experiments miss real loops too, so precision errs on the low side. A dash means that
there was nothing to test against."""
MEASURES = ["precision", "recall", "average_precision"]
FEW_SAMPLES = 4


def sections(results: Results) -> Iterator[Section]:
    overviews = {one["sample"]: one for one in results.records("evaluation/*/summary.json")}
    calls, ledger = (results.table(f"evaluation/*/{name}.tsv") for name in ("calls", "ledger"))
    accuracy = pd.DataFrame(columns=["sample", "method", *MEASURES])
    figures = calls[["sample", "method", "loops"]].rename(columns={"loops": "predicted_loops"})
    if results.has("evaluation/*/accuracy.tsv"):
        accuracy = results.table("evaluation/*/accuracy.tsv")
        figures = figures.merge(accuracy[["sample", "method", *MEASURES]], how="left")

    cards = {
        first["sample"]: [
            how_many(overviews[first["sample"]], first),
            how_sure(first["sample"], first["method"], overviews, accuracy),
            *what_was_wrong(
                overviews[first["sample"]], ledger[ledger["sample"] == first["sample"]]
            ),
        ]
        for _, first in calls.drop_duplicates("sample").iterrows()
    }
    yield Section(Chapter.SUMMARY, 20, "Sample by sample", SENTENCES, Cards(cards))
    if len(figures) > 1:
        formats = {"precision": "{:.0%}", "recall": "{:.0%}", "average_precision": "{:.2f}"}
        order = 30 if len(cards) <= FEW_SAMPLES else 10
        text = FIGURES if len(accuracy) else "The number of predictions by each method."
        yield Section(Chapter.SUMMARY, order, "At a glance", text, Table(figures, formats))
