"""Whether specific loops go with specific super-enhancers, and with genes that change."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from loop_weaver.biology.comparison import Classes, Comparison
from loop_weaver.biology.expression import Changes
from loop_weaver.biology.figures import Analysis, Figures
from loop_weaver.biology.statistics import median, share, share_test
from loop_weaver.core.intervals import touches
from loop_weaver.core.tables import REGIONS

PLACES = (
    "own loops",
    "loops of both",
    "other's loops",
    "shared loops",
    "undecided loops",
    "no loop",
)


def split_super_enhancers(own: pd.DataFrame, other: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """Of two samples' stitched enhancers, the first's super-enhancers by class."""
    own = own[own["super"]]
    shared = touches(own, other[other["super"]])
    return {"specific": own[~shared], "shared": own[shared]}


def super_enhancers(comparison: Comparison, classes: dict[str, pd.DataFrame]) -> Analysis:
    """The specific loops of either sample that overlap each class of super-enhancers."""
    extents = [
        one.loops[["chrom", "start1", "end2"]].set_axis(list(REGIONS), axis=1)
        for one in comparison.sets
    ]
    over = {name: [touches(one, rows) for one in extents] for name, rows in classes.items()}
    sizes = {name: comparison.covers(rows).sum() for name, rows in classes.items()}

    def figures(own: Classes, other: Classes) -> Figures:
        counts = []
        for name, (own_over, other_over) in over.items():
            here, there = (own.specific & own_over).sum(), (other.specific & other_over).sum()
            counts += [here, here + there]
            yield name, "super-enhancers", sizes[name]
            yield name, "own loops", here
            yield name, "other's loops", there
            yield name, "share of own loops", share(here, here + there)
        yield "specific against shared", "p", share_test(*counts)

    return figures


@dataclass(frozen=True)
class GenesInLoops:
    """The genes of `changes` among the loops of `comparison`."""

    comparison: Comparison
    changes: Changes

    @cached_property
    def _rows(self) -> list[np.ndarray]:
        """Each gene's row among the genes of either sample."""
        both = self.comparison.own, self.comparison.other
        ids = self.changes.genes["gene_id"]
        return [pd.Index(one.genes["gene_id"]).get_indexer(ids) for one in both]

    @cached_property
    def covered(self) -> np.ndarray:
        return self.comparison.covers(self.comparison.own.genes)[self._rows[0]]

    @cached_property
    def groups(self) -> dict[str, np.ndarray]:
        """Rows of the genes that are higher in the own sample, and of as many unchanged ones."""
        rows = np.flatnonzero(self.covered)
        up, unchanged = Changes(self.changes.genes.iloc[rows], "").up_and_unchanged()
        return {"up": rows[up], "unchanged": rows[unchanged]}

    def places(self, own: Classes, other: Classes) -> np.ndarray:
        """Each gene's place in `PLACES`: specific loops count first, and then shared ones."""
        here, there = self._inside(0, own.specific), self._inside(1, other.specific)
        shared = self._inside(0, own.shared) | self._inside(1, other.shared)
        undecided = self._inside(0, own.undecided) | self._inside(1, other.undecided)
        inside = [here & ~there, here & there, there & ~here, shared, undecided]
        return np.select(inside, range(len(inside)), len(inside))

    def _inside(self, side: int, loops: np.ndarray) -> np.ndarray:
        loop, gene = self.comparison.sets[side].genes
        rows = self._rows[side]
        return np.bincount(gene[loops[loop]], minlength=rows.max() + 1)[rows] > 0

    def figures(self, own: Classes, other: Classes) -> Figures:
        places, counts = self.places(own, other), []
        for name, rows in self.groups.items():
            found = np.bincount(places[rows], minlength=len(PLACES))
            counts += [found[0], len(rows)]
            yield name, "genes", len(rows)
            for place, count in zip(PLACES, found, strict=True):
                yield name, f"share in {place}", share(count, len(rows))
        yield "up against unchanged", "p", share_test(*counts)
        change = self.changes.genes["log2_fold_change"].to_numpy()
        for number, place in enumerate(PLACES):
            inside = change[self.covered & (places == number)]
            yield place, "genes", len(inside)
            yield place, "median log2 fold change", median(inside)
