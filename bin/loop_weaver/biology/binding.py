"""Where a protein is bound: at anchors, and in which samples."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from loop_weaver.anchors.summits import HALF_WIDTH, ranks
from loop_weaver.core.intervals import around, clusters, merge, overlaps, touches
from loop_weaver.core.matching import SLACK
from loop_weaver.core.tables import anchors


def bound_anchors(loops: pd.DataFrame, peaks: pd.DataFrame) -> np.ndarray:
    """Whether a summit lies within `SLACK` of each left anchor (row 0) and right one (row 1)."""
    return touches(pd.concat(anchors(loops)), around(peaks, "summit", SLACK)).reshape(2, -1)


def strongest_peak(regions: pd.DataFrame, peaks: pd.DataFrame) -> np.ndarray:
    """Per region, the row of the strongest peak with a summit within `SLACK` of it, or -1."""
    region, peak = overlaps(regions, around(peaks, "summit", SLACK))
    order = np.lexsort((peak, -ranks(peaks["signal"])[peak], region))
    bound, first = np.unique(region[order], return_index=True)
    rows = np.full(len(regions), -1)
    rows[bound] = peak[order][first]
    return rows


def binding(regions: pd.DataFrame, peaks: pd.DataFrame) -> np.ndarray:
    """Per region, its strongest peak's rank among all peaks, up to 1. Unbound ones have 0."""
    return np.append(ranks(peaks["signal"]), 0.0)[strongest_peak(regions, peaks)]


def binding_sites(peaks: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """All samples' summits, joined where they are close, with a column `in_SAMPLE` of ranks.

    A site's `group` has a + or a - for each sample, in the order given.
    """
    windows = pd.concat(
        [
            around(one, "summit", HALF_WIDTH).assign(sample=number, rank=ranks(one["signal"]))
            for number, one in enumerate(peaks.values())
        ],
        ignore_index=True,
    )
    windows["start"] = windows["start"].clip(lower=0)
    sites = merge(windows)
    strength = np.zeros((len(sites), len(peaks)))
    np.maximum.at(strength, (clusters(windows), windows["sample"]), windows["rank"])
    signs = np.where(strength > 0, "+", "-").view(f"U{len(peaks)}")[:, 0]
    columns = pd.DataFrame(strength.round(3), columns=[f"in_{name}" for name in peaks])
    return sites.assign(group=signs, samples=(strength > 0).sum(axis=1)).join(columns)


def binding_groups(sites: pd.DataFrame, names: list[str]) -> pd.DataFrame:
    """One row per group of `binding_sites`, the largest first."""
    groups = sites.groupby(["group", "samples"]).size().rename("sites").reset_index()
    members = [
        ", ".join(name for name, sign in zip(names, group, strict=True) if sign == "+")
        for group in groups["group"]
    ]
    groups = groups.assign(bound_in=members, share=groups["sites"] / len(sites))
    groups = groups.sort_values("sites", ascending=False, kind="stable")
    return groups[["group", "bound_in", "samples", "sites", "share"]]
