"""Files of plain regions: domains, the blacklist, and the edits that `perturb` makes."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import pandas as pd

from loop_weaver.core.intervals import merge
from loop_weaver.core.tables import REGIONS, empty
from loop_weaver.inputs.chromosomes import Chromosomes
from loop_weaver.inputs.dialects import Dialect, read_dialect, two_anchors
from loop_weaver.inputs.peak_dialects import INTERVAL
from loop_weaver.inputs.placing import in_order, intervals, placed
from loop_weaver.inputs.source import Source

MAX_REGIONS = 5_000_000
_BED = Dialect("bed", INTERVAL, shape="tii+", evident=True)
DOMAIN_DIALECTS = (
    Dialect("arrowhead", INTERVAL | {"start2": "y1", "end2": "y2"}, header="x1,x2,y1,y2"),
    _BED,
)


def read_blacklist(source: Source, chromosomes: Chromosomes) -> pd.DataFrame:
    """Disjoint `REGIONS`."""
    rows, table = read_dialect(source, [_BED], MAX_REGIONS, ragged=True)
    return merge(placed(intervals(rows, table), table, chromosomes)[list(REGIONS)])


def read_domains(source: Source, chromosomes: Chromosomes) -> pd.DataFrame:
    """`REGIONS`, which may nest and overlap."""
    rows, table = read_dialect(source, DOMAIN_DIALECTS, MAX_REGIONS)
    if 2 * sum(map(two_anchors, table.rows)) > len(table.rows):
        raise source.problem("its rows have two anchors: they are loops. Check its type.")
    rows = intervals(rows, table)
    if (rows["end"] - rows["start"]).median() <= 1:
        raise source.problem("its rows have no length: they are borders. Give the domains.")
    return placed(rows, table, chromosomes)[list(REGIONS)]


def disjoint_domains(files: Sequence[pd.DataFrame], chromosomes: Chromosomes) -> pd.DataFrame:
    """Domains that share a base become one. Those that only touch stay apart."""
    return merge(in_order(pd.concat(files), chromosomes)) if files else empty(REGIONS)


def read_edits(path: Path, chromosomes: Chromosomes, actions: Sequence[str]) -> pd.DataFrame:
    """`REGIONS`, and the `action` of column 4: the first of `actions` where there is none."""
    source = Source(path, "edits")
    dialect = replace(_BED, optional={"action": 4})
    rows, table = read_dialect(source, [dialect], MAX_REGIONS, ragged=True)
    typed = rows.get("action", pd.Series("", rows.index)).str.lower()
    rows = intervals(rows, table).assign(action=typed.mask(typed.isin(["", "."]), actions[0]))
    table.require(
        rows["action"].isin(actions), f"column 4 must be empty or one of {', '.join(actions)}."
    )
    used = pd.Series([chromosomes.resolve(name) is not None for name in rows["chrom"]])
    table.require(used, "this edit is not on one of the chromosomes in use.")
    return placed(rows, table, chromosomes)[[*REGIONS, "action"]].reset_index(drop=True)
