"""The target `hic_map`: each two bins of a domain are a pair. `hic.labels` labels them."""

from dataclasses import replace

import numpy as np
import pandas as pd

from loop_weaver.anchors.segments import all_segments, usable
from loop_weaver.core.bins import bin_size
from loop_weaver.core.sample import CONSERVATION, EXPRESSION, Sample
from loop_weaver.core.settings import Settings
from loop_weaver.features import contact_map, epiloop
from loop_weaver.methods.epiloop import domain_facts, uses
from loop_weaver.methods.method import Method


def _bins(sample: Sample, settings: Settings) -> pd.DataFrame:
    return usable(all_segments(sample, bin_size(settings)), sample)


def _facts(sites: pd.DataFrame, sample: Sample, settings: Settings) -> dict[str, float | str]:
    return {"resolution": bin_size(settings), **domain_facts(sites, sample, settings)}


EPILOOP = Method(
    anchors=_bins,
    describe=lambda sites, sample, settings: epiloop.describe_segments(
        sites, _bins(sample, settings), sample, bin_size(settings)
    ),
    pairs=epiloop.within_domains,
    features=(epiloop.distance, epiloop.extremes),
    negatives=lambda pairs, contacts, negative: np.ones(len(negative)),
    learner="forest",
    uses=uses,
    facts=_facts,
    normalisation="each peak by its rank among its assay's peaks",
)
WEAVER = replace(
    EPILOOP,
    describe=contact_map.describe_bins,
    features=(
        contact_map.insulation,
        contact_map.surroundings,
        contact_map.enclosure,
        contact_map.marks,
    ),
    learner="lightgbm",
    refiner="lightgbm_refiner",
    uses=lambda assay: assay not in (EXPRESSION, CONSERVATION),
    windows={f"flanks of {name}": width for name, width in contact_map.FLANKS.items()},
    normalisation="each peak and motif by its rank per megabase; each cover by its genome mean",
)
