"""Three rankings of the features side by side."""

from collections.abc import Iterator

from loop_weaver.report.results import Results
from loop_weaver.report.section import Chapter, Section, Table

SHOWN = 12
RANKS = {
    "forest_rank": "forest",
    "chi_square_rank": "chi-square",
    "monte_carlo_rank": "Monte Carlo",
}
HOW_TO_READ = """The forest's most important features, with their places by a chi-square test of
independence and by Monte Carlo feature selection, which grows trees on random subsets of the
features. Trust a feature that all three rank highly. One that only the forest favours helps in
combination with others."""


def sections(results: Results) -> Iterator[Section]:
    top = results.table("evaluation/*/*.ranking.tsv").groupby(["sample", "method"]).head(SHOWN)
    chart = Table(top[["sample", "method", "feature", *RANKS]].rename(columns=RANKS))
    yield Section(Chapter.PAPERS, 35, "Feature rankings", HOW_TO_READ, chart)
