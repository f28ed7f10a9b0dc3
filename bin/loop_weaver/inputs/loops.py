"""Loop files: reading them, and marking the rows that count as true."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from loop_weaver.core import tables
from loop_weaver.core.settings import Settings
from loop_weaver.core.targets import TARGETS
from loop_weaver.inputs.chromosomes import Chromosomes
from loop_weaver.inputs.dialects import read_dialect
from loop_weaver.inputs.loop_dialects import ANCHORS, LOOP_DIALECTS
from loop_weaver.inputs.placing import in_order, once_each
from loop_weaver.inputs.source import Source, ledger, notes
from loop_weaver.inputs.spans import cis_spans, left_first
from loop_weaver.inputs.text import TextTable

MAX_LOOPS = 20_000_000
FEW_LOOPS = 200
LOOP_COLUMNS = [*ANCHORS, "count", "pvalue", "fdr"]


@dataclass(frozen=True)
class LoopFiles:
    """One sample's loops, before its files are joined."""

    names: list[str]
    tables: list[pd.DataFrame]
    ledger: pd.DataFrame
    notes: list[str]

    @classmethod
    def of(cls, read: Sequence[tuple[Source, pd.DataFrame]]) -> "LoopFiles":
        files, loops = [source for source, _ in read], [rows for _, rows in read]
        return cls([file.name for file in files], loops, ledger(files), notes(files))

    def joined(self, chromosomes: Chromosomes) -> pd.DataFrame:
        """All files' rows. Of those with the same anchors and assay, the best supported stays."""
        if len(self.tables) < 2:
            return next(iter(self.tables), tables.empty(tables.LOOPS))
        rows = pd.concat(self.tables, ignore_index=True)
        rows = rows.sort_values(
            ["assay", "passed", "count", "fdr"], ascending=[True, False, False, True]
        )
        return in_order(rows.drop_duplicates([*tables.SPANS, "assay"]), chromosomes)


def loops_as_written(source: Source) -> pd.DataFrame:
    """Every loop once, unfiltered, in `LOOP_COLUMNS`. What the file does not carry is missing."""
    return _read(source)[0][LOOP_COLUMNS]


def read_loops(source: Source, chromosomes: Chromosomes, settings: Settings) -> pd.DataFrame:
    """The file as `LOOPS`. A filter may not leave nothing of a file that the target needs."""
    rows = cis_spans(*_read(source), chromosomes)
    lengths = tables.lengths(rows)
    enough_pets, low_fdr = ~(rows["count"] < settings.min_pets), ~(rows["fdr"] > settings.max_fdr)
    filters = {
        f"min_pets {settings.min_pets}": enough_pets,
        f"max_fdr {settings.max_fdr:g}": low_fdr,
        f"min_length {settings.min_length}": lengths >= settings.min_length,
        f"max_length {settings.max_length}": lengths <= settings.max_length,
    }
    for column, words, option in (("count", "counts", "min_pets"), ("fdr", "FDRs", "max_fdr")):
        if rows[column].isna().all():
            source.note(f"it has no {words}, so {option} could not apply.")
    if source.assay in TARGETS[settings.target].loop_assays:
        _account(filters, len(rows), source)
    else:
        source.note(f"{source.assay} loops are not the truth for the target {settings.target}.")
    rows = rows.assign(assay=source.assay, passed=enough_pets & low_fdr)
    return rows[list(tables.LOOPS)].astype(tables.LOOPS).reset_index(drop=True)


def _account(filters: dict[str, Sequence[bool]], total: int, source: Source) -> None:
    left = np.ones(total, bool)
    for name, passes in filters.items():
        before, left = left.sum(), left & np.asarray(passes)
        source.count(f"left after {name}", left.sum())
        if not left.any():
            raise source.problem(
                f"{name} leaves none of the {before:,} loops that reached it. Relax that "
                f"filter, or check that the file's format is {source.format}."
            )
    if left.sum() < FEW_LOOPS:
        source.note(f"only {left.sum()} of its {total:,} loops pass the filters.")


def _read(source: Source) -> tuple[pd.DataFrame, TextTable]:
    rows, table = read_dialect(source, LOOP_DIALECTS, MAX_LOOPS)
    source.count("rejected by the caller", source.events["read"] - len(rows))
    if rows.empty:
        raise source.problem("its caller marked none of its loops as significant.")
    rows = left_first(rows, table).reindex(columns=[*LOOP_COLUMNS, "cis"])
    advice = f"Is the file's format really {source.format}?"
    table.require(~(rows["count"] < 0), f"a count is negative. {advice}")
    for name, words in (("pvalue", "a p-value"), ("fdr", "an FDR")):
        table.require(
            ~((rows[name] < 0) | (rows[name] > 1)), f"{words} is not within 0 and 1. {advice}"
        )
    return once_each(rows, source, LOOP_COLUMNS), table
