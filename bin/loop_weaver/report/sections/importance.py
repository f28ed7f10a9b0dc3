"""The features that a forest leans on, and how they correlate."""

from collections.abc import Iterator

from loop_weaver.report.results import Results
from loop_weaver.report.section import Bars, Chapter, Heatmap, Section, names

SHOWN = 20
IMPORTANCE = f"""The {SHOWN} features on which a random forest like Lollipop's relies most, by the
impurity that they remove. Against random negatives, importance
shows what makes a site an anchor. Against
wiring negatives, which join two true anchors, it shows what decides which anchors pair up."""
CORRELATIONS = """Spearman's correlation between the most important features, clustered. Features in
one dark block stand in for each other and share their importance, so read them as a group. The
tables in evaluation/ have every feature and sample."""


def sections(results: Results) -> Iterator[Section]:
    table = results.table("evaluation/*/*.importance.tsv")
    top = table.groupby(["sample", "method", "negatives"], sort=False).head(SHOWN)
    top = top.assign(tab=names(top) + ": " + top["negatives"] + " negatives")
    bars = Bars(top, bar="feature", value="importance", tabs="tab")
    yield Section(Chapter.PAPERS, 30, "Feature importance", IMPORTANCE, bars)

    correlations = results.table("evaluation/*/*.correlations.tsv")
    for method, sample in top.drop_duplicates("method")[["method", "sample"]].to_numpy():
        own, cells = (
            rows[(rows["method"] == method) & (rows["sample"] == sample)]
            for rows in (top, correlations)
        )
        cells = cells[cells[["feature", "partner"]].isin(set(own["feature"])).all(axis=1)]
        chart = Heatmap(cells, row="feature", column="partner", value="spearman", min=-1, max=1)
        title = f"Feature correlations: {sample}, {method}"
        yield Section(Chapter.PAPERS, 31, title, CORRELATIONS, chart)
