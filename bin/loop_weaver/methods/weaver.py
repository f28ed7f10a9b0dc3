"""Our own method."""

from dataclasses import replace

import numpy as np
import pandas as pd

from loop_weaver.anchors.summits import pooled_summits, ranks, sites_at, thin
from loop_weaver.core.intervals import around, overlaps
from loop_weaver.core.sample import CONSERVATION, EXPRESSION, Sample
from loop_weaver.core.settings import Settings
from loop_weaver.features.labels import per_loop
from loop_weaver.features.pairs import Columns, Pairs
from loop_weaver.methods.method import Method


def _describe(sites: pd.DataFrame, sample: Sample, settings: Settings) -> dict[str, np.ndarray]:
    columns = {}
    for assay, peaks in sample.peaks.items():
        site, peak = overlaps(around(sites, "position", 1500), peaks)
        columns[assay] = np.zeros(len(sites))
        np.maximum.at(columns[assay], site, ranks(peaks["signal"])[peak])
        columns[f"{assay} total"] = np.cumsum(columns[assay])
    return columns


def _features(pairs: Pairs) -> Columns:
    yield "length", pairs.span("position")
    for column in ("strand", *pairs.assays):
        yield f"{column}_left", pairs.left(column)
        yield f"{column}_right", pairs.right(column)
    for assay in pairs.assays:
        yield f"{assay}_between", pairs.span(f"{assay} total") - pairs.right(assay)


CTCF = Method(
    anchors=lambda sample, _: sites_at(
        thin(pooled_summits(sample, ("CTCF", "RAD21", "SMC3")), 3000), sample
    ),
    describe=_describe,
    features=(_features,),
    negatives=per_loop(10),
    learner="lightgbm",
    refiner="lightgbm_refiner",
    uses=lambda assay: assay not in (EXPRESSION, CONSERVATION),
    calibrated=True,
    same_loop=5000,
)
HIC_LOOPS = replace(CTCF, same_loop=15000)
RNAPII = replace(
    CTCF,
    anchors=lambda sample, _: sites_at(
        thin(pooled_summits(sample, ("POLR2A", "H3K27ac", "H3K4me3")), 3000), sample
    ),
)
