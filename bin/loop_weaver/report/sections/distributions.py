"""Features in loops and in other pairs."""

from collections.abc import Iterator

import pandas as pd

from loop_weaver.report.results import Results
from loop_weaver.report.section import Boxes, Chapter, Section, Table

SHOWN = 8
OF_THE_PAPER = ("expression", "CTCF_fluctuation", "RAD21_fluctuation")
HOW_TO_READ = """The features that best tell loops from other pairs on their own, and those that
Lollipop's paper shows: expression inside the pair, where there is any, and fluctuation, the spread
of the two anchors' signals over their mean. AUROC is the chance that a loop has the higher value:
0.5 is no difference. The p-value is that of the Mann-Whitney test; with so many pairs even a slight
difference is significant."""
BOXES = "The features of the table above, one to a tab. The less the boxes overlap, the better."


def sections(results: Results) -> Iterator[Section]:
    table = results.table("evaluation/*/*.distributions.tsv")
    apart = (
        (table["auroc"] - 0.5).abs().groupby([table["method"], table["feature"]]).transform("mean")
    )
    table = table.assign(place=apart.groupby(table["method"]).rank(method="dense", ascending=False))
    table = table[(table["place"] <= SHOWN) | table["feature"].isin(OF_THE_PAPER)]
    table = pd.concat(
        own.sort_values("place", kind="stable") for _, own in table.groupby("method", sort=False)
    )
    loops, others = (table[table["group"] == group] for group in ("loops", "other pairs"))
    shown = loops[["method", "feature", "sample"]].assign(
        median_in_loops=loops["median"],
        median_in_other_pairs=others["median"].to_numpy(),
        AUROC=loops["auroc"],
        p_value=loops["p_value"],
    )
    yield Section(Chapter.PAPERS, 50, "Loops against other pairs", HOW_TO_READ, Table(shown))
    for method, own in table.groupby("method", sort=False):
        own = own.assign(box=own["sample"] + ": " + own["group"])
        chart = Boxes(own, box="box", label="value", tabs="feature")
        yield Section(Chapter.PAPERS, 51, f"Feature distributions: {method}", BOXES, chart)
