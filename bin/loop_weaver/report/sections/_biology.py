"""Reading biology/ for the report: one row, or bar, per comparison, however many samples."""

import pandas as pd

from loop_weaver.report.results import Results

MOST_PAIRS = 12
DEPTH_NOTE = (
    "Measured loops are compared with measured ones, and predicted with predicted. Where the "
    "sample with more measured loops has PET counts, they are thinned until both have as many."
)


def with_words(rows: pd.DataFrame) -> pd.DataFrame:
    """`loops` as "measured" or "predicted by METHOD"."""
    return rows.assign(loops=rows["loops"].str.replace("predicted_", "predicted by "))


def per_sample(results: Results, file: str) -> pd.DataFrame:
    rows = with_words(results.table(f"biology/samples/*/*/{file}.tsv"))
    return rows.sort_values("loops", kind="stable", ignore_index=True)


def compared(results: Results, file: str) -> pd.DataFrame:
    """A table of biology/between, at matched depth where there is one, with a `comparison`.

    With many samples, a comparison is one sample's median against all others.
    """
    rows = with_words(results.table(f"biology/between/{file}.tsv"))
    pair = ["loops", "sample", "other"]
    rows = rows.sort_values([*pair, "depth"], kind="stable")
    rows = rows[rows["depth"] == rows.groupby(pair)["depth"].transform("last")]
    if len(rows[["sample", "other"]].drop_duplicates()) <= MOST_PAIRS:
        return rows.assign(comparison=rows["sample"] + " vs " + rows["other"])
    keys = ["loops", "sample", "group", "measure"]
    rows = rows.groupby(keys, sort=False, as_index=False)["value"].median()
    return rows.assign(comparison=rows["sample"] + " vs others (median)")


def columns(rows: pd.DataFrame, **wanted: tuple[str, str]) -> pd.DataFrame:
    """One row per comparison, and a column for each (group, measure) of `wanted`."""
    values = rows.set_index(["group", "measure", "loops", "comparison"])["value"].sort_index()
    return pd.DataFrame({name: values.loc[key] for name, key in wanted.items()}).reset_index()
