"""3DEpiLoop's three tests."""

from collections.abc import Iterator

from loop_weaver.report.results import Results
from loop_weaver.report.section import Chapter, Section
from loop_weaver.report.sections._protocols import measures

HOW_TO_READ = """The protocol of 3DEpiLoop, on the pairs within a domain: a random 80% against the
other 20%, each chromosome's model on every other chromosome, and each cell type's on every other.
Models are trained on as many negatives as loops, and call at a probability of 0.5. The paper's mean
AUROC is 0.89 for ChIA-PET loops and 0.81 for Hi-C loops.

AUROC rises when a method has more hopeless candidates, so compare methods in the Accuracy
chapter."""


def sections(results: Results) -> Iterator[Section]:
    chart = measures(results.table("evaluation/*.splits_summary.tsv"))
    yield Section(Chapter.PAPERS, 70, "The three tests of 3DEpiLoop", HOW_TO_READ, chart)
