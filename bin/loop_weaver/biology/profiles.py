"""The little that the analyses need of a sample, so that many samples fit in memory."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from loop_weaver.biology.binding import bound_anchors, strongest_peak
from loop_weaver.biology.enhancers import MARK, stitched_enhancers
from loop_weaver.biology.network import Network, build_network
from loop_weaver.calls.annotate import genes_inside, orientations
from loop_weaver.calls.prediction import Prediction
from loop_weaver.core.errors import InputError
from loop_weaver.core.intervals import Indices
from loop_weaver.core.sample import Sample
from loop_weaver.core.settings import Settings
from loop_weaver.core.tables import SPANS, anchors
from loop_weaver.core.targets import TARGETS
from loop_weaver.features.motifs import strongest_motif

MEASURED = "measured"
ABSENT_BELOW = 0.25
"""A sample clearly lacks a loop that it scores below this share of its threshold."""


@dataclass(frozen=True)
class LoopSet:
    """One sample's measured loops, or one method's calls for it."""

    loops: pd.DataFrame
    """`SPANS`, `orientation` as its number, and `strength`: a PET count or a probability."""
    near_misses: pd.DataFrame
    """The `SPANS` of pairs that were neither called nor clearly lacking. None if measured."""
    chroms: set[str]
    """Those that were measured or scored. Elsewhere the absence of a loop means nothing."""
    genes: Indices
    """Every (loop, gene of the sample inside it)."""
    bound: np.ndarray
    """Whether each left anchor (row 0) and right anchor (row 1) has a peak in the sample."""
    network: Network


@dataclass(frozen=True)
class Profile:
    name: str
    proteins: dict[str, pd.DataFrame]
    """The peaks of the target's protein, and then of RAD21 if the sample has them."""
    genes: pd.DataFrame
    enhancers: pd.DataFrame | None
    sets: dict[str, LoopSet]
    """By `measured` or `predicted_METHOD`. Only sets of one name are ever compared."""

    @property
    def peaks(self) -> pd.DataFrame:
        return next(iter(self.proteins.values()))

    def add(
        self, name: str, loops: pd.DataFrame, near_misses: pd.DataFrame, chroms: Iterable[str]
    ) -> None:
        strength = loops["count" if name == MEASURED else "probability"].astype(float)
        table = _spans(loops).assign(orientation=orientations(loops), strength=strength)
        genes, network = genes_inside(table, self.genes), build_network(table, self.proteins)
        bound = bound_anchors(table, self.peaks)
        self.sets[name] = LoopSet(table, _spans(near_misses), set(chroms), genes, bound, network)


def make_profiles(
    samples: Iterable[Sample], predictions: Iterable[Prediction], settings: Settings
) -> list[Profile]:
    """One profile per sample, by name. Each sample and prediction is let go once it is read."""
    profiles = {sample.name: _profile(sample, settings) for sample in samples}
    for one in predictions:
        if one.sample not in profiles:
            raise InputError(f"there is a prediction for {one.sample}, but not that sample.")
        scored = np.bincount(one.pairs["left"], minlength=len(one.sites)) > 0
        chroms = one.sites.loc[scored, "chrom"].unique()
        profiles[one.sample].add(f"predicted_{one.method}", one.loops, _near_misses(one), chroms)
    return [profiles[name] for name in sorted(profiles)]


def _spans(loops: pd.DataFrame) -> pd.DataFrame:
    return loops[list(SPANS)].astype({"chrom": "category"})


def _near_misses(prediction: Prediction) -> pd.DataFrame:
    likely = prediction.pairs["probability"] >= ABSENT_BELOW * prediction.threshold
    return prediction.scores(np.setdiff1d(np.flatnonzero(likely), prediction.loops["pair"]))


def _profile(sample: Sample, settings: Settings) -> Profile:
    assays = [TARGETS[settings.target].protein, "RAD21"]
    proteins = {
        assay: sample.peaks[assay][["chrom", "summit", "signal"]].astype({"chrom": "category"})
        for assay in assays
        if assay in sample.peaks
    }
    enhancers = stitched_enhancers(sample) if MARK in sample.peaks else None
    profile = Profile(sample.name, proteins, sample.genes, enhancers, {})
    if len(loops := sample.true_loops(settings)):
        left, right = (_strands(side, sample) for side in anchors(loops))
        loops = loops.assign(strand1=left, strand2=right)
        profile.add(MEASURED, loops, loops[:0], loops["chrom"].unique())
    return profile


def _strands(regions: pd.DataFrame, sample: Sample) -> np.ndarray:
    """That of the best motif at each anchor's strongest CTCF summit, or else at its middle."""
    position = ((regions["start"] + regions["end"]) // 2).to_numpy().copy()
    if (peaks := sample.peaks.get("CTCF")) is not None:
        rows = strongest_peak(regions, peaks)
        position[rows >= 0] = peaks["summit"].to_numpy()[rows[rows >= 0]]
    return strongest_motif(regions.assign(position=position), sample.motifs)[1]
