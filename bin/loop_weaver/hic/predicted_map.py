"""A predicted contact map, pixel by pixel beside the observed one and the known loops."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from loop_weaver.calls.prediction import Prediction
from loop_weaver.core.intervals import holding
from loop_weaver.core.tables import has_length, midpoints
from loop_weaver.features.labels import LOOP, UNKNOWN
from loop_weaver.hic.band import Band
from loop_weaver.hic.labels import bands, label_pixels, pixels_of, with_labels
from loop_weaver.hic.region import MapRegion, busiest, cut, observed
from loop_weaver.inputs.matrix import Matrix
from loop_weaver.methods.candidates import Candidates


@dataclass(frozen=True)
class PredictedMap:
    prediction: Prediction
    candidates: Candidates
    """Unlike those for training, they have every label that the matrix gives."""
    probability: np.ndarray
    """One for each candidate pair; NaN where it was not scored."""
    measured: list[str] = field(default_factory=list)
    """The chromosomes that the matrix could label."""
    balancing: list[dict[str, str | int]] = field(default_factory=list)
    region: MapRegion | None = None

    @classmethod
    def of(cls, prediction: Prediction, candidates: Candidates) -> "PredictedMap":
        probability = np.full(len(candidates.pairs), np.nan, np.float32)
        pairs = prediction.pairs
        rows = _rows(candidates, pairs["left"].to_numpy(), pairs["right"].to_numpy())
        probability[rows] = pairs["probability"]
        unknown = np.full(len(probability), UNKNOWN, np.int8)
        return cls(prediction, with_labels(candidates, unknown), probability)

    def beside(self, matrix: Matrix) -> "PredictedMap":
        """With labels from the matrix, and the fullest region that it covers."""
        labels, measured, balancing = self.candidates.labels.copy(), [], []
        most, region = 0.0, None
        for chrom, rows, band in bands(self.candidates, matrix):
            balancing.append(band.balance.summary(chrom))
            if band.balance.usable:
                measured.append(chrom)
                labels[rows] = label_pixels(band.contact)[pixels_of(self.candidates, rows)]
                count, fullest = self._fullest(chrom, rows, band)
                most, region = (count, fullest) if count > most else (most, region)
        candidates = with_labels(self.candidates, labels)
        return replace(
            self, candidates=candidates, measured=measured, balancing=balancing, region=region
        )

    def some_region(self) -> MapRegion | None:
        """`region`, or failing that one of the first scored chromosome."""
        scored = (
            self._fullest(chrom, rows, None)[1]
            for chrom, rows in self.candidates.chromosomes()
            if self.probability[rows[0]] >= 0
        )
        return self.region or next(scored, None)

    def _fullest(self, chrom: str, rows: np.ndarray, band: Band | None) -> tuple[float, MapRegion]:
        left, distance = pixels_of(self.candidates, rows)
        step = int(self.candidates.facts["resolution"])
        probability = np.full(((left + distance).max() + 1, distance.max() + 1), np.nan, np.float32)
        probability[left, distance] = self.probability[rows]
        count, bins = busiest((probability >= 0).sum(axis=1), step)
        maps = (observed(band) if band else {}) | {"probability": probability}
        return count, cut(chrom, bins, step, maps).called_from(self.prediction.threshold)

    def coverage(self, loops: pd.DataFrame) -> pd.DataFrame:
        """Per assay of some `LOOPS`, the shares that lie on predicted and on true contacts."""
        scored = set(self.prediction.sites["chrom"].iloc[self.prediction.pairs["left"].unique()])
        fits = has_length(loops, *self.candidates.lengths)
        loops = loops[loops["passed"] & fits & loops["chrom"].isin(scored)]
        bins = (
            holding(loops.assign(at=at), "at", self.candidates.sites) for at in midpoints(loops)
        )
        rows = _rows(self.candidates, *bins)
        everywhere = np.flatnonzero(self.probability >= 0)
        table = [
            {"pixels_of": f"{assay} loops", "known": len(own), **self._shares(own[own >= 0])}
            for assay in sorted(set(loops["assay"]))
            for own in [rows[loops["assay"] == assay]]
        ]
        return pd.DataFrame([*table, {"pixels_of": "the whole map", **self._shares(everywhere)}])

    def on(self, chroms: Collection[str]) -> np.ndarray:
        """Whether each pair lies on one of `chroms`."""
        return self.candidates.sites["chrom"].isin(chroms).to_numpy()[self.candidates.left]

    def _shares(self, rows: np.ndarray) -> dict[str, float]:
        called = self.probability[rows] >= np.float32(self.prediction.threshold)
        labels = self.candidates.labels[rows[self.on(self.measured)[rows]]]
        return {
            "on_map": len(rows),
            "predicted_contacts": called.mean() if len(rows) else np.nan,
            "observed_contacts": (labels == LOOP).mean() if len(labels) else np.nan,
        }


def _rows(candidates: Candidates, left: np.ndarray, right: np.ndarray) -> np.ndarray:
    """The row of the candidate pair of each two sites, or -1."""
    keys = candidates.left.astype(np.int64) << 32 | candidates.right
    wanted = left.astype(np.int64) << 32 | right
    rows = np.searchsorted(keys, wanted)
    return np.where(keys.take(rows, mode="clip") == wanted, rows, -1)
