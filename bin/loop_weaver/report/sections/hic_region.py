"""One region's observed and predicted map."""

from collections.abc import Iterator

from loop_weaver.report.results import Results
from loop_weaver.report.section import Chapter, Section
from loop_weaver.report.sections._hic import pictures

LOOPS = """The stretch with the most calls. They are circled above the diagonal; the mirror image
below it is left bare. Grey pixels are masked, too far apart, or hold no candidate pair."""
MAP = """The stretch with the most predicted pixels. Predicted contacts are outlined above the
diagonal; the mirror image below it is left bare. Only pixels within a domain are predicted, and the
others are grey. A good prediction has the pattern of observed over expected."""


def sections(results: Results) -> Iterator[Section]:
    text = MAP if results.has("hic/*/*.map_coverage.tsv") else LOOPS
    yield Section(Chapter.HIC, 50, "A region's maps", text, pictures(results, "region"))
