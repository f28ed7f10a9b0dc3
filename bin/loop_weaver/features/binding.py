"""CTCF and cohesin at each site, split by the direction in which they hold a loop.

A forward site holds a loop's left end and a reverse site its right end.
"""

import numpy as np
from scipy.special import expit

from loop_weaver.core.intervals import points_within
from loop_weaver.core.line import nearest, on_line
from loop_weaver.core.sample import Sample
from loop_weaver.core.strength import exact, is_ranked, motif_strengths, sorted_summits
from loop_weaver.features.pairs import Columns, Pairs

BINDERS = {"CTCF": 0.5, "RAD21": 1.0, "SMC3": 0.7}
_UNDER_SUMMIT, _SAME_PEAK = 100, 150


def describe_binding(at: np.ndarray, sample: Sample, reach: int) -> dict[str, np.ndarray]:
    """For sites at places `at` of the line, from the peaks and motifs within `reach` of each."""
    motifs = _Motifs(sample)
    columns = dict(zip(("motif forward", "motif reverse"), motifs.best(at, reach), strict=True))
    bound = [assay for assay in BINDERS if assay in sample.peaks]
    summits = {assay: sorted_summits(sample, assay) for assay in bound}
    ctcf, rad21 = (summits[one][0] if one in summits else np.empty(0) for one in ("CTCF", "RAD21"))
    pooled = np.zeros((2, len(at)))
    for assay, (places, strength) in summits.items():
        forward, reverse = motifs.best(places, _UNDER_SUMMIT)
        lead = _cohesin_lead(places, ctcf, rad21)
        by_motif = (forward**3 + 1e-9) / (forward**3 + reverse**3 + 2e-9)
        facing = np.where(forward + reverse > 0, by_motif, expit(lead.clip(-15, 15) / 12))
        site, peak = points_within(places, at - reach, at + reach + 1)
        held = np.array(
            [np.bincount(site, (strength * p)[peak], len(at)) for p in (facing, 1 - facing)]
        )
        columns[f"{assay} forward"], columns[f"{assay} reverse"] = exact(held)
        pooled += held * BINDERS[assay] / sum(BINDERS[one] for one in bound)
        if assay == "CTCF":
            best = np.lexsort((-strength[peak], site))[np.flatnonzero(np.diff(site, prepend=-1))]
            main = np.zeros((3, len(at)))
            main[:, site[best]] = np.array([forward, reverse, lead])[:, peak[best]]
            columns["summit forward"], columns["summit reverse"], columns["lead"] = main
            columns["lag"] = -columns["lead"]
    columns["forward"], columns["reverse"] = exact(pooled)
    columns["ranked"] = np.full(len(at), sum(is_ranked(sample, assay) for assay in sample.peaks))
    return columns


class _Motifs:
    def __init__(self, sample: Sample) -> None:
        hits = sample.motifs
        middles = (
            on_line(hits, "start", sample.sizes) + (hits["end"] - hits["start"]).to_numpy() // 2
        )
        order = np.argsort(middles, kind="stable")
        self.places, self.strength = middles[order], motif_strengths(sample)[order]
        self.is_reverse = (hits["strand"].to_numpy()[order] < 0).astype(np.intp)

    def best(self, places: np.ndarray, reach: int) -> np.ndarray:
        """The strongest forward and the strongest reverse motif near each place; 0 for none."""
        place, motif = points_within(self.places, places - reach, places + reach + 1)
        best = np.zeros((2, len(places)))
        np.maximum.at(best, (self.is_reverse[motif], place), self.strength[motif])
        return best


def _cohesin_lead(places: np.ndarray, ctcf: np.ndarray, rad21: np.ndarray) -> np.ndarray:
    """How far RAD21's summit lies to the right of CTCF's at each place, or 0 without both.

    Cohesin stalls on the loop's side of CTCF, which gives a direction to sites without a motif.
    """
    if not (len(ctcf) and len(rad21)):
        return np.zeros(len(places))
    ctcf, rad21 = ctcf[nearest(ctcf, places)], rad21[nearest(rad21, places)]
    both = (abs(ctcf - places) < _SAME_PEAK) & (abs(rad21 - places) < _SAME_PEAK)
    return np.where(both, rad21 - ctcf, 0)


def facing(pairs: Pairs, name: str, stem: str = "") -> Columns:
    """A directed column at both anchors: the direction that faces into the loop."""
    yield f"{name}_left", pairs.left(f"{stem}forward")
    yield f"{name}_right", pairs.right(f"{stem}reverse")


def averted(pairs: Pairs, name: str, stem: str = "") -> Columns:
    """Likewise, the direction that faces away from it."""
    yield f"{name}_left", pairs.left(f"{stem}reverse")
    yield f"{name}_right", pairs.right(f"{stem}forward")


def orientation(pairs: Pairs) -> Columns:
    """How much of each anchor's binding, and of its motifs, faces into the loop and out of it."""
    yield "assays_with_signal", pairs.left("ranked")
    yield from facing(pairs, "binding_inward")
    yield from averted(pairs, "binding_outward")
    yield from facing(pairs, "motif_inward", "motif ")
    yield from averted(pairs, "motif_outward", "motif ")
    for assay in (assay for assay in BINDERS if assay in pairs.assays):
        yield from facing(pairs, f"{assay}_inward", f"{assay} ")
    if "CTCF" in pairs.assays:
        yield from facing(pairs, "summit_motif_inward", "summit ")
    if "CTCF" in pairs.assays and "RAD21" in pairs.assays:
        yield "cohesin_inward_left", pairs.left("lead")
        yield "cohesin_inward_right", -pairs.right("lead")
        for side, read in (("left", pairs.left), ("right", pairs.right)):
            yield f"cohesin_per_CTCF_{side}", (read("RAD21") + 0.1) / (read("CTCF") + 0.1)
