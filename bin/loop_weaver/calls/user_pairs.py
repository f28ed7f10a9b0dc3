"""Scoring the pairs that a user brings, whether or not they are candidates."""

from dataclasses import replace

import numpy as np
import pandas as pd

from loop_weaver.calls.prediction import scores_table
from loop_weaver.core import tables
from loop_weaver.core.intervals import around, expand, overlaps, touches
from loop_weaver.core.matching import SLACK
from loop_weaver.core.sample import Sample
from loop_weaver.core.settings import Settings
from loop_weaver.features.labels import UNKNOWN
from loop_weaver.methods.candidates import Candidates, describe_sites
from loop_weaver.models.model import Model
from loop_weaver.models.scoring import score_pairs

SCORED = {"probability": "float32", "strand1": "int8", "strand2": "int8", "model": "str"}


def score_user_pairs(
    sample: Sample, candidates: Candidates, model: Model, settings: Settings
) -> pd.DataFrame:
    """Give each pair the best score of any two sites in its anchors, widened by `SLACK`.

    An anchor that holds no site gets one in its middle. A pair keeps no probability if its
    anchors hold the same site alone, or if one is blacklisted.
    """
    wanted = sample.user_pairs
    if wanted.empty:
        return tables.empty({**tables.SPANS, "name": "str", **SCORED})
    sides = [
        side.assign(start=side["start"] - SLACK, end=side["end"] + SLACK)
        for side in tables.anchors(wanted)
    ]
    sites = _with_extra_sites(sample, candidates, pd.concat(sides), settings)
    (owner, left), (other, right) = (_sites_in(side, sites) for side in sides)
    a, b = expand(np.searchsorted(other, owner), np.searchsorted(other, owner, side="right"))
    pairs = pd.DataFrame({"left": left[a], "right": right[b], "label": UNKNOWN}, index=owner[a])
    pairs = pairs[pairs["left"] < pairs["right"]].sort_values(["left", "right"], kind="stable")
    widened = replace(candidates, sites=sites, pairs=pairs)
    probability, source = score_pairs(model, widened, np.arange(len(pairs)), settings.threads)
    pairs = pairs.assign(probability=probability, model=source)
    pairs = pairs.sort_values("probability", ascending=False, kind="stable")
    best = pairs[~pairs.index.duplicated()]
    found = scores_table(sites, best).set_axis(best.index)[list(SCORED)].astype(SCORED)
    return wanted.join(found).fillna({"strand1": 0, "strand2": 0, "model": "."}).astype(SCORED)


def _with_extra_sites(
    sample: Sample, candidates: Candidates, anchors: pd.DataFrame, settings: Settings
) -> pd.DataFrame:
    bare = anchors[~touches(anchors, around(candidates.sites, "position"))]
    extra = bare.assign(position=(bare["start"] + bare["end"]) // 2)
    extra = extra.assign(start=extra["position"], end=extra["position"] + 1)
    every = pd.concat([candidates.sites[extra.columns], extra]).drop_duplicates()
    every = tables.in_genome_order(every, "position", sample.sizes)
    return describe_sites(candidates.method, every, sample.only(candidates.assays), settings)


def _sites_in(anchors: pd.DataFrame, sites: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    anchor, site = overlaps(anchors, around(sites, "position"))
    order = np.lexsort((site, anchor))
    return anchor[order], site[order]
