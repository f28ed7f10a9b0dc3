"""The strength and motif orientation of shared and of specific loops."""

from collections.abc import Iterator

from loop_weaver.report.results import Results
from loop_weaver.report.section import Chapter, Section, Table
from loop_weaver.report.sections._biology import columns, compared

CONTRAST = "shared against specific", "p"
ORIENTATION = """
Of the first sample's loops, the share whose motifs face each other (convergent), and the share
whose motifs point the same way (tandem) among loops with a motif at both anchors. Specific loops
are usually more often tandem. The p-value is that of the tandem shares being equal.
"""
STRENGTH = """
The median strength of the first sample's loops: PETs for measured loops, and probability for
predicted ones. Shared loops are usually stronger, in part because a weak loop is more easily
missed in the other sample. The p-value is that of a rank test.
"""


def sections(results: Results) -> Iterator[Section]:
    table = columns(
        compared(results, "orientation"),
        convergent_if_shared=("shared", "convergent"),
        convergent_if_specific=("specific", "convergent"),
        tandem_if_shared=("shared", "tandem among two motifs"),
        tandem_if_specific=("specific", "tandem among two motifs"),
        p_value=CONTRAST,
    )
    chart = Table(table, dict.fromkeys(table.columns[2:-1], "{:.1%}"))
    yield Section(Chapter.BIOLOGY, 31, "Orientation by class", ORIENTATION, chart)
    if results.has("biology/between/strength.tsv"):
        rows = compared(results, "strength")
        table = columns(
            rows,
            median_if_shared=("shared", "median"),
            median_if_specific=("specific", "median"),
            p_value=CONTRAST,
        )
        chart = Table(table)
        yield Section(Chapter.BIOLOGY, 30, "Strength by class", STRENGTH, chart)
