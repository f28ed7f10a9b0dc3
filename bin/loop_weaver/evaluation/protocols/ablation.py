"""Performance without CTCF and cohesin (Lollipop), and without distance (3DEpiLoop)."""

from dataclasses import replace

import numpy as np
import pandas as pd

from loop_weaver.core.targets import TARGETS
from loop_weaver.evaluation.drawing import drawn, split, with_columns
from loop_weaver.evaluation.figures import judge
from loop_weaver.evaluation.study import Study, Tables
from loop_weaver.methods.candidates import Candidates, describe_sites

ARCHITECTURAL = ("CTCF", "RAD21", "SMC3", "SA1")


def ablation(study: Study, name: str) -> Tables:
    whole, seed = study.labelled(name), study.settings.seed
    choices = {
        "nothing": (whole, ()),
        "CTCF and cohesin": (_without_binding(study, whole), ARCHITECTURAL),
        "distance": (whole, ("length", "distance")),
    }
    records = []
    for what, (candidates, prefixes) in choices.items():
        kept = np.flatnonzero([not one.startswith(prefixes) for one in candidates.feature_names])
        training, tested = split(with_columns(drawn(candidates, seed), kept), seed)
        logits = study.fit(training, 2 * study.rows).logit(tested.features)
        records.append({"left_out": what, "features": len(kept)} | judge(tested.is_loop, logits))
    yield "ablation", pd.DataFrame(records)


def _without_binding(study: Study, candidates: Candidates) -> Candidates:
    """The same pairs, described without these assays. Of an anchor protein only positions stay."""
    protein = TARGETS[study.settings.target].protein
    assays = [one for one in candidates.assays if one == protein or one not in ARCHITECTURAL]
    sample = study.samples[candidates.sample].only(assays)
    if protein in ARCHITECTURAL:
        peaks = sample.peaks | {protein: sample.peaks[protein].assign(signal=np.nan)}
        signals = {assay: track for assay, track in sample.signals.items() if assay != protein}
        sample = replace(sample, peaks=peaks, signals=signals)
    sites = describe_sites(candidates.method, candidates.sites, sample, study.settings)
    return replace(candidates, sites=sites, assays=assays)
