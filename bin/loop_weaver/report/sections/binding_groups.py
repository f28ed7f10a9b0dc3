"""Binding sites by the samples in which they are bound."""

from collections.abc import Iterator

from loop_weaver.report.results import Results
from loop_weaver.report.section import Bars, Chapter, Section

MOST_GROUPS = 15
HOW_TO_READ = """
The peaks of the target's protein in all samples, joined into sites where summits lie within
1 kb, and grouped by where they are bound. Sites bound everywhere are constitutive. A sample with
a deeper ChIP-seq has more sites of its own. biology/between/binding_sites.tsv lists every site.
"""


def sections(results: Results) -> Iterator[Section]:
    groups = results.table("biology/between/binding_groups.tsv", text=["group", "bound_in"])
    total = len(groups["group"].iloc[0])
    if len(groups) > MOST_GROUPS or total > 4:
        groups = groups.groupby("samples", as_index=False)["sites"].sum()
        groups["bound_in"] = groups["samples"].astype("str") + f" of {total} samples"
    else:
        groups.loc[groups["samples"] == 1, "bound_in"] = "only " + groups["bound_in"]
    bars = Bars(groups, bar="bound_in", value="sites")
    yield Section(Chapter.BIOLOGY, 20, "Binding sites across samples", HOW_TO_READ, bars)
