"""Rows with two anchors, as in loop files, `--pairs` and other tools' predictions."""

import numpy as np
import pandas as pd

from loop_weaver.inputs.chromosomes import Chromosomes
from loop_weaver.inputs.placing import intervals, placed
from loop_weaver.inputs.text import TextTable


def left_first(rows: pd.DataFrame, table: TextTable) -> pd.DataFrame:
    """Checked anchors with the left one first, and whether they share a chromosome as `cis`."""
    rows = intervals(intervals(rows, table, "1"), table, "2")
    known = pd.CategoricalDtype(sorted({*rows["chrom1"].unique(), *rows["chrom2"].unique()}))
    names = {side: rows[side].astype(known) for side in ("chrom1", "chrom2")}
    cis = names["chrom1"] == names["chrom2"]
    turned = cis & (rows["start1"] + rows["end1"] > rows["start2"] + rows["end2"])
    bounds = {
        f"{edge}{side}": np.where(turned, rows[f"{edge}{other}"], rows[f"{edge}{side}"])
        for edge in ("start", "end")
        for side, other in ("12", "21")
    }
    return rows.assign(cis=cis, **names, **bounds)


def cis_spans(rows: pd.DataFrame, table: TextTable, chromosomes: Chromosomes) -> pd.DataFrame:
    """Of the rows from `left_first`, those within one chromosome in use, sorted."""
    table.source.count("between two chromosomes", (~rows["cis"]).sum())
    if not rows["cis"].any():
        raise table.source.problem("none of its rows has both anchors on one chromosome.")
    rows = rows[rows["cis"]].rename(columns={"chrom1": "chrom"})
    return placed(rows, table, chromosomes, ("1", "2"))
