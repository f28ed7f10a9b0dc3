"""Rankings that need no training, over all pairs of the target protein's summits."""

import numpy as np
import pandas as pd

from loop_weaver.anchors.summits import sites_at
from loop_weaver.core.matching import hits
from loop_weaver.core.sample import Sample
from loop_weaver.core.settings import Settings
from loop_weaver.core.targets import TARGETS
from loop_weaver.evaluation.metrics import Curve, walk
from loop_weaver.features.motifs import strongest_motif
from loop_weaver.features.pairs import all_pairs, spans

DISTANCE, EXTRUSION = "distance only", "loop extrusion (Xi and Beer)"
HALF_OCCUPIED = 8.5
"""The signal, in multiples of the mean, at which a site is bound half of the time."""
FACING_INWARD = 3.0
"""How much likelier an anchor is when its motif points into the loop."""
MOTIF_REACH = 100


def baseline_curves(sample: Sample, truth: pd.DataFrame, settings: Settings) -> dict[str, Curve]:
    """Shortest pair first and, for CTCF anchors, loop extrusion; on the chromosomes of `truth`."""
    protein = TARGETS[settings.target].protein
    peaks = sample.peaks[protein]
    signal = peaks["signal"].fillna(1.0).clip(lower=1e-9)
    peaks = peaks.assign(occupancy=signal / (signal + HALF_OCCUPIED * signal.mean()))
    peaks = peaks[peaks["chrom"].isin(truth["chrom"])]
    occupancy = peaks.groupby(["chrom", "summit"], as_index=False)["occupancy"].max()
    sites = sites_at(occupancy, sample).merge(
        occupancy.rename(columns={"summit": "position"}), on=["chrom", "position"]
    )
    left, right = all_pairs(sites, sample, settings)
    found, at = hits(spans(sites, left, right), truth), sites["position"].to_numpy()
    curves = {DISTANCE: walk(at[left] - at[right], found, len(truth))}
    if protein == "CTCF":
        strand = strongest_motif(sites, sample.motifs, MOTIF_REACH)[1]
        score = extrusion(sites["occupancy"].to_numpy(), strand, left, right)
        curves[EXTRUSION] = walk(score, found, len(truth))
    return curves


def extrusion(
    occupancy: np.ndarray, strand: np.ndarray, left: np.ndarray, right: np.ndarray
) -> np.ndarray:
    """Xi and Beer (2021): the log chance that both sites are bound and all between are empty."""
    bound, empty = np.log(occupancy), np.cumsum(np.log1p(-occupancy))
    opens, closes = (bound + np.log(FACING_INWARD) * (strand == way) for way in (1, -1))
    return opens[left] + closes[right] + empty[right - 1] - empty[left]
