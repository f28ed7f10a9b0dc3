"""Our own method: clustered anchors, and loop extrusion for a network and for boosted trees."""

from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from loop_weaver.anchors.clusters import Clusters
from loop_weaver.core.line import on_line
from loop_weaver.core.sample import CONSERVATION, EXPRESSION, Sample
from loop_weaver.core.settings import Settings
from loop_weaver.features import activity, binding, extrusion, marks, neighbours
from loop_weaver.features.labels import hard
from loop_weaver.features.mirror import stronger_first
from loop_weaver.features.outlook import outlook
from loop_weaver.methods.method import Method

_REACH = 2_200


def _describe(
    sites: pd.DataFrame,
    sample: Sample,
    settings: Settings,
    active: bool = False,
    reach: int = _REACH,
    by_width: bool = True,
) -> dict[str, np.ndarray]:
    at = on_line(sites, "position", sample.sizes)
    columns = binding.describe_binding(at, sample, reach)
    columns |= neighbours.describe_neighbours(at, columns)
    columns |= extrusion.describe_extrusion(at, columns)
    columns |= marks.describe_marks(at, sample, reach, by_width)
    columns |= marks.describe_summits(at, sample, reach)
    if active:
        columns |= activity.describe_activity(at, columns)
        columns |= activity.describe_cover(at, sample, reach)
    return columns


_ARCHITECTURE = dict.fromkeys(binding.BINDERS, 1.0)
_SHARED = (binding.orientation, extrusion.extrusion, neighbours.barriers, marks.marks)
_WINDOWS = {
    "anchor reach": _REACH,
    "anchor core": marks.CORE,
    **{f"flanks of {name}": width for name, width in marks.RINGS.items()},
    **{f"neighbours within {name}": width for name, width in neighbours.FLANKS.items()},
}

CTCF = Method(
    anchors=Clusters(_ARCHITECTURE, apart=3_500, open_sites=True),
    describe=_describe,
    features=(stronger_first("forward", "reverse", *_SHARED, neighbours.surroundings),),
    negatives=hard(6, partial(extrusion.log_score, name="extrusion")),
    outlook=outlook,
    learner="lightgbm",
    refiner="lightgbm_refiner",
    uses=lambda assay: assay not in (EXPRESSION, CONSERVATION),
    calibrated=True,
    same_loop=4_000,
    windows=_WINDOWS,
    normalisation="each peak and motif by its rank per megabase",
)
HIC_LOOPS = replace(
    CTCF,
    anchors=Clusters(_ARCHITECTURE, apart=3_000, open_sites=True),
    negatives=hard(12, partial(extrusion.log_score, name="extrusion")),
    same_loop=15_000,
)
RNAPII = replace(
    CTCF,
    anchors=Clusters({"POLR2A": 1.0, "H3K27ac": 0.01, "H3K4me3": 0.01}, apart=4_000),
    describe=partial(_describe, active=True),
    features=(stronger_first("activity", "activity", *_SHARED, activity.activity, activity.cover),),
    negatives=hard(6, activity.log_activity),
    same_loop=6_000,
)

# As the first edition had them, for the models that were trained then.
CTCF_1 = replace(CTCF, describe=partial(_describe, by_width=False))
HIC_LOOPS_1 = replace(
    HIC_LOOPS,
    anchors=Clusters(_ARCHITECTURE, apart=5_000, open_sites=True),
    describe=partial(_describe, reach=3_500, by_width=False),
)
RNAPII_1 = replace(
    RNAPII,
    describe=partial(_describe, active=True, by_width=False),
    features=(stronger_first("activity", "activity", *_SHARED, activity.activity),),
)
