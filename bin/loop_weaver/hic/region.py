"""A stretch of a contact map, small enough to draw."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from loop_weaver.hic.band import Band


@dataclass(frozen=True)
class MapRegion:
    chrom: str
    start: int
    resolution: int
    maps: dict[str, np.ndarray]
    """Symmetric arrays of bins by bins, the first at `start`. NaN where nothing is known."""

    @property
    def end(self) -> int:
        return self.start + self.resolution * len(next(iter(self.maps.values())))

    def called_from(self, threshold: float) -> "MapRegion":
        """With the map `called`: whether `probability` reaches the threshold."""
        probability = self.maps["probability"]
        called = np.where(probability >= 0, probability >= np.float32(threshold), np.nan)
        return replace(self, maps=self.maps | {"called": called})

    def table(self) -> pd.DataFrame:
        """One row for each pixel of the upper triangle of which something is known."""
        i, j = np.triu_indices((self.end - self.start) // self.resolution)
        starts = {
            "start1": self.start + i * self.resolution,
            "start2": self.start + j * self.resolution,
        }
        values = {name: square[i, j] for name, square in self.maps.items()}
        table = pd.DataFrame({"chrom": self.chrom, **starts, **values})
        return table.dropna(subset=list(values), how="all")


def observed(band: Band) -> dict[str, np.ndarray]:
    return {"contact": band.contact, "observed_over_expected": band.enrichment}


def cut(chrom: str, bins: range, resolution: int, bands: dict[str, np.ndarray]) -> MapRegion:
    """The `bins` of some arrays that are laid out as bands."""
    i, j = np.ix_(bins, bins)
    left, distance = np.minimum(i, j), np.abs(j - i)
    maps = {
        name: np.where(distance < band.shape[1], band[left, distance % band.shape[1]], np.nan)
        for name, band in bands.items()
    }
    return MapRegion(chrom, bins.start * resolution, resolution, maps)


def busiest(per_bin: np.ndarray, resolution: int) -> tuple[float, range]:
    """The stretch of about 2 Mb, in 30 to 200 bins, over which `per_bin` adds up to the most."""
    size = min(max(2_000_000 // resolution, 30), 200, len(per_bin))
    sums = np.convolve(per_bin, np.ones(size), mode="valid")
    first = int(sums.argmax())
    return sums[first], range(first, first + size)
