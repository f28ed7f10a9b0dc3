"""CTCF motifs at sites."""

import numpy as np
import pandas as pd

from loop_weaver.core.intervals import around, overlaps

REACH = 1_000


def strongest_motif(
    sites: pd.DataFrame, motifs: pd.DataFrame, reach: int = REACH
) -> tuple[np.ndarray, np.ndarray]:
    """Score and strand of the best motif within `reach` of each `position`; 0 and 0 for none."""
    site, motif = overlaps(around(sites, "position", reach), motifs)
    scores = motifs["score"].to_numpy()
    order = np.lexsort((motif, -scores[motif], site))
    site, first = np.unique(site[order], return_index=True)
    score, strand = np.zeros(len(sites)), np.zeros(len(sites), np.int8)
    score[site] = scores[motif[order][first]]
    strand[site] = motifs["strand"].to_numpy()[motif[order][first]]
    return score, strand
