"""Two samples' loops side by side: which are shared, as given and at matched depth."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from loop_weaver.biology.profiles import MEASURED, LoopSet, Profile
from loop_weaver.core.intervals import Indices
from loop_weaver.core.matching import hits, is_hit
from loop_weaver.features.thinning import share_leaving, still_pass, thin_counts

THINNINGS = 10


@dataclass(frozen=True)
class Classes:
    """Masks over one set's loops. One that is thinned away or not compared is in none."""

    shared: np.ndarray
    undecided: np.ndarray
    """Calls that the other sample nearly made too."""
    specific: np.ndarray

    def contrasted(self) -> Iterator[tuple[str, np.ndarray]]:
        yield "shared", self.shared
        yield "specific", self.specific


Draw = tuple[Classes, Classes]
"""The classes of a comparison's own loops, and of the other sample's."""


@dataclass(frozen=True)
class Comparison:
    """One sample against another, on the loop sets that both have under `name`."""

    name: str
    own: Profile
    other: Profile

    @property
    def sets(self) -> tuple[LoopSet, LoopSet]:
        return self.own.sets[self.name], self.other.sets[self.name]

    @property
    def chroms(self) -> set[str]:
        return self.sets[0].chroms & self.sets[1].chroms

    def covers(self, table: pd.DataFrame) -> np.ndarray:
        """Per row, whether it is on a chromosome that both sets cover."""
        return table["chrom"].isin(self.chroms).to_numpy()

    @cached_property
    def _links(self) -> Indices:
        """Every (own loop, other loop) of which one hits the other."""
        own, other = (one.loops for one in self.sets)
        there, back = hits(own, other), hits(other, own)
        return np.concatenate([there[0], back[1]]), np.concatenate([there[1], back[0]])

    @cached_property
    def _nearly_shared(self) -> tuple[np.ndarray, np.ndarray]:
        own, other = self.sets
        return is_hit(own.loops, other.near_misses), is_hit(other.loops, own.near_misses)

    def _classes(self, present: list[np.ndarray]) -> Draw:
        both = present[0][self._links[0]] & present[1][self._links[1]]

        def classes(side: int) -> Classes:
            shared = np.bincount(self._links[side][both], minlength=len(present[side])) > 0
            rest, nearly = present[side] & ~shared, self._nearly_shared[side]
            return Classes(shared, rest & nearly, rest & ~nearly)

        return classes(0), classes(1)

    def as_given(self) -> Draw:
        return self._classes([self.covers(one.loops) for one in self.sets])

    def matched(self, seed: int) -> list[Draw]:
        """Repeated thinnings of the larger set to the other's size, if it has PET counts."""
        present = [self.covers(one.loops) for one in self.sets]
        sizes = [int(mask.sum()) for mask in present]
        larger = int(np.argmax(sizes))
        rows = np.flatnonzero(present[larger])
        counts = self.sets[larger].loops["strength"].to_numpy()[rows]
        if self.name != MEASURED or np.isnan(counts).sum() >= min(sizes):
            return []
        share, rng = share_leaving(counts, min(sizes)), np.random.default_rng(seed)
        draws = []
        for _ in range(THINNINGS):
            thinned = [mask.copy() for mask in present]
            thinned[larger][rows] = still_pass(thin_counts(counts, share, rng), counts)
            draws.append(self._classes(thinned))
        return draws
