"""Loops from CTCF motif orientation alone: the two baselines of Kai et al. (2018)."""

import numpy as np
import pandas as pd

from loop_weaver.core import tables
from loop_weaver.core.intervals import overlaps
from loop_weaver.core.sample import Sample
from loop_weaver.features.pairs import spans

OTI_SHARES = (1.0, 0.8, 0.6, 0.4, 0.2)


def naive_loops(sample: Sample) -> pd.DataFrame:
    """Each bound forward motif with the nearest bound reverse motif downstream, as `SPANS`."""
    return _paired(sample, (1.0,))


def oti_loops(sample: Sample) -> pd.DataFrame:
    """The Oti method: the naive loops of ever smaller shares of the strongest sites, pooled."""
    return _paired(sample, OTI_SHARES)


def _paired(sample: Sample, shares: tuple[float, ...]) -> pd.DataFrame:
    peaks = sample.peaks.get("CTCF", tables.empty(tables.PEAKS))
    motif, peak = overlaps(sample.motifs, peaks)
    strength = pd.Series(peaks["signal"].fillna(1.0).to_numpy()[peak]).groupby(motif).max()
    bound = sample.motifs.iloc[strength.index].reset_index(drop=True)
    stronger = strength.rank(method="min", ascending=False).to_numpy() - 1
    strand, chrom = bound["strand"].to_numpy(), pd.factorize(bound["chrom"])[0]
    found = []
    for share in shares:
        active = stronger < round(share * len(bound))
        forward, reverse = (np.flatnonzero(active & (strand == way)) for way in (1, -1))
        following = np.searchsorted(reverse, forward)
        left, right = (
            forward[following < len(reverse)],
            reverse[following[following < len(reverse)]],
        )
        found.append(np.stack([left, right])[:, chrom[left] == chrom[right]])
    return spans(bound, *np.unique(np.hstack(found), axis=1)).astype(tables.SPANS)
