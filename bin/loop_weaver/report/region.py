"""Which panels show a sample in a region."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse

from loop_weaver.core.sample import Sample
from loop_weaver.core.settings import Settings
from loop_weaver.core.tables import SPANS
from loop_weaver.hic.balancing import find_weights
from loop_weaver.inputs.chromosomes import Chromosomes
from loop_weaver.inputs.matrix import open_matrix
from loop_weaver.inputs.source import Source
from loop_weaver.models.model import Region
from loop_weaver.report import panels
from loop_weaver.report.figure import Panel

TRACK_COLOURS = {
    "CTCF": "#1a365d",
    "RAD21": "#6b46c1",
    "POLR2A": panels.RED,
    "H3K27ac": panels.GREEN,
    "H3K4me3": "#b7950b",
    "DNase": panels.GREY,
    "ATAC": panels.GREY,
}
"""The assays that are shown unless others are asked for."""


def hic_panel(files: Sequence[Source], sample: Sample, region: Region, settings: Settings) -> Panel:
    """The balanced contacts; a chromosome that cannot be balanced is left blank."""
    matrix = open_matrix(files, Chromosomes(sample.sizes), settings.hic_resolution)
    values = sparse.csr_array((1, 1))
    if region.chrom in matrix.sizes:
        counts = matrix.counts(region.chrom)
        weights = np.nan_to_num(find_weights(counts, matrix.vectors(region.chrom)).weights)
        values = sparse.diags_array(weights) @ counts @ sparse.diags_array(weights)
    return panels.contacts(values, matrix.resolution, "Hi-C", settings.max_length)


def prediction_panel(calls: Path, region: Region, settings: Settings) -> Panel:
    """From a METHOD.loops.bedpe, or for `hic_map` from the .cool beside it."""
    method = calls.name.partition(".")[0]
    if settings.target == "hic_map":
        matrix = open_matrix([calls.with_name(f"{method}.cool")], None)
        values, depth = matrix.counts(region.chrom), settings.max_length
        return panels.contacts(values, matrix.resolution, "Predicted map", depth, log=False)
    columns = ["#chrom1", *list(SPANS)[1:], "probability"]
    loops = pd.read_csv(calls, sep="\t", usecols=columns, dtype={"#chrom1": "str"})
    loops = loops.rename(columns={"#chrom1": "chrom"}).astype(SPANS)
    return panels.arcs(
        loops, "Predicted loops", weight="probability", key=f"{method}\nbolder: likelier"
    )


def sample_panels(sample: Sample, assays: Sequence[str], settings: Settings) -> Iterator[Panel]:
    """Measured loops, bound motifs, tracks and domains, as far as the sample has them."""
    if len(loops := sample.true_loops(settings)):
        loops = loops.assign(strength=loops["count"].rank(pct=True))
        key = "/".join(loops["assay"].unique())
        key += "\nbolder: more reads" * (loops["count"].nunique() > 1)
        yield panels.arcs(loops, "Measured loops", panels.ORANGE, "strength", down=True, key=key)
    if "CTCF" in sample.peaks:
        yield panels.motifs(sample, "Bound motifs")
    for assay in assays:
        if assay in sample.peaks:
            yield panels.signal(sample.track(assay), assay, TRACK_COLOURS.get(assay, panels.GREY))
    if len(sample.domains):
        yield panels.blocks(sample.domains, "Domains")
