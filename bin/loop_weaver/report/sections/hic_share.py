"""The Hi-C loops that a CTCF model finds."""

from collections.abc import Iterator

from loop_weaver.report.results import Results
from loop_weaver.report.section import Chapter, Section, Table

HOW_TO_READ = """Hi-C loops come from another experiment than the one trained on, so they are an
independent check. 3DEpiLoop's paper finds about 75% of those within its domains. The share grows
with the number of calls, so read the two together."""


def sections(results: Results) -> Iterator[Section]:
    table = results.table("evaluation/*/*.hic_share.tsv").rename(
        columns={"hic_loops": "Hi-C loops"}
    )
    chart = Table(table, dict.fromkeys(table.filter(like="share").columns, "{:.1%}"))
    yield Section(Chapter.HIC, 80, "Share of Hi-C loops found", HOW_TO_READ, chart)
