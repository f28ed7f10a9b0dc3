"""Held-out accuracy, beside baselines and other tools."""

from collections.abc import Iterator

from loop_weaver.core.matching import SLACK
from loop_weaver.report.results import Results
from loop_weaver.report.section import Chapter, Lines, Section, Table

CURVES = """Follow a line from the left, where only the surest predictions are taken, to the right,
where ever more are. Recall is the share of all measured loops found so far, and precision the
share of the predictions that match one. Higher is better.

Dashed lines need no training: one ranks pairs by nearness alone, and for CTCF anchors another by a
physical model of loop extrusion. A diamond is a list of loops without a ranking, such as the naive
and Oti rules, which join each bound CTCF motif to the nearest one that faces it."""
FIGURES = f"""A prediction matches a measured loop when both its ends lie
within {SLACK:,} bases of that loop's anchors, and a loop that is found twice counts once.
Every measured loop of the
held-out chromosomes counts, even if it was never a candidate: "highest recall" is the share that
was. Average precision is the area under the curve above. Precision and recall are those of the
final list of loops."""
OTHER_TOOLS = """

Each other tool's file is judged against the loops of every sample that has some, so read it in the
rows of the sample that it was made for. It may have been trained on these chromosomes."""
SHOWN = {
    "true_loops": ("measured loops", "{:,}"),
    "average_precision": ("average precision", "{:.3f}"),
    "recall_at_precision_0.5": ("recall at 50% precision", "{:.1%}"),
    "recall_at_precision_0.8": ("recall at 80% precision", "{:.1%}"),
    "recall_ceiling": ("highest recall", "{:.1%}"),
    "precision": ("precision", "{:.1%}"),
    "recall": ("recall", "{:.1%}"),
}


def sections(results: Results) -> Iterator[Section]:
    figures = results.table("evaluation/*/accuracy.tsv")
    ranked = figures.dropna(subset="average_precision")
    lines = Lines(
        results.table("evaluation/*/curves.tsv"),
        x="recall",
        y="precision",
        series="method",
        tabs="sample",
        dashed=list(ranked.loc[ranked["kind"] == "baseline", "method"]),
        ymin=0,
        ymax=1,
    )
    yield Section(Chapter.ACCURACY, 10, "Precision and recall", CURVES, lines)

    rows = figures[["sample", "method", "kind", *SHOWN]]
    text = FIGURES + OTHER_TOOLS * bool((figures["kind"] == "other tool").any())
    yield Section(Chapter.ACCURACY, 20, "Held-out figures", text, Table.titled(rows, SHOWN))
