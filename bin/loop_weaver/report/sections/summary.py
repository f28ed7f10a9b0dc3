"""The opening: a few sentences and figures per sample."""

from collections.abc import Iterator

import pandas as pd

from loop_weaver.report.results import Results
from loop_weaver.report.section import Cards, Chapter, Section, Table
from loop_weaver.report.sections._remarks import what_was_wrong
from loop_weaver.report.sections._sentences import how_many, how_sure, in_hic

LOOPS = """A loop is a pair of sites on one chromosome that touch in the nucleus. Each sample's
loops are in the results folder, as predictions/SAMPLE/METHOD.loops.bedpe. The method weaver is Loop
Weaver's own. Experiments miss real loops too, so a prediction that matches no measured loop need
not be wrong."""
MAPS = """Each sample's predicted contact map is in the results folder, as
predictions/SAMPLE/METHOD.cool."""
FIGURES = """Precision is the share of predicted loops that match a measured one, and recall the
share of measured loops that were predicted. A dash means that there
was nothing to test against."""
TERMS = " Average precision judges how well a method ranks pairs, from 0 to a perfect 1."
MEASURES = ["precision", "recall", "average_precision"]
FEW_SAMPLES = 4


def sections(results: Results) -> Iterator[Section]:
    overviews = {one["sample"]: one for one in results.records("evaluation/*/summary.json")}
    calls, ledger = (results.table(f"evaluation/*/{name}.tsv") for name in ("calls", "ledger"))
    accuracy = pd.DataFrame(columns=["sample", "method", *MEASURES])
    figures = calls[["sample", "method", "loops"]].rename(columns={"loops": "predictions"})
    if results.has("evaluation/*/accuracy.tsv"):
        accuracy = results.table("evaluation/*/accuracy.tsv")
        figures = figures.merge(accuracy[["sample", "method", *MEASURES]], how="left")

    cards, hic = {}, in_hic(results, overviews)
    for _, first in calls.drop_duplicates("sample").iterrows():
        name, method = first["sample"], first["method"]
        cards[name] = [
            how_many(overviews[name], first),
            how_sure(name, method, overviews, accuracy) + hic.get((name, method), ""),
            *what_was_wrong(overviews[name]["notes"], ledger[ledger["sample"] == name]),
        ]
    few, terms = len(cards) <= FEW_SAMPLES, TERMS * bool(len(accuracy))
    text = (MAPS if overviews[name]["target"] == "hic_map" else LOOPS) + terms * few
    yield Section(Chapter.SUMMARY, 20, "Sample by sample", text, Cards(cards))
    if len(figures) > 1:
        formats = {"precision": "{:.0%}", "recall": "{:.0%}", "average_precision": "{:.2f}"}
        text = FIGURES if len(accuracy) else "The number of predictions by each method."
        order, text = (30, text) if few else (10, text + terms)
        yield Section(Chapter.SUMMARY, order, "At a glance", text, Table(figures, formats))
