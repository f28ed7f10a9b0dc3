"""The strength and motif orientation of shared and of specific loops."""

from collections.abc import Iterator

from loop_weaver.report.results import Results
from loop_weaver.report.section import Chapter, Section
from loop_weaver.report.sections._biology import compared, contrast

CLASSES = "shared", "specific"
TEST = "shared against specific", "p"
ORIENTATION = """
Of A's loops with a CTCF motif at both anchors, the share whose motifs point the same way (tandem).
Most of the others face each other. Specific loops are usually more often tandem. The p-value is
that of the two shares being equal.
"""
STRENGTH = """
The median strength of A's loops: PETs for measured loops, and probability for predicted ones.
Shared loops are usually stronger, in part because a weak loop is more easily missed in B. The
p-value is that of a rank test.
"""


def sections(results: Results) -> Iterator[Section]:
    parts = {f"{kind} loops": (kind, "tandem among two motifs") for kind in CLASSES}
    chart = contrast(compared(results, "orientation"), "share_that_are_tandem", parts, TEST)
    yield Section(Chapter.BIOLOGY, 31, "Shared and specific: orientation", ORIENTATION, chart)

    parts = {f"{kind} loops": (kind, "median") for kind in CLASSES}
    chart = contrast(compared(results, "strength"), "median_strength", parts, TEST)
    yield Section(Chapter.BIOLOGY, 30, "Shared and specific: strength", STRENGTH, chart)
