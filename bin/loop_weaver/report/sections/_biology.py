"""Reading biology/ for the report: one row, or bar, per comparison, however many samples."""

import pandas as pd

from loop_weaver.methods import NAMES
from loop_weaver.report.markup import SMALLEST_P, p_value
from loop_weaver.report.results import Results
from loop_weaver.report.section import Bars

MOST_PAIRS = 12
Key = tuple[str, str]
"""The `group` and `measure` of a figure."""
_SETS = {"measured": "measured"} | {f"predicted_{name}": f"predicted by {name}" for name in NAMES}


def by_set(results: Results, pattern: str) -> pd.DataFrame:
    """Tables of biology/ with `loops` in words: measured ones first, and then each method's."""
    rows = results.table(f"biology/{pattern}.tsv")
    rows["loops"] = pd.Categorical(rows["loops"], list(_SETS)).rename_categories(_SETS)
    return rows.sort_values("loops", kind="stable", ignore_index=True)


def per_sample(results: Results, file: str) -> pd.DataFrame:
    return by_set(results, f"samples/*/*/{file}")


def compared(results: Results, file: str) -> pd.DataFrame:
    """A table of biology/between, at matched depth where there is one, with a `comparison`.

    With many samples, a comparison is one sample's median against all others.
    """
    pair = ["loops", "sample", "other"]
    rows = by_set(results, f"between/{file}").sort_values([*pair, "depth"], kind="stable")
    rows = rows[rows["depth"] == rows.groupby(pair)["depth"].transform("last")]
    if len(rows[["sample", "other"]].drop_duplicates()) <= MOST_PAIRS:
        return rows.assign(comparison=rows["sample"] + " vs " + rows["other"])
    keys = ["loops", "sample", "group", "measure"]
    rows = rows.groupby(keys, sort=False, as_index=False)["value"].median()
    return rows.assign(comparison=rows["sample"] + " vs others (median)")


def contrast(rows: pd.DataFrame, axis: str, parts: dict[str, Key], test: Key | None = None) -> Bars:
    """Each comparison's `parts` side by side, labelled with the p-value of `test`."""
    values = rows.set_index(["group", "measure", "loops", "comparison"])["value"].sort_index()
    table = pd.DataFrame({name: values.loc[key] for name, key in parts.items()}).reset_index()
    if test:
        table["comparison"] += [_tested(p) for p in values.loc[test]]
    bars = table.melt(["loops", "comparison"], list(parts), "part", axis)
    return Bars(bars, bar="comparison", value=axis, part="part", tabs="loops", stacked=False)


def _tested(p: float) -> str:
    return "" if pd.isna(p) else f", p {'= ' * (p >= SMALLEST_P)}{p_value(p)}"
