"""The features of Lollipop (Kai et al. 2018): 77 with all inputs, and fewer with fewer."""

import numpy as np
import pandas as pd

from loop_weaver.core.intervals import around
from loop_weaver.core.sample import EXPRESSION, Sample
from loop_weaver.core.settings import Settings
from loop_weaver.core.tables import shared_chroms
from loop_weaver.core.targets import TARGETS
from loop_weaver.features.motifs import strongest_motif
from loop_weaver.features.pairs import Columns, Pairs

LOCAL, CONSERVED, PROMOTER = 2_000, 20, 2_000
CONVERGENT = 4
# By left strand and right strand, each 0, +1 or -1.
_PATTERNS = np.array([[0, 1, 1], [1, 3, CONVERGENT], [1, 2, 3]], np.int8)

Site = dict[str, np.ndarray]


def describe(sites: pd.DataFrame, sample: Sample, settings: Settings) -> Site:
    """Each site's own values, and the running totals whose differences span a loop."""
    columns = _signals(sites, sample, sample.peaks[TARGETS[settings.target].protein])
    if len((sample.whole or sample).motifs):
        columns["motif_strength"] = strongest_motif(sites, sample.motifs)[0]
    if sample.conservation is not None:
        total = sample.conservation.sums(around(sites, "position", CONSERVED))
        columns["conservation"] = total / (2 * CONSERVED + 1)
    if EXPRESSION in sample.assays:
        columns |= _genes(sites, sample.genes.dropna(subset="expression").sort_values("tss"))
    return columns


def _signals(sites: pd.DataFrame, sample: Sample, events: pd.DataFrame) -> Site:
    """RPKM around each site, and from it to the binding event on either side."""
    at, size = sites["position"].to_numpy(), sites["chrom"].map(sample.sizes).to_numpy(np.int64)
    before, after = np.zeros_like(at), size.copy()
    for rows, own in shared_chroms(sites, events):
        summits = np.sort(events["summit"].to_numpy()[own])
        before[rows] = np.append(0, summits)[np.searchsorted(summits, at[rows])]
        after[rows] = np.append(summits, size[rows[0]])[np.searchsorted(summits, at[rows], "right")]
    columns = {}
    for assay in sample.peaks:
        track = sample.track(assay)
        library = sample.whole.track(assay).total if sample.whole else track.total
        totals = track.upto(sites, [before, at - LOCAL, at, at + LOCAL, after])
        previous, opening, here, closing, following = totals * (1e9 / (library or 1))
        columns[f"{assay} upto"] = here
        columns[f"{assay} local"] = np.float32((closing - opening) / (2 * LOCAL))
        columns[f"{assay} left"] = np.float32((here - previous) / np.maximum(at - before, 1))
        columns[f"{assay} right"] = np.float32((following - here) / np.maximum(after - at, 1))
    return columns


def _genes(sites: pd.DataFrame, genes: pd.DataFrame) -> Site:
    """Number and expression of the promoters that have begun, and that have ended, at each site."""
    names = ("genes begun", "expression begun", "genes ended", "expression ended")
    columns = {name: np.zeros(len(sites)) for name in names}
    for rows, own in shared_chroms(sites, genes):
        at, tss = sites["position"].to_numpy()[rows], genes["tss"].to_numpy()[own]
        totals = np.append(0, np.cumsum(genes["expression"].to_numpy()[own]))
        counts = np.searchsorted(tss - PROMOTER, at), np.searchsorted(tss + PROMOTER, at, "right")
        for state, count in zip(("begun", "ended"), counts, strict=True):
            columns[f"genes {state}"][rows] = count
            columns[f"expression {state}"][rows] = totals[count]
    return columns


def motif_pattern(pairs: Pairs) -> np.ndarray:
    """0 for no motif, 1 for one, 2 for divergent, 3 for tandem and 4 for convergent motifs."""
    return _PATTERNS[pairs.left("strand"), pairs.right("strand")]


def _both_anchors(name: str, column: str, pairs: Pairs) -> Columns:
    left, right = pairs.left(column), pairs.right(column)
    yield f"{name}_avg", (left + right) / 2
    yield f"{name}_std", np.abs(left - right) / 2


def genomic(pairs: Pairs) -> Columns:
    yield "length", pairs.span("position")
    if "motif_strength" in pairs.sites:
        yield "motif_pattern", motif_pattern(pairs)
    for name in ("motif_strength", "conservation"):
        if name in pairs.sites:
            yield from _both_anchors(name, name, pairs)


def expression(pairs: Pairs) -> Columns:
    """The mean over genes whose whole promoter lies inside the loop; 0 without any."""
    if EXPRESSION in pairs.assays:
        genes = pairs.right("genes ended") - pairs.left("genes begun")
        total = pairs.right("expression ended") - pairs.left("expression begun")
        yield "expression", np.where(genes > 0, total / np.maximum(genes, 1), 0)


def signals(pairs: Pairs) -> Columns:
    length = np.maximum(pairs.span("position"), 1.0)
    for assay in (assay for assay in pairs.assays if f"{assay} local" in pairs.sites):
        yield from _both_anchors(assay, f"{assay} local", pairs)
        yield f"{assay}_in-between", pairs.span(f"{assay} upto") / length
        yield f"{assay}_left", pairs.left(f"{assay} left")
        yield f"{assay}_right", pairs.right(f"{assay} right")
