"""Weaver's anchors: one site in the middle of each cluster of nearby summits."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from loop_weaver.anchors.summits import sites_at
from loop_weaver.core.intervals import points_within
from loop_weaver.core.line import nearest, on_line
from loop_weaver.core.sample import Sample
from loop_weaver.core.settings import Settings
from loop_weaver.core.strength import peak_strengths

_FURTHEST_SHIFT = 1_800
_ON_MOTIF = 150
_WIDE_OPEN = 1.8


@dataclass(frozen=True)
class Clusters:
    weights: Mapping[str, float]
    """The assays whose summits count, and how much."""
    apart: int
    """Summits closer than this to a stronger one join it."""
    open_sites: bool = False
    """Whether accessible sites count too, if they hold a motif or are among the most open."""

    def __call__(self, sample: Sample, settings: Settings) -> pd.DataFrame:
        summits = self._summits(sample)
        places = on_line(summits, "summit", sample.sizes)
        order = np.argsort(places, kind="stable")
        places, strength = places[order], summits["strength"].to_numpy()[order]
        leaders = thin(places, strength, self.apart)
        cluster = nearest(places[leaders], places)
        pull, away = strength**0.3, places - places[leaders][cluster]
        shift = np.bincount(cluster, pull * away) / np.bincount(cluster, pull)
        centres = summits.iloc[order[leaders]]
        shift = shift.clip(-_FURTHEST_SHIFT, _FURTHEST_SHIFT).round().astype(np.int64)
        return sites_at(centres.assign(summit=centres["summit"] + shift), sample)

    def _summits(self, sample: Sample) -> pd.DataFrame:
        parts = [
            sample.peaks[assay].assign(strength=weight * peak_strengths(sample, assay))
            for assay, weight in self.weights.items()
            if assay in sample.peaks
        ]
        if self.open_sites and "DNase" in sample.peaks:
            peaks, strength = sample.peaks["DNase"], peak_strengths(sample, "DNase")
            at, motifs = (
                on_line(peaks, "summit", sample.sizes),
                on_line(sample.motifs, "start", sample.sizes),
            )
            held = np.searchsorted(motifs, at + _ON_MOTIF) > np.searchsorted(motifs, at - _ON_MOTIF)
            parts.append(peaks.assign(strength=strength / 400)[held | (strength > _WIDE_OPEN)])
        return pd.concat([part[["chrom", "summit", "strength"]] for part in parts])


def thin(places: np.ndarray, strength: np.ndarray, apart: int) -> np.ndarray:
    """Keep sorted places, the strongest first, unless a kept one is under `apart` away."""
    weaker, stronger = points_within(places, places - apart + 1, places + apart)
    tied = strength[stronger] == strength[weaker]
    beaten = (strength[stronger] > strength[weaker]) | (tied & (stronger < weaker))
    weaker, stronger = weaker[beaten], stronger[beaten]
    dropped = np.zeros(len(places), bool)
    while len(weaker):
        leads = np.bincount(weaker, minlength=len(places)) == 0
        dropped[weaker[leads[stronger]]] = True
        undecided = ~dropped[weaker] & ~dropped[stronger]
        weaker, stronger = weaker[undecided], stronger[undecided]
    return np.flatnonzero(~dropped)
