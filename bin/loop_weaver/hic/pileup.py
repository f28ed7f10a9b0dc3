"""Aggregate peak analysis: the mean observed over expected around many pixels."""

import numpy as np
import pandas as pd

NEAREST = 2
"""The first diagonal that counts. Those before it mostly hold unligated and self-ligated DNA."""


def flank_bins(resolution: int) -> int:
    """About 100 kb to each side, in 5 to 10 bins."""
    return min(max(100_000 // resolution, 5), 10)


def windows(enrichment: np.ndarray, flank: int) -> np.ndarray:
    """A view whose entry `[i, d]` is the square of the matrix around the band's pixel `[i, d]`."""
    side, (bins, width) = 2 * flank + 1, enrichment.shape
    padded = np.full((bins + 2 * flank, width + 4 * flank), np.nan, np.float32)
    padded[flank:-flank, 2 * flank + NEAREST : -2 * flank] = enrichment[:, NEAREST:]
    # One row down in the matrix is one row down and one diagonal back in the band.
    row, cell = padded.strides
    return np.lib.stride_tricks.as_strided(
        padded[:, 2 * flank :],
        (bins, width, side, side),
        (row, cell, row - cell, cell),
        writeable=False,
    )


def pile(squares: np.ndarray, pixels: np.ndarray) -> np.ndarray:
    """The sum of the squares around `pixels`, stacked on the number of values in each cell."""
    total = np.zeros((2, *squares.shape[2:]))
    for some in np.array_split(pixels, 1 + len(pixels) // 2_000):
        values = squares[np.divmod(some, squares.shape[1])]
        total[1] += len(some) - np.isnan(values).sum(axis=0)
        total[0] += np.fmax(values, 0, out=values).sum(axis=0)
    return total


def mean_of(total: np.ndarray) -> np.ndarray:
    return total[0] / np.where(total[1] > 0, total[1], np.nan)


def apa_score(total: np.ndarray) -> float:
    """The centre over the corner nearest to the diagonal: Rao et al.'s "peak to lower left"."""
    flank = total.shape[1] // 2
    size = (flank + 2) // 2
    corner = mean_of(total[:, -size:, :size].sum(axis=(1, 2)))
    return float(mean_of(total)[flank, flank] / corner) if corner > 0 else np.nan


def pileup_table(piles: dict[str, np.ndarray], resolution: int) -> pd.DataFrame:
    tables = []
    for name, total in piles.items():
        left, right = (np.indices(total.shape[1:]) - total.shape[1] // 2) * resolution
        cells = {"offset1": left, "offset2": right, "observed_over_expected": mean_of(total)}
        columns = {column: values.ravel() for column, values in cells.items()}
        tables.append(
            pd.DataFrame({"pixels": name, **columns, "values": total[1].ravel().astype(int)})
        )
    return pd.concat(tables, ignore_index=True)
