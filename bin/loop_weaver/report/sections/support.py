"""How far the experiment supports the calls."""

from collections.abc import Iterator

from loop_weaver.report.results import Results
from loop_weaver.report.section import Bars, Chapter, Section, names

BY_STRINGENCY = """A call is significant if it matches a measured loop that passed the filters, has
evidence if it matches a weaker row of the loop files, and is unsupported otherwise. The supported
share should grow with the probability. An unsupported call is not always wrong: see "Sequencing
depth"."""
BY_ORIENTATION = """The CTCF motifs of the calls in each class. Real CTCF loops are mostly
convergent, so an unsupported call is likelier to be real if it is convergent."""


def sections(results: Results) -> Iterator[Section]:
    table = results.table("evaluation/*/*.support.tsv")
    table = table[table.groupby("support")["calls"].transform("sum") > 0]
    table = table.assign(
        tab=names(table), stringency=table["cut"].map("probability {:.3g} or more".format)
    )
    groups = table.groupby(["tab", "stringency", "support"], sort=False, as_index=False)
    counts = groups["calls"].sum()
    chart = Bars(counts, bar="stringency", value="calls", part="support", tabs="tab")
    yield Section(Chapter.PAPERS, 60, "Support by stringency", BY_STRINGENCY, chart)

    every = table[table["cut"] == table.groupby("tab")["cut"].transform("min")]
    chart = Bars(every, bar="support", value="calls", part="orientation", tabs="tab")
    yield Section(Chapter.PAPERS, 61, "Support by orientation", BY_ORIENTATION, chart)
