"""Lollipop (Kai et al. 2018). docs/methods.md lists where we had to interpret the paper."""

from dataclasses import replace

import numpy as np
import pandas as pd

from loop_weaver.anchors.summits import sites_at
from loop_weaver.core.matching import is_hit
from loop_weaver.core.sample import CONSERVATION, EXPRESSION, Sample
from loop_weaver.core.settings import Settings
from loop_weaver.core.targets import TARGETS
from loop_weaver.features import lollipop, motifs
from loop_weaver.features.labels import NO_LOOP, UNKNOWN, by_hits, per_loop
from loop_weaver.methods.method import Method

INPUTS = (
    *("CTCF", "RAD21", "DNase", "H2AZ", "H3K4me1", "H3K4me2", "H3K4me3", "H3K9ac", "H3K9me3"),
    *("H3K27ac", "H3K27me3", "H3K36me3", "H3K79me2", "H4K20me1", EXPRESSION, CONSERVATION),
)


def _summits(sample: Sample, settings: Settings) -> pd.DataFrame:
    """Loops and negatives alike sit on these, so that position cannot give the label away."""
    peaks = sample.peaks[TARGETS[settings.target].protein]
    return sites_at(peaks.drop_duplicates(["chrom", "summit"]), sample)


def _label(spans: pd.DataFrame, sample: Sample, settings: Settings) -> np.ndarray:
    """A pair with any PET, or on a Hi-C loop, is no negative."""
    labels = by_hits(spans, sample, settings)
    seen = sample.loops["assay"].isin([*TARGETS[settings.target].loop_assays, "HiC"])
    labels[(labels == NO_LOOP) & is_hit(spans, sample.loops[seen])] = UNKNOWN
    return labels


CTCF = HIC_LOOPS = Method(
    anchors=_summits,
    describe=lollipop.describe,
    features=(lollipop.genomic, lollipop.expression, lollipop.signals),
    label=_label,
    negatives=per_loop(5),
    learner="lollipop_forest",
    uses=lambda assay: assay in INPUTS,
    windows={
        "signal, each side of a summit": lollipop.LOCAL,
        "motif, each side of a summit": motifs.REACH,
        "conservation, each side of a summit": lollipop.CONSERVED,
        "promoter, each side of a TSS": lollipop.PROMOTER,
    },
    normalisation="each signal as RPKM",
)
RNAPII = replace(CTCF, uses=lambda assay: assay in (*INPUTS, "POLR2A"))
