"""The analyses that the data did not allow."""

from collections.abc import Iterator

from loop_weaver.report.results import Results
from loop_weaver.report.section import Chapter, Section, Table

HOW_TO_READ = "These analyses are missing from the report, or partly so, for lack of data."


def sections(results: Results) -> Iterator[Section]:
    skipped = results.table("*/**/*.skipped.tsv")
    listed = skipped.groupby(["analysis", "reason"], sort=False)[["sample", "method"]].agg(
        lambda names: ", ".join(names.dropna().unique()) or "all"
    )
    rows = listed.reset_index()[["analysis", "sample", "method", "reason"]]
    yield Section(Chapter.SUMMARY, 90, "What could not be run", HOW_TO_READ, Table(rows))
