"""Which weights balance a chromosome: the file's own if they work, and else ours."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from loop_weaver.hic.knight_ruiz import Product, knight_ruiz, symmetric

THIN = 0.1
"""A bin with less than this share of the median bin's contacts is masked."""
FEWEST_PARTNERS = (2, 3, 5, 10, 20)
"""While balancing fails, bins that touch fewer other bins than this are masked too."""
FLAT = 0.02
"""A stored vector is valid if it brings every row's sum this close to the median."""
SUMMARY = ("chrom", "bins", "with_contacts", "masked", "weights", "note")
OURS, EMPTY, FAILED = "Loop Weaver", "none: no contacts", "none: did not converge"


@dataclass(frozen=True)
class Balance:
    weights: np.ndarray
    """They multiply, make each row sum to 1, and are NaN for masked bins."""
    origin: str
    sums: np.ndarray
    """Each bin's raw contacts."""
    note: str = ""
    """What happened, as a phrase that follows the chromosome's name."""

    @property
    def usable(self) -> bool:
        return self.origin not in (EMPTY, FAILED)

    @property
    def depth(self) -> float:
        """The mean raw contacts of the bins that are not masked."""
        return float(self.sums[~np.isnan(self.weights)].mean()) if self.usable else np.nan

    def summary(self, chrom: str) -> dict[str, str | int]:
        covered = int((self.sums > 0).sum())
        masked = covered - int(np.isfinite(self.weights).sum())
        values = (chrom, len(self.weights), covered, masked, self.origin, self.note)
        return dict(zip(SUMMARY, values, strict=True))


def find_weights(
    counts: sparse.csr_array, stored: Mapping[str, np.ndarray], solve: bool = False
) -> Balance:
    """Balance an upper triangle. With `solve`, a valid stored vector gives only its mask."""
    times, nothing = symmetric(counts), np.full(counts.shape[0], np.nan)
    sums = times(np.ones(len(nothing)))
    covered = int((sums > 0).sum())
    if not covered:
        return Balance(nothing, EMPTY, sums, "no contacts")
    faults = []
    for name, vector in stored.items():
        known = np.isfinite(vector) & (vector > 0) & (sums > 0)
        if 2 * known.sum() < covered:
            faults.append(f"the file's {name} vector is {'mostly ' * bool(known.any())}empty")
        elif (found := _flattening(times, vector, known)) is None:
            faults.append(f"the file's {name} vector does not even out the row sums")
        elif not solve:
            return Balance(found[0], f"the file's {name}, {found[1]}", sums)
        elif (weights := knight_ruiz(times, np.isfinite(found[0]))) is not None:
            return Balance(weights, OURS, sums, f"balanced with the mask of the file's {name}")
    why = " and ".join(faults) + ", so " if faults else ""
    weights, how = _solve(counts, times, sums >= THIN * np.median(sums[sums > 0]))
    if weights is None:
        return Balance(nothing, FAILED, sums, f"{why}{how}")
    return Balance(weights, OURS, sums, f"{why}balanced by Loop Weaver's Knight-Ruiz{how}")


def _flattening(
    times: Product, vector: np.ndarray, known: np.ndarray
) -> tuple[np.ndarray, str] | None:
    """The vector as weights. Its name does not say whether it divides; the row sums do."""
    for power, direction in ((-1, "dividing"), (1, "multiplying")):
        weights = np.zeros(len(vector))
        weights[known] = vector[known].astype(np.float64) ** power
        sums = weights * times(weights)
        live = sums > 0
        if live.any() and np.abs(sums[live] / np.median(sums[live]) - 1).max() <= FLAT:
            return np.where(live, weights / np.sqrt(sums[live].mean()), np.nan), direction
    return None


def _solve(
    counts: sparse.csr_array, times: Product, kept: np.ndarray
) -> tuple[np.ndarray | None, str]:
    if (weights := knight_ruiz(times, kept)) is not None:
        return weights, ""
    pattern = sparse.csr_array((np.ones(counts.nnz), counts.indices, counts.indptr), counts.shape)
    touching, itself = symmetric(pattern), pattern.diagonal()
    for fewest in FEWEST_PARTNERS:
        while (lonely := kept & (touching(kept * 1.0) - itself < fewest)).any():
            kept = kept & ~lonely
        if (weights := knight_ruiz(times, kept)) is not None:
            return weights, (
                f", which converged once bins that touch fewer than {fewest} others were masked"
            )
    return None, "left out: too sparse for Knight-Ruiz to converge. Use larger bins"


def balancing_notes(summaries: Iterable[Mapping[str, object]], resolution: int) -> list[str]:
    """One sentence for each thing that happened, with the chromosomes that it happened to."""
    table = pd.DataFrame(summaries, columns=["chrom", "note"])
    notes = []
    for note, chroms in table[table["note"] != ""].groupby("note", sort=False)["chrom"]:
        more = f" and {len(chroms) - 25} more" if len(chroms) > 25 else ""
        notes.append(f"{', '.join(chroms[:25])}{more} in bins of {resolution:,} bases: {note}.")
    return notes
