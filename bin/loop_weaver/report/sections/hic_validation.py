"""Calls against Hi-C: the tests, the distributions, the pile-up and the calls left out."""

from collections.abc import Iterator

from loop_weaver.report.results import Results
from loop_weaver.report.section import Bars, Boxes, Chapter, Lines, Section, Table, names
from loop_weaver.report.sections._hic import pictures

TESTS = """Each call is set against two pixels at the same distance on its chromosome: a random one,
and the harder control, a candidate pair that was not called. Fold is the calls' mean observed over
expected, divided by the control's. The effect size is the chance that a call exceeds a control
pixel: 0.5 for no difference, 1 if every call exceeds them all. The p-value is from a one-sided
Mann-Whitney test, and is somewhat too small where calls lie close together.

Where the sample has measured loops, calls are split by their support in those: significant if
they match a loop that passed the filters, with evidence if only a weaker one. Unsupported calls
that Hi-C confirms are probably loops that the experiment missed."""
DISTRIBUTIONS = "Calls should lie well to the right of both controls."
BALANCED = "The same pixels as balanced contacts, which are not corrected for distance."
PILEUP = """The mean of the matrix around every call, and around two controls as far apart: random
pairs, and candidate pairs that were not called. Loops show as a dot in the centre. The APA
(aggregate peak analysis) score is the centre divided by the lower left corner, which lies inside
the loops: above 1, the anchors touch more than the rest of their domain does."""
BY_PROBABILITY = """Every pixel that holds a scored pair, called or not, grouped by its highest
probability. A rising line says that likelier pairs are closer in Hi-C too."""
COUNTS = "A call is compared only if its pixel is measured, and each pixel counts once."
SHOWN = {
    "pairs": ("calls", "{:,}"),
    "calls_median": ("calls' median", "{:.2f}"),
    "control_median": ("control's median", "{:.2f}"),
    "fold": ("fold", "{:.2f}"),
    "effect_size": ("effect size", "{:.2f}"),
}
BOX = {"p5": "min", "p25": "q1", "p50": "median", "p75": "q3", "p95": "max"}
MEASURES = {
    "observed_over_expected": ("observed / expected", DISTRIBUTIONS),
    "contact": ("balanced contacts", BALANCED),
}


def sections(results: Results) -> Iterator[Section]:
    counts = results.table("hic/*/*.counts.tsv").query("calls > 0")
    if len(counts):
        bars = Bars(counts.assign(name=names(counts)), bar="name", value="calls", part="status")
        yield Section(Chapter.HIC, 60, "Calls used and left out", COUNTS, bars)

    tests = results.table("hic/*/*.tests.tsv").query("measure == 'observed_over_expected'")
    table = Table.titled(
        tests[["sample", "method", "support", "control", *SHOWN, "p_value"]], SHOWN
    )
    yield Section(Chapter.HIC, 10, "Calls against controls", TESTS, table)
    yield Section(Chapter.HIC, 5, "Pile-up", PILEUP, pictures(results, "pileup"))

    spread = results.table("hic/*/*.distributions.tsv").rename(columns=BOX)
    for order, (measure, (label, text)) in enumerate(MEASURES.items(), 30):
        own = spread[spread["measure"] == measure]
        boxes = Boxes(own.assign(name=names(own)), box="pixels", label=label, tabs="name")
        yield Section(Chapter.HIC, order, f"Calls and controls: {label}", text, boxes)

    classes = results.table("hic/*/*.by_probability.tsv")
    lines = Lines(
        classes, x="probability", y="observed_over_expected", series="method", tabs="sample", ymin=0
    )
    yield Section(Chapter.HIC, 40, "Enrichment by probability", BY_PROBABILITY, lines)
