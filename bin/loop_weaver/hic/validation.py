"""Looking a prediction's calls and their controls up in a Hi-C matrix, a chromosome at a time."""

from collections.abc import Iterator
from dataclasses import dataclass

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
PROBABILITIES = np.array(
    [0, 0.01, 0.03, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1], np.float32
)


@dataclass(frozen=True)
class Validation:
    resolution: int
    calls: pd.DataFrame
    """One row per call, in their order: `status` and the `MEASURES`."""
    controls: pd.DataFrame
    """`control`, the row of the `call` that it matches, its pixel and the `MEASURES`."""
    piles: dict[str, np.ndarray]
    """`pileup.pile` of the calls used and of either control."""
    by_probability: np.ndarray
    """Per class of `PROBABILITIES`: pixels, and sums of probability, enrichment and its square."""
    balancing: list[dict[str, str | int]]
    region: MapRegion | None


def validate_calls(prediction: Prediction, matrix: Matrix, seed: int) -> Validation:
    step, loops = matrix.resolution, prediction.loops
    flank = pileup.flank_bins(step)
    calls = pd.DataFrame({"status": NO_CHROMOSOME} | dict.fromkeys(MEASURES, np.nan), loops.index)
    piles = {
        name: np.zeros((2, 2 * flank + 1, 2 * flank + 1)) for name in (CALLS, RANDOM, UNCALLED)
    }
    by_probability = np.zeros((4, len(PROBABILITIES) - 1))
    controls, balancing, region, most = [], [], None, 0.0
    by_chrom = rows_by_chrom(loops)
    for chrom, band, best in _scored_bands(prediction, matrix, flank):
        balancing.append(band.balance.summary(chrom))
        rows = by_chrom.get(chrom, np.empty(0, np.int64))
        if not band.balance.usable:
            calls.iloc[rows, 0] = UNBALANCED if band.balance.sums.any() else NO_CHROMOSOME
            continue
        pixels = _pixels(*midpoints(loops.iloc[rows]), step, best.shape[1])
        status = _statuses(pixels, loops["probability"].to_numpy()[rows], band)
        calls.iloc[rows] = pd.DataFrame({"status": status, **_measures(band, pixels)})
        used, rows = pixels[status == USED], rows[status == USED]
        scored = np.flatnonzero(best >= 0)
        scored = scored[
            (scored % best.shape[1] >= pileup.NEAREST) & (band.enrichment.take(scored) >= 0)
        ]
        by_probability += _tally(best.take(scored), band.enrichment.take(scored))

        rng = np.random.default_rng([seed, *chrom.encode()])
        pool = scored[best.take(scored) < np.float32(prediction.threshold)]
        partners = {
            RANDOM: random_pixels(used, band.contact, rng),
            UNCALLED: matched(used, pool, best.shape[1], rng),
        }
        squares = pileup.windows(band.enrichment, flank)
        for name, found in {CALLS: used, **partners}.items():
            piles[name] += pileup.pile(squares, found[found != NO_MATCH])
        for name, found in partners.items():
            controls.append(
                _control_table(found, rows, band, step).assign(control=name, chrom=chrom)
            )

        count, bins = busiest(np.bincount(used // best.shape[1], minlength=len(best)), step)
        if count > most:
            called = np.where(best >= 0, 0, np.nan)
            called.put(pixels, 1)
            maps = observed(band) | {"probability": best, "called": called}
            most, region = count, cut(chrom, bins, step, maps)
    listed = pd.concat(controls, ignore_index=True) if controls else pd.DataFrame()
    return Validation(step, calls, listed, piles, by_probability, balancing, region)


def _scored_bands(
    prediction: Prediction, matrix: Matrix, flank: int
) -> Iterator[tuple[str, Band, np.ndarray]]:
    """Each scored chromosome's band, and in the same layout its pixels' highest probabilities."""
    step, pairs = matrix.resolution, prediction.pairs
    left, right = pairs["left"].to_numpy(), pairs["right"].to_numpy()
    middles = ((prediction.sites["start"] + prediction.sites["end"]) // 2).to_numpy()
    for chrom, sites in progress(rows_by_chrom(prediction.sites).items(), "Validating"):
        rows = slice(*np.searchsorted(left, np.array([sites[0], sites[-1] + 1], left.dtype)))
        if chrom in matrix.sizes and rows.stop > rows.start:
            starts, ends = middles[left[rows]], middles[right[rows]]
            width = (ends - starts).max() // step + 2 + 2 * flank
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


def _control_table(pixels: np.ndarray, calls: np.ndarray, band: Band, step: int) -> pd.DataFrame:
    found = pixels != NO_MATCH
    left, distance = np.divmod(pixels[found], band.contact.shape[1])
    place = {"call": calls[found], "start1": left * step, "start2": (left + distance) * step}
    return pd.DataFrame(place | _measures(band, pixels[found]))


def _tally(probability: np.ndarray, enrichment: np.ndarray) -> np.ndarray:
    classes, count = np.digitize(probability, PROBABILITIES[1:-1]), len(PROBABILITIES) - 1
    weights = (None, probability, enrichment, enrichment**2)
    return np.array([np.bincount(classes, weight, count) for weight in weights])
