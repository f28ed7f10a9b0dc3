"""What deleting, inverting or weakening a region does to a sample's peaks and motifs."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from loop_weaver.core.errors import InputError
from loop_weaver.core.sample import Sample
from loop_weaver.core.strength import is_ranked
from loop_weaver.features.motifs import strongest_motif

ACTIONS = DELETE, INVERT, WEAKEN = "delete", "invert", "weaken"
MOTIF_BOUND = ("CTCF", "RAD21", "SMC3")
SEAT_REACH = 200
"""A peak of `MOTIF_BOUND` depends on the best motif within this distance of its summit."""


@dataclass(frozen=True)
class Edit:
    chrom: str
    start: int
    end: int
    action: str
    remaining: float = 0.25
    """The share of its signal that a weakened peak keeps."""

    @property
    def name(self) -> str:
        return f"{self.action} {self.chrom}:{self.start}-{self.end}"

    def holds(self, positions: np.ndarray) -> np.ndarray:
        return (positions >= self.start) & (positions < self.end)

    def forward(self, positions: np.ndarray) -> np.ndarray:
        """Where bases of the reference lie after the edit. Deleted ones fall on the junction."""
        if self.action == DELETE:
            return positions - (np.clip(positions, self.start, self.end) - self.start)
        mirrored = self.holds(positions) & (self.action == INVERT)
        return np.where(mirrored, self.start + self.end - 1 - positions, positions)

    def back(self, positions: np.ndarray) -> np.ndarray:
        """Where bases of the edited chromosome came from."""
        if self.action == DELETE:
            return positions + (positions >= self.start) * (self.end - self.start)
        return self.forward(positions)


def edited(part: Sample, edit: Edit) -> Sample:
    """A part of the edit's chromosome with the edit's effects, still in reference coordinates."""
    motifs = part.motifs
    if edit.action == INVERT:
        return _inverted(part, edit)
    cut = ((motifs["start"] < edit.end) & (motifs["end"] > edit.start)).to_numpy()
    peaks = {}
    for assay, table in part.peaks.items():
        hit = _is_hit(table, edit, motifs, cut) if assay in MOTIF_BOUND else _mostly_in(table, edit)
        if edit.action == DELETE:
            peaks[assay] = table[~hit].reset_index(drop=True)
            continue
        if hit.any() and not is_ranked(part, assay):
            raise InputError(
                f"cannot {edit.name}: the {assay} peaks of {part.name} have no strengths. "
                "Give narrowPeak files or signal, or delete the site."
            )
        peaks[assay] = table.assign(signal=table["signal"] * np.where(hit, edit.remaining, 1))
    kept = motifs[~cut].reset_index(drop=True) if edit.action == DELETE else motifs
    return replace(part, peaks=peaks, motifs=kept)


def _inverted(part: Sample, edit: Edit) -> Sample:
    """Summits beside a motif that is inverted alone turn with it: cohesin changes sides."""
    flipped = edit.holds(_middles(part.motifs))
    motifs = part.motifs.assign(strand=part.motifs["strand"].mask(flipped, np.negative))
    peaks, axis = dict(part.peaks), edit.start + edit.end
    for assay in peaks.keys() & MOTIF_BOUND if edit.end - edit.start <= SEAT_REACH else ():
        table = peaks[assay].copy()
        turns = _is_hit(table, edit, motifs, flipped) & ~edit.holds(table["summit"].to_numpy())
        mirrored = axis - table.loc[turns, ["end", "start", "summit"]].to_numpy() - [0, 0, 1]
        table.loc[turns, ["start", "end", "summit"]] = mirrored
        peaks[assay] = table
    return replace(part, peaks=peaks, motifs=motifs)


def rearranged(part: Sample, edit: Edit) -> Sample:
    """An `edited` part in the coordinates of the edited chromosome."""
    if edit.action == WEAKEN:
        return part
    return replace(
        part,
        peaks={assay: _moved(table, edit) for assay, table in part.peaks.items()},
        motifs=_moved(part.motifs, edit),
        domains=_moved(part.domains[part.domains["chrom"] == edit.chrom], edit),
        blacklist=_moved(part.blacklist[part.blacklist["chrom"] == edit.chrom], edit),
    )


def _middles(table: pd.DataFrame) -> np.ndarray:
    return (table["start"].to_numpy() + table["end"].to_numpy()) // 2


def _mostly_in(peaks: pd.DataFrame, edit: Edit) -> np.ndarray:
    within = peaks["end"].clip(upper=edit.end) - peaks["start"].clip(lower=edit.start)
    return (2 * within >= peaks["end"] - peaks["start"]).to_numpy()


def _is_hit(peaks: pd.DataFrame, edit: Edit, motifs: pd.DataFrame, cut: np.ndarray) -> np.ndarray:
    """Whether the edit takes a peak's summit, or any base of the motif that it depends on."""
    sites = peaks.assign(position=peaks["summit"])
    marked = motifs.assign(strand=cut.astype(np.int8))
    return edit.holds(peaks["summit"].to_numpy()) | (
        strongest_motif(sites, marked, SEAT_REACH)[1] > 0
    )


def _moved(table: pd.DataFrame, edit: Edit) -> pd.DataFrame:
    """A deletion trims regions. An inversion moves those whose summit, or middle, it holds."""
    start, end = table["start"].to_numpy(), table["end"].to_numpy()
    centre = table["summit"].to_numpy() if "summit" in table else _middles(table)
    if edit.action == DELETE:
        start, end = edit.forward(start), edit.forward(end)
    else:
        turned, axis = edit.holds(centre), edit.start + edit.end
        start, end = np.where(turned, axis - end, start), np.where(turned, axis - start, end)
    table = table.assign(start=np.maximum(start, 0), end=end)
    if "summit" in table:
        table["summit"] = np.minimum(edit.forward(centre), end - 1)
    return table[start < end].sort_values("start", kind="stable", ignore_index=True)
