"""Performance as the least important features are dropped."""

from collections.abc import Iterator

from loop_weaver.report.results import Results
from loop_weaver.report.section import Chapter, Lines, Section, names
from loop_weaver.report.sections._protocols import TITLES, intervals, measures

CURVE = """A forest ranks the features, the weaker ones are dropped, and so on down to one. Where a
line turns flat, more features add little."""
MOST_LISTED = 16
KEPT = f"""The features left at each step, the most important first, with the mean of five runs and
its 95% confidence interval. More than {MOST_LISTED} are not listed."""


def sections(results: Results) -> Iterator[Section]:
    table = results.table("evaluation/*/*.elimination.tsv")
    areas = table.assign(tab=names(table)).rename(columns=TITLES)
    areas = areas.melt(["tab", "features"], ["AUROC", "AUPR"], "measure", y := "AUROC or AUPR")
    chart = Lines(areas, x="features", y=y, series="measure", tabs="tab", xlog=True, ymin=0, ymax=1)
    yield Section(Chapter.PAPERS, 40, "Feature elimination", CURVE, chart)

    shown = table[["sample", "method", "features"]].assign(
        **intervals(table, ["auroc", "aupr"]),
        kept=table["kept"].where(table["features"] <= MOST_LISTED),
    )
    yield Section(Chapter.PAPERS, 41, "Features that survive elimination", KEPT, measures(shown))
