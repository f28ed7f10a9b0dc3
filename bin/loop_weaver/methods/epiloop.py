"""3DEpiLoop (Al Bkhetan and Plewczynski 2018). docs/methods.md lists where we had to interpret."""

import numpy as np
import pandas as pd

from loop_weaver.anchors.segments import FARTHEST, WINDOW, domain_numbers, filtered_segments
from loop_weaver.core.matching import hits, is_hit
from loop_weaver.core.sample import Sample
from loop_weaver.core.settings import Settings
from loop_weaver.core.tables import midpoints
from loop_weaver.features import epiloop
from loop_weaver.features.labels import per_loop
from loop_weaver.features.pairs import spans
from loop_weaver.methods.method import Method

SEGMENT = 1_000
KEPT = 0.95
"""The share of bound segments that filtration keeps. In GM12878 it leaves the paper's number."""
ASSAYS = (
    *("CTCF", "POLR2A", "RAD21", "ZNF143", "SMC3", "SA1", "H2AZ", "H3K27ac", "H3K27me3"),
    *("H3K36me3", "H3K4me1", "H3K4me2", "H3K4me3", "H3K79me2", "H3K9ac", "H3K9me1", "H3K9me3"),
    "H4K20me1",
)


def uses(assay: str) -> bool:
    return assay in ASSAYS


def _label(pairs: pd.DataFrame, sample: Sample, settings: Settings) -> np.ndarray:
    """The paper's rule: a pair is a loop if each segment shares a base with that loop's anchor."""
    loops = sample.true_loops(settings)
    closed = loops.assign(end1=loops["end1"] + 1, end2=loops["end2"] + 1)
    return is_hit(pairs, closed, SEGMENT // 2 - 1).astype(np.int8)


def domain_facts(sites: pd.DataFrame, sample: Sample, settings: Settings) -> dict[str, float | str]:
    windows = f"none given, so fixed windows of {WINDOW:,} bases"
    return {"segments": len(sites), "domains": len(sample.domains) or windows}


def _facts(sites: pd.DataFrame, sample: Sample, settings: Settings) -> dict[str, float | str]:
    facts, loops = domain_facts(sites, sample, settings), sample.true_loops(settings)
    left, right = (domain_numbers(loops.assign(position=at), sample) for at in midpoints(loops))
    inside = loops[(left == right) & (left >= 0)]
    if len(inside):
        pairs = spans(sites, *epiloop.within_domains(sites, sample, settings))
        kept = len(np.unique(hits(pairs, inside)[1]))
        facts["share of loops within a domain"] = round(len(inside) / len(loops), 4)
        facts["share of those that filtration keeps"] = round(kept / len(inside), 4)
    return facts


def _declare(protein: str, key_assays: tuple[str, ...]) -> Method:
    def anchors(sample: Sample, settings: Settings) -> pd.DataFrame:
        return filtered_segments(sample, protein, key_assays, SEGMENT, KEPT)

    return Method(
        anchors=anchors,
        describe=lambda sites, sample, settings: epiloop.describe_segments(
            sites, anchors(sample, settings), sample, SEGMENT
        ),
        pairs=epiloop.within_domains,
        features=(epiloop.distance, epiloop.extremes),
        label=_label,
        negatives=per_loop(1),
        learner="forest",
        uses=uses,
        facts=_facts,
        windows={"segment": SEGMENT, "farthest summit": FARTHEST},
        normalisation="each peak by its rank among its assay's peaks",
    )


CTCF = HIC_LOOPS = _declare("CTCF", ("SA1", "RAD21", "SMC3", "ZNF143"))
RNAPII = _declare("POLR2A", ("H3K4me1", "H3K4me3", "H3K27ac"))
