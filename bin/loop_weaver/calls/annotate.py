"""What a biologist wants to know of each called loop."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from loop_weaver.core.intervals import Indices, around, holding, overlaps, touches
from loop_weaver.core.matching import is_hit
from loop_weaver.core.sample import Sample
from loop_weaver.core.settings import Settings
from loop_weaver.core.tables import anchors, lengths, midpoints

PROMOTER_REACH = 2_000
ORIENTATIONS = ("convergent", "tandem", "divergent", "one motif", "no motif")
SUPPORT = ("significant", "with evidence", "unsupported")
# Rows are the left strand and columns the right one, each in the order -1, 0, +1.
_ORIENTATION = np.array([[1, 3, 2], [3, 4, 3], [0, 3, 1]])


def annotate(loops: pd.DataFrame, sample: Sample, settings: Settings) -> pd.DataFrame:
    """Add columns to `SPANS` with `strand1` and `strand2`. What is unknown is missing."""
    left, right = anchors(loops)
    starts = around(sample.genes, "tss", PROMOTER_REACH)
    at_left, at_right = overlaps(left, starts), overlaps(right, starts)
    return loops.assign(
        length=lengths(loops),
        orientation=_words(ORIENTATIONS, orientations(loops)),
        support=_words(SUPPORT, support(loops, sample, settings).codes),
        domain=_domains(loops, sample.domains),
        anchor1=_anchor_kinds(left, at_left[0], sample),
        anchor2=_anchor_kinds(right, at_right[0], sample),
        genes1=_gene_names(at_left, sample.genes, len(loops)),
        genes2=_gene_names(at_right, sample.genes, len(loops)),
        genes_inside=_gene_names(genes_inside(loops, sample.genes), sample.genes, len(loops)),
    )


def _insides(loops: pd.DataFrame) -> pd.DataFrame:
    """`REGIONS` from the middle of one anchor to the middle of the other."""
    left, right = midpoints(loops)
    return pd.DataFrame({"chrom": loops["chrom"].array, "start": left, "end": right + 1})


def region_names(regions: pd.DataFrame) -> pd.Series:
    """Such as chr1:100-200, with the numbers of a BED file."""
    text = regions[["chrom", "start", "end"]].astype("str")
    return text["chrom"] + ":" + text["start"] + "-" + text["end"]


def orientations(loops: pd.DataFrame) -> np.ndarray:
    """Each loop's place in `ORIENTATIONS`."""
    return _ORIENTATION[loops["strand1"].to_numpy() + 1, loops["strand2"].to_numpy() + 1]


def support(pairs: pd.DataFrame, sample: Sample, settings: Settings) -> pd.Categorical:
    """One of `SUPPORT` for each of some `SPANS`, from the sample's loop files for the target.

    A pair is significant if it hits a row that passed the filters, and has evidence if it hits
    any other. Support is missing on a chromosome without a true loop, which was not measured.
    """
    evidence = sample.evidence(settings)
    passed = evidence["passed"]
    found = [is_hit(pairs, evidence[passed]), is_hit(pairs, evidence[~passed])]
    measured = pairs["chrom"].isin(sample.true_loops(settings)["chrom"].unique()).to_numpy()
    return pd.Categorical.from_codes(np.where(measured, np.select(found, [0, 1], 2), -1), SUPPORT)


def genes_inside(loops: pd.DataFrame, genes: pd.DataFrame) -> Indices:
    """Every (loop, gene) whose whole promoter lies between the middles of the anchors."""
    inside = _insides(loops)
    inside = inside.assign(
        start=inside["start"] + PROMOTER_REACH, end=inside["end"] - PROMOTER_REACH
    )
    roomy = np.flatnonzero(inside["start"] < inside["end"])
    loop, gene = overlaps(inside.iloc[roomy], around(genes, "tss"))
    return roomy[loop], gene


def _words(choices: tuple[str, ...] | pd.Series, codes: np.ndarray) -> pd.arrays.ArrowStringArray:
    """The choice that each code numbers; missing for -1."""
    return pd.array(choices, dtype="str").take(codes, allow_fill=True)


def _gene_names(found: Indices, genes: pd.DataFrame, count: int) -> pd.arrays.ArrowStringArray:
    """Per loop, a comma list of its genes along the chromosome; missing for none."""
    loop, gene = found
    place = np.argsort(np.argsort(genes["tss"].to_numpy(), kind="stable"))
    order = np.argsort(loop * len(genes) + place[gene])
    names = pa.array(genes["name"].to_numpy(), pa.string()).take(gene[order])
    firsts = np.searchsorted(loop[order], np.arange(count + 1))
    lists = pa.ListArray.from_arrays(firsts, names, mask=pa.array(np.diff(firsts) == 0))
    return pd.array(pc.binary_join(lists, ","), dtype="str")


def _anchor_kinds(
    regions: pd.DataFrame, at_genes: np.ndarray, sample: Sample
) -> pd.arrays.ArrowStringArray:
    """Promoters are known from genes, or failing those from H3K4me3; enhancers from H3K27ac."""
    promoter = np.bincount(at_genes, minlength=len(regions)) > 0
    if sample.genes.empty and "H3K4me3" in sample.peaks:
        promoter = touches(regions, sample.peaks["H3K4me3"])
    knows_promoters = len(sample.genes) or "H3K4me3" in sample.peaks
    if "H3K27ac" not in sample.peaks:
        codes = promoter.astype(int) if knows_promoters else np.full(len(regions), -1)
        return _words(("distal", "promoter"), codes)
    acetylated = touches(regions, sample.peaks["H3K27ac"])
    kinds = ("other", "enhancer" if knows_promoters else "active", "promoter")
    return _words(kinds, np.where(promoter, 2, acetylated))


def _domains(loops: pd.DataFrame, domains: pd.DataFrame) -> pd.arrays.ArrowStringArray:
    """The domain that holds the middles of both anchors."""
    inside = _insides(loops)
    inside = inside.assign(last=inside["end"] - 1)
    first, last = (holding(inside, end, domains) for end in ("start", "last"))
    return _words(region_names(domains), np.where(first == last, first, -1))
