"""Pairs from elsewhere: those that the user wants scored, and other tools' predictions."""

from pathlib import Path

import pandas as pd

from loop_weaver.core.tables import SPANS
from loop_weaver.inputs.chromosomes import Chromosomes
from loop_weaver.inputs.dialects import Dialect, read_dialect
from loop_weaver.inputs.loop_dialects import ANCHORS, BEDPE, LOOP_DIALECTS
from loop_weaver.inputs.source import Source
from loop_weaver.inputs.spans import cis_spans, left_first

MAX_USER_PAIRS = 5_000_000
MAX_PREDICTIONS = 20_000_000

_PAIRS = Dialect("bedpe", ANCHORS, shape=f"{BEDPE}+", evident=True, optional={"name": 7})
PREDICTION_DIALECTS = (
    Dialect(
        "lollipop",
        {"chrom1": 1, "chrom2": 1, "start1": 2, "end1": 2, "start2": 3, "end2": 3, "score": 4},
        header="yes_or_no",
        shape="tiini",
        evident=True,
        shifts={"end1": 1, "end2": 1},
    ),
    Dialect("bedpe", ANCHORS | {"score": "probability"}, header="probability"),
    *(
        Dialect(caller.name, ANCHORS | {"fdr": caller.columns["fdr"]}, caller.header)
        for caller in LOOP_DIALECTS
        if caller.header and {*ANCHORS, "fdr"} <= set(caller.columns)
    ),
    Dialect("bedpe", ANCHORS | {"score": "score"}, header="score"),
    Dialect("bedpe", ANCHORS, shape=BEDPE, evident=True),
    Dialect("bedpe", ANCHORS | {"score": 7}, shape=f"{BEDPE}n", evident=True),
    Dialect("bedpe", ANCHORS | {"score": 8}, shape=f"{BEDPE}wn+", evident=True),
)


def read_pairs(source: Source, chromosomes: Chromosomes) -> pd.DataFrame:
    """`SPANS` and the `name` of column 7, or `pair_N` for the file's Nth row."""
    rows, table = read_dialect(source, [_PAIRS], MAX_USER_PAIRS, ragged=True)
    numbered = "pair_" + pd.Series(rows.index + 1).astype("str")
    names = rows.get("name", numbered)
    rows["name"] = names.mask(names.isin(["", "."]), numbered)
    rows = cis_spans(left_first(rows, table), table, chromosomes)
    return rows[[*SPANS, "name"]].reset_index(drop=True)


def read_predictions(path: Path, chromosomes: Chromosomes) -> pd.DataFrame:
    """`SPANS` and a `score` that is higher for a likelier loop, and 1 in an unranked list."""
    rows, table = read_dialect(Source(path, "predictions"), PREDICTION_DIALECTS, MAX_PREDICTIONS)
    if "fdr" in rows:
        rows["score"] = -rows["fdr"]
    if "score" not in rows or rows["score"].isna().all():
        rows["score"] = 1.0
    table.require(rows["score"].notna(), "this prediction has no score.")
    rows = cis_spans(left_first(rows, table), table, chromosomes)
    return rows[[*SPANS, "score"]].reset_index(drop=True)
