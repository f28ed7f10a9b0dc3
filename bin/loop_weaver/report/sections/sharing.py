"""Which loops samples share, and why the others are specific."""

from collections.abc import Iterator

import pandas as pd
from scipy.cluster.hierarchy import leaves_list, linkage

from loop_weaver.report.results import Results
from loop_weaver.report.section import Bars, Chapter, Heatmap, Section, Table
from loop_weaver.report.sections._biology import by_set, compared

CAUSES = """
Each bar holds A's loops. A loop is shared if B has one with the same anchors. A predicted loop is
undecided if B nearly has it: it scores at least a quarter of B's threshold there. The rest are
specific to A. They have lost binding if an anchor has no peak in B, are rewired if both anchors are
bound in B but not joined, and else have an anchor that is unbound in both.

Where the sample with more measured loops has PET counts, they are thinned until both have as many.
No experiment finds every loop, so some specific loops are only missed ones.
"""
MATCHED = """
The share of A's measured loops that B has too: the median of ten random thinnings,
and the interval that holds 95% of them. It shows the noise of thinning alone, not that
between replicates. The tables in biology/between give such an interval for every figure.
"""
SPREAD = """
Each sample's loops by how many of the other samples have them too, without matching depth. A
predicted loop is undecided if no other sample has it but one nearly does.
The anchors of the loops in no other sample, and in all, are BED files in biology/between/samples.
"""
GRID = """
The share of the row's loops that the column's sample has too, without matching depth. Like
samples stand together, and form darker blocks.
"""
SHARED = "group == 'shared' and measure == 'share of all'"


def sections(results: Results) -> Iterator[Section]:
    overlap = compared(results, "overlap")
    rows = overlap.query("measure == 'loops' and group not in ['all', 'specific']")
    rows = rows.assign(number_of_loops=rows["value"].round())
    bars = Bars(rows, bar="comparison", value="number_of_loops", part="group", tabs="loops")
    yield Section(Chapter.BIOLOGY, 10, "Shared and specific loops", CAUSES, bars)

    if "low" in overlap:
        thinned = overlap.query(SHARED).dropna(subset="low").rename(columns={"value": "shared"})
        thinned = thinned[["comparison", "shared", "low", "high"]]
        table = Table(thinned, dict.fromkeys(thinned.columns[1:], "{:.1%}"))
        yield Section(Chapter.BIOLOGY, 11, "Sharing at matched depth", MATCHED, table)

    spread = by_set(results, "between/sharing")
    if spread["sample"].nunique() < 3:
        return
    found_in = ("in " + spread["found_in"]).replace("in undecided", "undecided")
    spread = spread.assign(found_in=found_in, number_of_loops=spread["count"])
    bars = Bars(spread, bar="sample", value="number_of_loops", part="found_in", tabs="loops")
    yield Section(Chapter.BIOLOGY, 12, "Loops across all samples", SPREAD, bars)

    rows = by_set(results, "between/overlap").query(f"depth == 'as given' and {SHARED}")
    for loops, grid in rows.rename(columns={"value": "share"}).groupby("loops", sort=False):
        if grid["sample"].nunique() > 4:
            grid = _clustered(grid)
            chart = Heatmap(grid, row="sample", column="other", value="share", min=0, max=1)
            yield Section(Chapter.BIOLOGY, 13, f"Similarity of samples, {loops}", GRID, chart)


def _clustered(grid: pd.DataFrame) -> pd.DataFrame:
    """The grid after its diagonal, which puts like samples side by side."""
    square = grid.pivot(index="sample", columns="other", values="share").fillna(1)
    order = square.index[leaves_list(linkage(square, "average"))]
    return pd.concat([pd.DataFrame({"sample": order, "other": order, "share": 1.0}), grid])
