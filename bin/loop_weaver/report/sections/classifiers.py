"""Several classifiers on the same features."""

from collections.abc import Iterator

from loop_weaver.report.results import Results
from loop_weaver.report.section import Chapter, Section
from loop_weaver.report.sections._protocols import measures

HOW_TO_READ = """Each learner on the same random 80/20 split of the pairs within a domain, the run's
own first. If they come out alike, the features set the limit and not the learner. --learner takes
any of these names."""


def sections(results: Results) -> Iterator[Section]:
    chart = measures(results.table("evaluation/*/*.classifiers.tsv"))
    yield Section(Chapter.PAPERS, 72, "Comparison of classifiers", HOW_TO_READ, chart)
