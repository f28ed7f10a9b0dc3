"""Peak files, and the joining of their replicates."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from loop_weaver.core.intervals import around, clusters, merge, touches
from loop_weaver.core.tables import PEAKS
from loop_weaver.inputs.chromosomes import Chromosomes
from loop_weaver.inputs.dialects import read_dialect
from loop_weaver.inputs.peak_dialects import PEAK_DIALECTS
from loop_weaver.inputs.placing import in_order, intervals, is_position, once_each, placed
from loop_weaver.inputs.source import Source
from loop_weaver.inputs.text import TextTable

MAX_PEAKS = 5_000_000
PEAK_COLUMNS = ["chrom", "start", "end", "summit", "signal", "neglog10_p", "neglog10_q"]
SICER_MAX_FDR = 0.01
_STRENGTHS = {"signal": "signal", "neglog10_p": "-log10 p", "neglog10_q": "-log10 q",
              "score": "score"}  # fmt: skip
_SHARED_TO_SCALE = 20
_SUMMIT_WIDTH = 200


def peaks_as_written(source: Source) -> pd.DataFrame:
    """Every row, in `PEAK_COLUMNS`. What the file does not carry is missing."""
    rows = _read(source)[0][PEAK_COLUMNS]
    if source.format == "macs_summits":
        rows = rows.assign(start=np.nan, end=np.nan)
    return rows.astype({"start": "Int64", "end": "Int64", "summit": "Int64"})


def read_peaks(source: Source, chromosomes: Chromosomes) -> pd.DataFrame:
    """The file as `PEAKS`."""
    rows, table = _read(source)
    if source.format == "bed" and _are_reads(rows, table):
        raise source.problem("its rows are short and on both strands: its type should be reads.")
    if source.format == "sicer_summary":
        failed = rows["q"] > SICER_MAX_FDR
        source.count(f"with an FDR above {SICER_MAX_FDR}", failed.sum())
        if (rows := rows[~failed]).empty:
            raise source.problem(f"no island has an FDR of {SICER_MAX_FDR} or less.")
    signal = _strength(rows, source)
    kept = {name: rows[name] for name in ("chrom", "start", "end", "summit")}
    if (kept["end"].to_numpy() - kept["start"].to_numpy()).max() <= 1:
        source.note(f"it holds only summits, so each peak is taken as {_SUMMIT_WIDTH} bases wide.")
        at, reach = rows["start"], _SUMMIT_WIDTH // 2
        kept |= {"summit": at, "start": (at - reach).clip(lower=0), "end": at + reach}
    rows = placed(pd.DataFrame(kept | {"signal": signal}, copy=False), table, chromosomes)
    start, end, given = (rows[name].to_numpy() for name in ("start", "end", "summit"))
    source.count("with the summit moved inside the peak", ((given < start) | (given >= end)).sum())
    summit = np.where(np.isnan(given), (start + end) // 2, np.clip(given, start, end - 1))
    columns = {name: rows[name].array for name in PEAKS} | {"summit": summit.astype(np.int64)}
    peaks = pd.DataFrame(columns, copy=False)
    if ((start[1:] == start[:-1]) & (summit[1:] == summit[:-1])).any():
        return once_each(peaks, source, list(PEAKS)).reset_index(drop=True)
    return peaks


def outside(peaks: pd.DataFrame, blacklist: pd.DataFrame, source: Source) -> pd.DataFrame:
    """The peaks whose summits are not blacklisted."""
    if len(blacklist):
        banned = touches(around(peaks, "summit"), blacklist)
        source.count("in the blacklist", banned.sum())
        peaks = peaks[~banned].reset_index(drop=True)
        if peaks.empty and banned.any():
            raise source.problem("the blacklist leaves none of its peaks. Check --blacklist.")
    source.count("peaks kept", len(peaks))
    return peaks


def join_replicates(replicates: Sequence[pd.DataFrame], chromosomes: Chromosomes) -> pd.DataFrame:
    """One site for each run of overlapping peaks, with the strongest one's summit.

    Its signal is the mean over the replicates that have it, once they share a scale.
    """
    if len(replicates) == 1:
        return replicates[0]
    peaks = pd.concat(replicates, keys=range(len(replicates)), names=["replicate"]).reset_index(0)
    peaks = in_order(peaks, chromosomes)
    peaks["site"] = clusters(peaks)
    signals = peaks.groupby(["site", "replicate"])["signal"].max().unstack()
    typical = signals.dropna(axis=1, how="all").dropna()
    if len(typical) >= _SHARED_TO_SCALE and (typical.median() > 0).all():
        scale = typical.median().mean() / typical.median()
        signals *= scale
        peaks["signal"] *= peaks["replicate"].map(scale)
    ranked = peaks.sort_values(["site", "signal", "summit"], ascending=[True, False, True])
    return merge(peaks).assign(
        summit=ranked.drop_duplicates("site")["summit"].to_numpy(),
        signal=signals.mean(axis=1).to_numpy(),
    )


def _read(source: Source) -> tuple[pd.DataFrame, TextTable]:
    rows, table = read_dialect(source, PEAK_DIALECTS, MAX_PEAKS)
    absent = {name: np.nan for name in ["summit", *_STRENGTHS] if name not in rows}
    rows = rows.assign(**absent)
    if rows["start"].isna().all():
        rows = rows.assign(start=rows["summit"], end=rows["summit"] + 1)
    rows = intervals(rows, table)
    summit = rows["summit"].to_numpy()
    whole = pd.Series(is_position(summit) | np.isnan(summit), rows.index)
    table.require(whole, "a summit is not a whole number.")
    return rows, table


def _are_reads(rows: pd.DataFrame, table: TextTable) -> bool:
    strands = {cells[5] for cells in table.rows if len(cells) > 5}
    return strands == {"+", "-"} and 25 <= (rows["end"] - rows["start"]).median() <= 151


def _strength(rows: pd.DataFrame, source: Source) -> np.ndarray:
    """The first measure of strength that tells peaks apart. Infinite values become the largest."""
    for column, words in _STRENGTHS.items():
        values = rows[column].to_numpy()
        lowest, highest = np.fmin.reduce(values), np.fmax.reduce(values)
        if lowest < highest or (len(rows) == 1 and highest > 0):
            if column != "signal":
                source.note(f"it has no signal, so peaks are ranked by their {words}.")
            return values.clip(0, values.max(initial=0, where=np.isfinite(values)))
    source.note("nothing in it tells strong peaks from weak ones.")
    return np.full(len(rows), np.nan)
