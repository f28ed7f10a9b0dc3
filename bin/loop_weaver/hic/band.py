"""The balanced pixels near one chromosome's diagonal, as a dense array."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from loop_weaver.core.errors import InputError
from loop_weaver.hic.balancing import Balance, find_weights
from loop_weaver.inputs.matrix import Matrix

MOST_PIXELS = 300_000_000


@dataclass(frozen=True)
class Band:
    """Entry `[i, d]` of each array is the pixel of bin `i` and bin `i + d`."""

    contact: np.ndarray
    """Balanced, on the scale of the raw counts. NaN where a bin is masked or past the end."""
    balance: Balance

    @cached_property
    def expected(self) -> np.ndarray:
        """The mean contact at each distance; NaN where that is 0."""
        known = ~np.isnan(self.contact)
        sums = self.contact.sum(axis=0, where=known, dtype=np.float64)
        return np.where(sums > 0, sums / np.maximum(known.sum(axis=0), 1), np.nan)

    @cached_property
    def enrichment(self) -> np.ndarray:
        """Observed over expected."""
        return self.contact / self.expected.astype(np.float32)


def read_band(matrix: Matrix, chrom: str, width: int) -> Band:
    """Balance the whole chromosome, and keep its first `width` diagonals."""
    bins = -(-matrix.sizes[chrom] // matrix.resolution)
    if bins * width > MOST_PIXELS:
        raise InputError(
            f"{chrom} has {bins * width:,} pixels within a loop's length of the diagonal, and the "
            f"limit is {MOST_PIXELS:,}. Raise hic_resolution, or lower max_length."
        )
    counts = matrix.counts(chrom)
    balance = find_weights(counts, matrix.vectors(chrom))
    weights = balance.weights * np.sqrt(balance.depth)
    padded = np.append(weights, np.full(width - 1, np.nan)).astype(np.float32)
    contact = _diagonals(counts, width) * padded[:bins, None]
    contact *= np.lib.stride_tricks.sliding_window_view(padded, width)
    return Band(contact, balance)


def _diagonals(counts: sparse.csr_array, width: int) -> np.ndarray:
    """Pixels beyond `width` all go to one further column, which is then cut off."""
    distances = np.repeat(np.arange(counts.shape[0], dtype=np.int32), np.diff(counts.indptr))
    np.minimum(np.subtract(counts.indices, distances, out=distances), width, out=distances)
    parts = counts.data.astype(np.float32), distances, counts.indptr
    return sparse.csr_array(parts, (counts.shape[0], width + 1)).toarray()[:, :width]
