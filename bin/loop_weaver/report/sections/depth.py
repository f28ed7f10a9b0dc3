"""What a deeper experiment says of calls that a shallow one does not support."""

from collections.abc import Iterator

import pandas as pd

from loop_weaver.report.results import Results
from loop_weaver.report.section import Chapter, Section, Table

HOW_TO_READ = """Are unsupported calls false, or was the experiment too shallow? We hide most PETs,
train on the loops that are left, and call pairs on chromosomes that the model never saw. Then we
take the calls without any PET and look them up in the whole data. If far more of them turn up there
than of all pairs, many unsupported calls are real.

Hiding PETs approximates the paper, which thinned reads and called loops again."""


def sections(results: Results) -> Iterator[Section]:
    table = results.table("evaluation/*/*.depth.tsv")
    table = table[table["thinned"] == "unsupported"].rename(columns={"share_of_pets": "PETs kept"})
    keys = ["sample", "method", "PETs kept", "loops_left", "group"]
    counts = table.pivot_table("pairs", keys, "whole", "sum", sort=False)
    total = counts.sum(axis=1)
    shown = pd.DataFrame(
        {
            "unsupported_when_shallow": total,
            "significant_in_the_whole": counts["significant"] / total,
            "with_evidence_in_the_whole": counts["with evidence"] / total,
        }
    )
    formats = dict.fromkeys(["PETs kept", *shown.columns[1:]], "{:.1%}")
    chart = Table(shown.reset_index(), formats)
    yield Section(Chapter.PAPERS, 65, "Sequencing depth", HOW_TO_READ, chart)
