"""Whether two files come from one assembly: their regions then meet far more than by chance."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from loop_weaver.core.errors import InputError
from loop_weaver.core.intervals import touches
from loop_weaver.core.tables import REGIONS, anchors

FEWEST_REGIONS = 30
"""With fewer, chance cannot be told from agreement, and nothing is refused."""
_MOST_REGIONS = 20_000
_SHIFT = 50_000
_PEAKS_THAT_NEED_MOTIFS = 50
_REMEDY = "They seem to come from different assemblies. Use files of one assembly."


@dataclass(frozen=True)
class Agreement:
    regions: int
    share: float
    """Of the regions, those that touch the other file's."""
    by_chance: float
    """The same for the regions moved to either side."""

    @property
    def mismatch(self) -> bool:
        """Under twice chance, or within three standard errors of it.

        Wide anchors often touch a peak by chance, so a quarter of the way to 100% is enough.
        """
        if self.regions < FEWEST_REGIONS:
            return False
        chance = max(self.by_chance, 1 / self.regions)
        noise = np.sqrt(chance * (1 - chance) / self.regions)
        return self.share < chance + min(max(chance, 3 * noise), (1 - chance) / 4)

    def __str__(self) -> str:
        return f"{self.share:.0%}, against {self.by_chance:.0%} by chance"


def agreement(regions: pd.DataFrame, others: pd.DataFrame) -> Agreement:
    """How often `regions` touch `others`, on the chromosomes that `others` cover."""
    regions = regions.loc[regions["chrom"].isin(others["chrom"].unique()), list(REGIONS)]
    regions = regions.iloc[:: len(regions) // _MOST_REGIONS + 1].drop_duplicates()
    if regions.empty:
        return Agreement(0, 0.0, 0.0)
    shift = _SHIFT + 2 * (regions["end"] - regions["start"])
    moved = [
        regions.assign(start=regions["start"] + by, end=regions["end"] + by)
        for by in (0, -shift, shift)
    ]
    shares = touches(pd.concat(moved), others).reshape(3, -1).mean(axis=1)
    return Agreement(len(regions), shares[0], shares[1:].mean())


def check_loops(loops: pd.DataFrame, name: str, peaks: pd.DataFrame, peak_name: str) -> None:
    loops = loops[loops["passed"]]
    if len(loops) and not loops["chrom"].isin(peaks["chrom"].unique()).any():
        raise InputError(f"its loops share no chromosome with {peak_name}.", name)
    if (found := agreement(pd.concat(anchors(loops)), peaks)).mismatch:
        raise InputError(f"too few loop anchors lie on {peak_name}: {found}. {_REMEDY}", name)


def check_motifs(motifs: pd.DataFrame, name: str, peaks: pd.DataFrame, peak_name: str) -> None:
    counts = peaks["chrom"].value_counts()
    bare = counts[~counts.index.isin(motifs["chrom"].unique())]
    if (bare >= _PEAKS_THAT_NEED_MOTIFS).any() and bare.sum() > 0.02 * len(peaks):
        raise InputError(
            f"it has no motif on {', '.join(bare.index[:5])}, where {bare.sum():,} of {peak_name} "
            "lie. Give the whole genome's motifs, or take those chromosomes out of the sizes.",
            name,
        )
    if (found := agreement(peaks, motifs)).mismatch:
        raise InputError(f"too few of {peak_name} hold a motif: {found}. {_REMEDY}", name)


def check_partner(others: pd.DataFrame, name: str, peaks: pd.DataFrame, peak_name: str) -> None:
    """For peaks that should lie where `peaks` do, as a replicate's and cohesin's do."""
    if others is not peaks and (found := agreement(*sorted([others, peaks], key=len))).mismatch:
        raise InputError(f"too few of its peaks meet {peak_name}: {found}. {_REMEDY}", name)
