"""Genes inside loops, and where those that change expression lie."""

from collections.abc import Iterator

from loop_weaver.report.results import Results
from loop_weaver.report.section import Chapter, Section, Table
from loop_weaver.report.sections._biology import compared, contrast, per_sample

INSIDE = """
A gene is inside a loop if its promoter, 2 kb to either side of its start, lies between the
anchors. Expression is in the units of the sample's table. The gene lists are in biology/samples.
"""
CHANGED = """
Do the genes that are higher in A lie in its own loops? The bars give the share of genes
that lie inside a loop specific to A, and inside none specific to B. The control is as many genes
that changed least. A longer bar for the higher genes links specific loops to expression.

Changes were judged by: {}. The gene lists are in biology/between/samples.
"""


def sections(results: Results) -> Iterator[Section]:
    genes = per_sample(results, "genes_in_loops").dropna(axis=1, how="all")
    shares = {name: "{:.0%}" for name in genes if name.startswith("share")}
    yield Section(Chapter.BIOLOGY, 50, "Genes inside loops", INSIDE, Table(genes, shares))

    groups = {"unchanged genes": "unchanged", "genes higher in A": "up"}
    chart = contrast(
        compared(results, "expression"),
        "share inside A's specific loops",
        {name: (group, "share in own loops") for name, group in groups.items()},
        ("up against unchanged", "p"),
    )
    bases = results.table("biology/between/expression_tests.tsv")["basis"].unique()
    words = CHANGED.format("; ".join(bases))
    yield Section(Chapter.BIOLOGY, 51, "Changed genes and specific loops", words, chart)
