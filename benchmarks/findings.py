"""Lollipop's biological findings in three cell lines, and what other assays alone make specific."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import pandas as pd
from harness import Figure
from public_data import GENOME, sheet

from loop_weaver import api
from loop_weaver.biology.between import compare_samples
from loop_weaver.biology.one_sample import analyse_sample
from loop_weaver.biology.profiles import make_profiles
from loop_weaver.core.sample import Sample
from loop_weaver.core.settings import DEFAULTS
from loop_weaver.inputs.load import load_samples
from loop_weaver.report.results import Results
from loop_weaver.report.sections._biology import by_set, compared, per_sample

PANEL = ["CTCF", "RAD21"]
BETWEEN = {
    "hubs": "measure == 'share with the same role'",
    "strength": "measure == 'median'",
    "orientation": "measure in ['tandem among two motifs', 'p']",
    "overlap": "group == 'rewired' and measure == 'share of specific'",
    "super_enhancers": "measure in ['share of own loops', 'p']",
    "expression": "measure in ['share in own loops', 'p'] or (measure.str.startswith('median')"
    " and group in ['own loops', 'shared loops'])",
}


def measure(scratch: Path) -> list[Figure]:
    cells = list(load_samples(sheet("three_cells_ctcf"), GENOME))
    three = _analysed(cells, [PANEL] * 3, scratch / "findings" / "three")
    panels = [PANEL[:1], PANEL, cells[0].assays]
    bare = replace(cells[0], loops=cells[0].loops[:0])
    copies = [replace(bare, name=f"{len(panel)} assays") for panel in panels]
    one = compared(_analysed(copies, panels, scratch / "findings" / "one"), "overlap")
    one = one.query("measure == 'share of all'").assign(loops=f"{bare.name} against itself")
    return [*_findings(three), *_ranges(one)]


def _analysed(samples: Sequence[Sample], panels: Sequence[list[str]], outdir: Path) -> Results:
    """With each sample's loops predicted from its panel by the built-in model."""
    parts = (sample.only(panel) for sample, panel in zip(samples, panels, strict=True))
    predictions = (api.predict(part, api.load_model("ctcf", part)) for part in parts)
    profiles = make_profiles(samples, predictions, DEFAULTS)
    for profile in profiles:
        analyse_sample(profile, outdir)
    compare_samples(profiles, DEFAULTS.seed, outdir)
    return Results([outdir])


def _findings(results: Results) -> Iterator[Figure]:
    for table, wanted in BETWEEN.items():
        rows = compared(results, table).query(wanted)
        yield from _ranges(rows.assign(group=f"{table}, " + rows["group"]))
    binding = per_sample(results, "hub_binding").rename(columns={"protein": "group"})
    network = per_sample(results, "network").assign(group="network")
    for rows, columns in (
        (binding, ["hub_median", "non_hub_median", "degree_correlation"]),
        (network, ["components", "largest_component"]),
    ):
        yield from _ranges(rows.melt(["loops", "group"], columns, "measure"))
    sites = results.table("biology/between/binding_groups.tsv").query("samples == 3")
    yield Figure("share of sites bound in all three", sites["share"].sum(), "")
    sharing = by_set(results, "between/sharing").rename(columns={"found_in": "group"})
    value = sharing["count"] / sharing.groupby(["loops", "sample"])["count"].transform("sum")
    yield from _ranges(sharing.assign(value=value, measure="share").query("group == 'no other'"))


def _ranges(rows: pd.DataFrame) -> Iterator[Figure]:
    """Over the samples or pairs: each figure's extremes, or how many p-values are under 0.05."""
    for names, values in rows.groupby(["loops", "group", "measure"])["value"]:
        what = ", ".join(names)
        if names[-1] == "p":
            yield Figure(f"{what} under 0.05", (values < 0.05).sum(), f"of {len(values)}")
        else:
            yield Figure(f"{what}, lowest", values.min(), "")
            yield Figure(f"{what}, highest", values.max(), "")
