"""What the predicted loops look like."""

from collections.abc import Iterator

import numpy as np

from loop_weaver.calls.annotate import ORIENTATIONS
from loop_weaver.report.results import Results
from loop_weaver.report.section import Bars, Chapter, Lines, Section, Table, names

COUNTS = """Anchors are the sites where a loop may end. Each candidate pair of anchors gets a
probability, and those that reach the threshold are the predicted loops. For fewer and surer loops,
filter column 8 of the loops file or raise --threshold."""
ORIENTATION = """Which way the CTCF motifs at a loop's two anchors point. Cohesin stops at motifs
that face it, so most CTCF loops with two motifs are convergent (→ ←), some are tandem (→ →) and
few are divergent (← →). Loops of RNA polymerase II need no motif."""
LENGTHS = """The share of loops in each band of length. Predictions should follow the measured
loops, where a sample has them."""


def sections(results: Results) -> Iterator[Section]:
    if results.records("evaluation/*/summary.json")[0]["target"] == "hic_map":
        return
    calls = results.table("evaluation/*/calls.tsv")
    counts = calls.drop(columns=[*ORIENTATIONS, "median_length"])
    counts = counts.rename(columns={"pairs": "candidate_pairs", "loops": "predicted_loops"})
    counts["median length (kb)"] = (calls["median_length"] / 1000).round()
    yield Section(Chapter.CALLS, 10, "From anchors to loops", COUNTS, Table(counts))

    facing = calls.assign(bar=names(calls)).melt("bar", ORIENTATIONS, "orientation", "count")
    facing = facing.rename(columns={"count": "predicted_loops"})
    chart = Bars(facing, bar="bar", value="predicted_loops", part="orientation")
    yield Section(Chapter.CALLS, 20, "Motif orientation", ORIENTATION, chart)

    bands = results.table("evaluation/*/lengths.tsv")
    totals = bands.groupby(["sample", "method"])["loops"].transform("sum")
    x, y = "loop length (kb)", "share_of_loops"
    bands[x], bands[y] = (
        np.sqrt(bands["shortest"] * bands["longest"]) / 1000,
        bands["loops"] / totals,
    )
    lines = Lines(bands, x=x, y=y, series="method", tabs="sample", dashed=["measured"], xlog=True)
    yield Section(Chapter.CALLS, 30, "Loop lengths", LENGTHS, lines)
