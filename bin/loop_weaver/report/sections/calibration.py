"""Whether the probabilities mean what they say."""

from collections.abc import Iterator

import pandas as pd

from loop_weaver.report.results import Results
from loop_weaver.report.section import Chapter, Lines, Section

FEWEST_PAIRS = 20
HOW_TO_READ = f"""Pairs are grouped by their probability, and groups of {FEWEST_PAIRS} or more
are shown. On the dashed line, 7 in 10 pairs with a probability of 0.7 match a measured loop.
Below it the probabilities promise too much, as they do when the model learned from a deeper
experiment or, like the lollipop and 3depiloop methods, is not calibrated."""


def sections(results: Results) -> Iterator[Section]:
    x, y = "predicted_probability", "share_that_match_a_measured_loop"
    groups = results.table("evaluation/*/calibration.tsv")
    groups = groups[groups["pairs"] >= FEWEST_PAIRS]
    groups = groups.rename(columns={"mean_probability": x, "share_true": y})
    ideal = pd.DataFrame({"method": "ideal", x: [0, 1], y: [0, 1]})
    rows = pd.concat([groups, groups[["sample"]].drop_duplicates().merge(ideal, how="cross")])
    lines = Lines(rows, x=x, y=y, series="method", tabs="sample", dashed=["ideal"])
    yield Section(Chapter.ACCURACY, 30, "What a probability means", HOW_TO_READ, lines)
