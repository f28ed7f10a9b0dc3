"""One cell type on one chromosome: what is bound and active, and where cohesin ends up.

Each cohesin ring loads, more often near an enhancer, and reels in DNA on both sides until it falls
off. A side stops early at a bound CTCF site that faces it. Rings do not block each other.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from .genome import Chromosome

RINGS_PER_MB = 6_000
PROCESSIVITY = 320_000
"""How far one side of a ring travels on average if nothing stops it."""
BACKWARD_STALL = 0.06
"""How well a site stops a ring that comes from behind, relative to one that it faces."""


@dataclass(frozen=True)
class Cell:
    chromosome: Chromosome
    occupancy: np.ndarray
    """Per site, the share of cells in which CTCF is bound."""
    expression: np.ndarray
    """Per gene."""
    activity: np.ndarray
    """Per enhancer."""
    silenced: pd.DataFrame
    """start, end: the domains that are switched off."""
    rings: pd.DataFrame
    """Both sides' positions (left, right) and the sites they stopped at (left_site, right_site).

    The site is -1 for a side that was still moving.
    """

    @property
    def cohesin(self) -> np.ndarray:
        """Per site, the number of rings that it holds."""
        stops = self.rings[["left_site", "right_site"]].to_numpy()
        return np.bincount(stops[stops >= 0], minlength=len(self.occupancy))

    def barriers(self, positions: np.ndarray) -> np.ndarray:
        """How much insulation lies left of each position. A difference is what lies between."""
        before = np.concatenate([[0], np.cumsum(self.occupancy**2)])
        return before[np.searchsorted(self.chromosome.sites["at"], positions)]


def make_cell(chromosome: Chromosome, rng: np.random.Generator) -> Cell:
    sites, genes, enhancers = chromosome.sites, chromosome.genes, chromosome.enhancers
    outer = chromosome.domains[chromosome.domains["outer"]]
    silenced = outer.loc[rng.random(len(outer)) < 0.2, ["start", "end"]]

    def level(typical: pd.Series, at: pd.Series, closed: float) -> np.ndarray:
        """The shared level with this cell type's noise; some are off, as is a silenced domain."""
        in_silenced = np.searchsorted(silenced.to_numpy().ravel(), at) % 2 == 1
        off = in_silenced | (rng.random(len(at)) < closed)
        return np.exp(typical.to_numpy() + rng.normal(0, 0.5, len(at)) - 5 * off)

    methylated = rng.random(len(sites)) < np.where(sites["affinity"] > 2, 0.04, 0.12)
    binding = np.exp(sites["affinity"].to_numpy() + rng.normal(-2.1, 0.4, len(sites)))
    occupancy = np.where(methylated, 0.002, 0.9 * binding / (1 + binding))
    expression = level(genes["level"], genes["tss"], closed=0.15)
    activity = level(enhancers["level"], enhancers["at"], closed=0.3)
    rings = _extrude(chromosome, occupancy, activity, rng)
    return Cell(chromosome, occupancy, expression, activity, silenced, rings)


def _extrude(
    chromosome: Chromosome, occupancy: np.ndarray, activity: np.ndarray, rng: np.random.Generator
) -> pd.DataFrame:
    count, size = RINGS_PER_MB * chromosome.size // 10**6, chromosome.size
    at, strand = chromosome.sites["at"].to_numpy(), chromosome.sites["strand"].to_numpy()
    enhancer = rng.choice(chromosome.enhancers["at"], count, p=activity / activity.sum())
    near_enhancer = enhancer + rng.integers(-5_000, 5_000, count)
    loaded = np.where(rng.random(count) < 0.25, near_enhancer, rng.integers(0, size, count))
    reach = rng.exponential(PROCESSIVITY, count).astype(int)
    stops_right = occupancy * np.where(strand < 0, 1, BACKWARD_STALL)
    stops_left = occupancy * np.where(strand > 0, 1, BACKWARD_STALL)
    right, right_site = _travel(loaded, reach, at, stops_right, rng)
    left, left_site = _travel(-loaded, reach, -at[::-1], stops_left[::-1], rng)
    rings = pd.DataFrame(
        {
            "left": -left,
            "right": right,
            "left_site": np.where(left_site < 0, -1, len(at) - 1 - left_site),
            "right_site": right_site,
        }
    )
    return rings[(rings["left"] >= 0) & (rings["right"] < size)]


def _travel(
    start: np.ndarray,
    reach: np.ndarray,
    at: np.ndarray,
    stops: np.ndarray,
    rng: np.random.Generator,
) -> tuple[np.ndarray, np.ndarray]:
    """Move rightwards past sites that each stop a ring with their chance in `stops`."""
    hazard = np.concatenate([[0], np.cumsum(-np.log1p(-stops))])
    endured = hazard[np.searchsorted(at, start)] + rng.exponential(1, len(start))
    site = np.searchsorted(hazard, endured) - 1
    blocked_at = np.append(at, np.iinfo(np.int64).max)[site]
    return np.minimum(blocked_at, start + reach), np.where(blocked_at <= start + reach, site, -1)
