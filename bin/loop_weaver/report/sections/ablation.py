"""Performance without CTCF and cohesin, and without distance."""

from collections.abc import Iterator

from loop_weaver.report.results import Results
from loop_weaver.report.section import Chapter, Section
from loop_weaver.report.sections._protocols import SAMPLED, measures

HOW_TO_READ = """One random 80/20 split, with and without some features. A small drop means that
other features carry the same information. Without CTCF and cohesin, their signals are hidden from
every feature, but motifs and the places of the anchors stay. Without distance, features that grow
with it stay."""


def sections(results: Results) -> Iterator[Section]:
    table = results.table("evaluation/*/*.ablation.tsv")
    chart = measures(table[["sample", "method", "left_out", "features", "auroc", "aupr"]])
    yield Section(Chapter.PAPERS, 45, "Leaving features out", HOW_TO_READ + SAMPLED, chart)
