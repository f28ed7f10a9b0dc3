"""3DEpiLoop's check of a CTCF model against Hi-C loops, which it was not trained on."""

import numpy as np
import pandas as pd

from loop_weaver.core.matching import hits
from loop_weaver.core.skipping import CannotRun
from loop_weaver.evaluation.metrics import in_scope
from loop_weaver.evaluation.study import Study, Tables


def hic_share(study: Study, name: str) -> Tables:
    if study.settings.target != "ctcf":
        raise CannotRun("This is a check of the ctcf target alone.")
    prediction, loops = study.predictions[name], study.samples[name].loops
    scored = prediction.scores()
    hic = loops[(loops["assay"] == "HiC") & loops["passed"]]
    hic = in_scope(hic, list(scored["chrom"].unique()), study.settings)
    if hic.empty:
        raise CannotRun("This needs a loops row with the assay HiC.")
    reachable, found = (len(np.unique(hits(own, hic)[1])) for own in (scored, prediction.loops))
    record = {
        "calls": len(prediction.loops),
        "hic_loops": len(hic),
        "with_a_candidate": reachable,
        "found": found,
        "share_of_all": found / len(hic),
        "share_of_those_with_a_candidate": found / reachable if reachable else np.nan,
    }
    yield "hic_share", pd.DataFrame([record])
