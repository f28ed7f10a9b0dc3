"""Genes inside loops, and where those that change expression lie."""

from collections.abc import Iterator

from loop_weaver.report.results import Results
from loop_weaver.report.section import Chapter, Section, Table
from loop_weaver.report.sections._biology import columns, compared, per_sample

INSIDE = """
A gene is inside a loop if its promoter, 2 kb to either side of its start, lies between the
anchors. Expression is in the units of the sample's table. The gene lists are in biology/samples.
"""
CHANGED = """
Genes that are higher in the first sample, against as many genes that changed least. The table
gives the share of each that lies inside a loop specific to the first sample, and inside none
specific to the second. A higher share of the risen genes links specific loops to expression.

Changes were judged by: {}. The gene lists are in biology/between/samples.
"""


def sections(results: Results) -> Iterator[Section]:
    genes = per_sample(results, "genes_in_loops").dropna(axis=1, how="all")
    shares = {name: "{:.0%}" for name in genes if name.startswith("share")}
    yield Section(Chapter.BIOLOGY, 50, "Genes inside loops", INSIDE, Table(genes, shares))
    if results.has("biology/between/expression.tsv"):
        table = columns(
            compared(results, "expression"),
            genes_that_rose=("up", "genes"),
            risen_in_own_loops=("up", "share in own loops"),
            unchanged_in_own_loops=("unchanged", "share in own loops"),
            p_value=("up against unchanged", "p"),
        )
        formats = dict.fromkeys(["risen_in_own_loops", "unchanged_in_own_loops"], "{:.1%}")
        bases = results.table("biology/between/expression_tests.tsv")["basis"].unique()
        chart = Table(table, formats)
        words = CHANGED.format("; ".join(bases))
        yield Section(Chapter.BIOLOGY, 51, "Changed genes and specific loops", words, chart)
