"""Training on one chromosome or domain, and testing on another."""

from collections.abc import Iterator

import pandas as pd

from loop_weaver.report.results import Results
from loop_weaver.report.section import Chapter, Heatmap, Section
from loop_weaver.report.sections._protocols import measures

SUMMARY = """Mean AUROC in the chromosomes or domains with the most loops, by the model that scored
them. A region's own model is tested on pairs that it never saw, but it did see their anchors. If
other regions' models do about as well, the same rules hold along the genome. If the genome model
does best, the local ones have too few loops to learn from."""
GRID = """AUROC of each row's model in each column's region. A pale row is a weak model, and a pale
column a region that is hard for all."""


def sections(results: Results) -> Iterator[Section]:
    table = results.table("evaluation/*.scope.tsv", ["trained_on", "tested_on"])
    model = pd.Series("another region's", table.index)
    model[table["trained_on"] == table["tested_on"]] = "the region's own"
    model[table["trained_on"] == "genome"] = "the genome's"
    groups = table.assign(model=model).groupby(["sample", "method", "model"])
    means = groups[["auroc", "aupr"]].mean().assign(tests=groups.size()).reset_index()
    yield Section(Chapter.PAPERS, 80, "Local models tested elsewhere", SUMMARY, measures(means))
    for (sample, method), own in table.groupby(["sample", "method"]):
        order = {name: place for place, name in enumerate(["genome", *own["tested_on"].unique()])}
        own = own.sort_values("trained_on", key=lambda row: row.map(order), kind="stable")
        chart = Heatmap(own, row="trained_on", column="tested_on", value="auroc", min=0.5, max=1)
        yield Section(Chapter.PAPERS, 81, f"Each local model: {sample}, {method}", GRID, chart)
