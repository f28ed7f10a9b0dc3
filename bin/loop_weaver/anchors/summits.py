"""Sites at the peak summits of several assays."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from loop_weaver.core.intervals import around, overlaps
from loop_weaver.core.sample import Sample

HALF_WIDTH = 500


def ranks(values: pd.Series) -> np.ndarray:
    """Each value's place among the others, from just above 0 to 1. Missing ones are middling."""
    return values.rank(pct=True).fillna(0.5).to_numpy()


def sites_at(summits: pd.DataFrame, sample: Sample) -> pd.DataFrame:
    """A site around each `summit`, in genome order, narrowed where a chromosome ends."""
    order = {chrom: number for number, chrom in enumerate(sample.sizes)}
    summits = summits.iloc[np.lexsort((summits["summit"], summits["chrom"].map(order)))]
    at = summits["summit"].to_numpy()
    room = np.minimum(at, summits["chrom"].map(sample.sizes).to_numpy() - at)
    half = np.minimum(room, HALF_WIDTH)
    bounds = {"start": at - half, "end": at + np.maximum(half, 1), "position": at}
    return pd.DataFrame({"chrom": summits["chrom"].array, **bounds})


def thin(summits: pd.DataFrame, apart: int) -> pd.DataFrame:
    """Keep summits, greatest `strength` first, unless a kept one is under `apart` bases away."""
    summits = summits.sort_values("strength", ascending=False, kind="stable")
    weaker, stronger = overlaps(around(summits, "summit"), around(summits, "summit", apart - 1))
    weaker, stronger = weaker[stronger < weaker], stronger[stronger < weaker]
    dropped = np.zeros(len(summits), bool)
    while len(weaker):
        leads = np.bincount(weaker, minlength=len(summits)) == 0
        dropped[weaker[leads[stronger]]] = True
        undecided = ~dropped[weaker] & ~dropped[stronger]
        weaker, stronger = weaker[undecided], stronger[undecided]
    return summits[~dropped]


def pooled_summits(sample: Sample, assays: Sequence[str]) -> pd.DataFrame:
    """The summits of those `assays` that the sample has, each with its rank as `strength`."""
    peaks = [sample.peaks[assay] for assay in assays if assay in sample.peaks]
    ranked = [one[["chrom", "summit"]].assign(strength=ranks(one["signal"])) for one in peaks]
    return pd.concat(ranked, ignore_index=True)
