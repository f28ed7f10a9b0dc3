"""Which loops samples share, and why the others are specific."""

from collections.abc import Iterator

import pandas as pd

from loop_weaver.report.results import Results
from loop_weaver.report.section import Bars, Chapter, Heatmap, Section, Table
from loop_weaver.report.sections._biology import DEPTH_NOTE, compared, with_words

CAUSES = f"""
Each bar holds the first sample's loops. A loop is shared if the second sample has one with the
same anchors. The rest are specific: they have lost binding if an anchor has no peak in the
second sample, and are rewired if both anchors are bound there but not joined. Some have an
anchor that is unbound in both samples.

{DEPTH_NOTE} No experiment finds every loop, so some specific loops are only missed ones.
Samples with different assays get different models and thresholds, which makes some predicted loops
look specific.
"""
MATCHED = """
The share of the first sample's measured loops that the second has too: the median of ten random
thinnings, and the interval that holds 95% of them. It shows the noise of thinning alone, not that
between replicates. The tables in biology/between give such an interval for every figure.
"""
SPREAD = """
Each sample's loops by how many of the other samples have them too, without matching depth.
The anchors of the loops in no other sample, and in all, are BED files in biology/between/samples.
"""
GRID = """
The share of the row's loops that the column's sample has too, without matching depth. Samples
of one lineage form darker blocks.
"""


def sections(results: Results) -> Iterator[Section]:
    rows = compared(results, "overlap")
    rows = rows[(rows["measure"] == "loops") & ~rows["group"].isin(["all", "specific"])]
    rows = rows.assign(number_of_loops=rows["value"].round())
    bars = Bars(rows, bar="comparison", value="number_of_loops", part="group", tabs="loops")
    yield Section(Chapter.BIOLOGY, 10, "Shared and specific loops", CAUSES, bars)

    if "low" in rows and len(thinned := _intervals(results)):
        table = Table(thinned, dict.fromkeys(thinned.columns[1:], "{:.1%}"))
        yield Section(Chapter.BIOLOGY, 11, "Sharing at matched depth", MATCHED, table)

    spread = with_words(results.table("biology/between/sharing.tsv"))
    if spread["sample"].nunique() < 3:
        return
    spread = spread.assign(found_in="in " + spread["found_in"], number_of_loops=spread["count"])
    bars = Bars(spread, bar="sample", value="number_of_loops", part="found_in", tabs="loops")
    yield Section(Chapter.BIOLOGY, 12, "Loops across all samples", SPREAD, bars)

    rows = with_words(results.table("biology/between/overlap.tsv"))
    rows = rows.query("depth == 'as given' and group == 'shared' and measure == 'share of all'")
    for loops, grid in rows.rename(columns={"value": "share"}).groupby("loops"):
        if grid["sample"].nunique() > 4:
            itself = grid.drop_duplicates("sample").assign(
                other=lambda one: one["sample"], share=1.0
            )
            grid = pd.concat([itself, grid])
            chart = Heatmap(grid, row="sample", column="other", value="share", min=0, max=1)
            yield Section(Chapter.BIOLOGY, 13, f"Similarity of samples, {loops}", GRID, chart)


def _intervals(results: Results) -> pd.DataFrame:
    rows = compared(results, "overlap").dropna(subset="low")
    rows = rows.query("group == 'shared' and measure == 'share of all'")
    return rows[["comparison", "value", "low", "high"]].rename(columns={"value": "shared"})
