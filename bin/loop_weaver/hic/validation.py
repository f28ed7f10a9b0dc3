"""Looking a prediction's calls and their controls up in a Hi-C matrix, a chromosome at a time."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from loop_weaver.calls.prediction import Prediction
from loop_weaver.core.progress import progress
from loop_weaver.core.tables import midpoints, rows_by_chrom
from loop_weaver.hic import pileup
from loop_weaver.hic.band import Band, read_band
from loop_weaver.hic.controls import NO_MATCH, matched, random_pixels
from loop_weaver.hic.region import MapRegion, busiest, cut, observed
from loop_weaver.inputs.matrix import Matrix

CALLS, RANDOM, UNCALLED = "calls", "random pairs", "uncalled candidates"
USED = "used"
NO_CHROMOSOME = "no contacts on its chromosome"
UNBALANCED = "its chromosome could not be balanced"
MASKED = "an anchor is in a masked bin"
TOO_SHORT = "its anchors are in the same or neighbouring bins"
NO_EXPECTED = "no contacts at its distance"
SHARED = "a likelier call has the same pixel"
STATUSES = (USED, NO_CHROMOSOME, UNBALANCED, MASKED, TOO_SHORT, NO_EXPECTED, SHARED)
MEASURES = ("contact", "observed_over_expected")
PROBABILITIES = np.array([0, 0.01, 0.03, *np.arange(1, 11) / 10], np.float32)


@dataclass
class Validation:
    """What the matrix says of a prediction. `add` fills it in, one chromosome at a time."""

    prediction: Prediction
    resolution: int
    calls: pd.DataFrame
    """One row per call, in their order: `status` and the `MEASURES`."""
    controls: pd.DataFrame = field(default_factory=pd.DataFrame)
    """`control`, the row of the `call` that it matches, its pixel and the `MEASURES`."""
    piles: dict[str, np.ndarray] = field(default_factory=dict)
    """`pileup.pile` of the calls used and of either control."""
    tallies: list[np.ndarray] = field(default_factory=list)
    """Per class of `PROBABILITIES`: pixels, and sums of probability, enrichment and its square."""
    balancing: list[dict[str, str | int]] = field(default_factory=list)
    region: MapRegion | None = None
    region_calls: float = 0

    def add(self, chrom: str, band: Band, best: np.ndarray, rng: np.random.Generator) -> None:
        """`best` is laid out like the band, and holds each pixel's highest probability."""
        self.balancing.append(band.balance.summary(chrom))
        rows = np.flatnonzero(self.prediction.loops["chrom"] == chrom)
        if not band.balance.usable:
            self.calls.iloc[rows, 0] = UNBALANCED if band.balance.sums.any() else NO_CHROMOSOME
            return
        loops, width = self.prediction.loops.iloc[rows], best.shape[1]
        pixels = _pixels(*midpoints(loops), self.resolution, width)
        status = _statuses(pixels, loops["probability"].to_numpy(), band)
        self.calls.iloc[rows] = pd.DataFrame({"status": status, **_measures(band, pixels)})

        scored = np.flatnonzero(best >= 0)
        scored = scored[(scored % width >= pileup.NEAREST) & (band.enrichment.take(scored) >= 0)]
        self.tallies.append(_tally(best.take(scored), band.enrichment.take(scored)))

        used, pool = pixels[status == USED], scored[best.take(scored) < self._threshold]
        partners = {
            RANDOM: random_pixels(used, band.contact, rng),
            UNCALLED: matched(used, pool, width, rng),
        }
        self._add_controls(chrom, band, rows[status == USED], partners)
        self._add_piles(band, {CALLS: used, **partners})
        self._offer_region(chrom, band, best, pixels, used)

    @property
    def _threshold(self) -> np.float32:
        return np.float32(self.prediction.threshold)

    def _add_controls(
        self, chrom: str, band: Band, rows: np.ndarray, partners: dict[str, np.ndarray]
    ) -> None:
        for name, pixels in partners.items():
            found = pixels != NO_MATCH
            left, distance = np.divmod(pixels[found], band.contact.shape[1])
            starts = {
                "start1": left * self.resolution,
                "start2": (left + distance) * self.resolution,
            }
            whose = {"control": name, "call": rows[found]}
            table = pd.DataFrame({"chrom": chrom} | starts | whose | _measures(band, pixels[found]))
            self.controls = pd.concat([self.controls, table], ignore_index=True)

    def _add_piles(self, band: Band, pixels: dict[str, np.ndarray]) -> None:
        squares = pileup.windows(band.enrichment, pileup.flank_bins(self.resolution))
        for name, own in pixels.items():
            self.piles[name] = self.piles.get(name, 0) + pileup.pile(squares, own[own != NO_MATCH])

    def _offer_region(
        self, chrom: str, band: Band, best: np.ndarray, pixels: np.ndarray, used: np.ndarray
    ) -> None:
        per_bin = np.bincount(used // best.shape[1], minlength=len(best))
        count, bins = busiest(per_bin, self.resolution)
        if count > self.region_calls:
            called = np.where(best >= 0, np.float32(0), best)
            called.put(pixels, 1)
            maps = observed(band) | {"probability": best, "called": called}
            self.region_calls, self.region = count, cut(chrom, bins, self.resolution, maps)


def validate_calls(prediction: Prediction, matrix: Matrix, seed: int) -> Validation:
    unseen = {"status": NO_CHROMOSOME} | dict.fromkeys(MEASURES, np.nan)
    calls = pd.DataFrame(unseen, prediction.loops.index)
    validation = Validation(prediction, matrix.resolution, calls)
    for chrom, band, best in _scored_bands(prediction, matrix):
        validation.add(chrom, band, best, np.random.default_rng([seed, *chrom.encode()]))
    return validation


def _scored_bands(prediction: Prediction, matrix: Matrix) -> Iterator[tuple[str, Band, np.ndarray]]:
    """Each scored chromosome's band, and in the same layout its pixels' highest probabilities."""
    step, pairs = matrix.resolution, prediction.pairs
    left, right = pairs["left"].to_numpy(), pairs["right"].to_numpy()
    middles = ((prediction.sites["start"] + prediction.sites["end"]) // 2).to_numpy()
    for chrom, sites in progress(rows_by_chrom(prediction.sites).items(), "Validating"):
        rows = slice(*np.searchsorted(left, np.array([sites[0], sites[-1] + 1], left.dtype)))
        if chrom in matrix.sizes and rows.stop > rows.start:
            starts, ends = middles[left[rows]], middles[right[rows]]
            width = (ends - starts).max() // step + 2 + 2 * pileup.flank_bins(step)
            band = read_band(matrix, chrom, width)
            best = np.full(band.contact.shape, np.nan, np.float32)
            probability = pairs["probability"].to_numpy()[rows]
            np.fmax.at(best.reshape(-1), _pixels(starts, ends, step, width), probability)
            yield chrom, band, best


def _pixels(left: np.ndarray, right: np.ndarray, step: int, width: int) -> np.ndarray:
    return left // step * (width - 1) + right // step


def _measures(band: Band, pixels: np.ndarray) -> dict[str, np.ndarray]:
    return {name: values.take(pixels).astype(np.float64) for name, values in observed(band).items()}


def _statuses(pixels: np.ndarray, probability: np.ndarray, band: Band) -> np.ndarray:
    order = np.argsort(-probability, kind="stable")
    shared = np.ones(len(pixels), bool)
    shared[order[np.unique(pixels[order], return_index=True)[1]]] = False
    faults = {
        MASKED: np.isnan(band.contact.take(pixels)),
        TOO_SHORT: pixels % band.contact.shape[1] < pileup.NEAREST,
        NO_EXPECTED: np.isnan(band.enrichment.take(pixels)),
        SHARED: shared,
    }
    return np.select(list(faults.values()), list(faults), USED)


def _tally(probability: np.ndarray, enrichment: np.ndarray) -> np.ndarray:
    classes, count = np.digitize(probability, PROBABILITIES[1:-1]), len(PROBABILITIES) - 1
    weights = (None, probability, enrichment, enrichment**2)
    return np.array([np.bincount(classes, weight, count) for weight in weights])
