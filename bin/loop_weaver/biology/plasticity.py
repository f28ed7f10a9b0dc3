"""How shared loops differ from specific ones, and why a loop is specific."""

import numpy as np

from loop_weaver.biology.binding import bound_anchors
from loop_weaver.biology.comparison import Classes, Comparison
from loop_weaver.biology.figures import Analysis, Figures
from loop_weaver.biology.network import HUB, NON_HUB
from loop_weaver.biology.statistics import median, rank_test, share, share_test
from loop_weaver.calls.annotate import ORIENTATIONS
from loop_weaver.core.intervals import touches
from loop_weaver.core.matching import SLACK

CAUSES = ("lost binding", "rewired", "unbound anchor")
CONTRAST = "shared against specific"


def causes(comparison: Comparison) -> np.ndarray:
    """For each own loop, were the other sample to lack it, the reason's place in `CAUSES`.

    It is rewired if both anchors are bound there too, and has lost binding if one is bound here
    alone. What remains has an anchor without a peak in either sample.
    """
    own = comparison.sets[0]
    here, there = own.bound, bound_anchors(own.loops, comparison.other.peaks)
    return np.select([(here & ~there).any(axis=0), there.all(axis=0)], [0, 1], 2)


def overlap(cause: np.ndarray) -> Analysis:
    def figures(own: Classes, other: Classes) -> Figures:
        sizes = {name: mask.sum() for name, mask in vars(own).items()}
        yield "all", "loops", (total := sum(sizes.values()))
        for name, count in sizes.items():
            yield name, "loops", count
            yield name, "share of all", share(count, total)
        counts = np.bincount(cause[own.specific], minlength=len(CAUSES))
        for name, count in zip(CAUSES, counts, strict=True):
            yield name, "loops", count
            yield name, "share of specific", share(count, sizes["specific"])

    return figures


def strength(comparison: Comparison) -> Analysis:
    values = comparison.sets[0].loops["strength"].to_numpy()
    known = ~np.isnan(values)

    def figures(own: Classes, other: Classes) -> Figures:
        for name, mask in own.contrasted():
            yield name, "median", median(values[mask & known])
            yield name, "mean", share(values[mask & known].sum(), (mask & known).sum())
        yield CONTRAST, "p", rank_test(values[own.shared & known], values[own.specific & known])

    return figures


def orientation(comparison: Comparison) -> Analysis:
    kinds = comparison.sets[0].loops["orientation"].to_numpy()

    def figures(own: Classes, other: Classes) -> Figures:
        tandem = []
        for name, mask in own.contrasted():
            counts = np.bincount(kinds[mask], minlength=len(ORIENTATIONS))
            for kind, count in zip(ORIENTATIONS, counts, strict=True):
                yield name, kind, share(count, counts.sum())
            _, in_tandem, _ = two_motifs = counts[:3]
            tandem += [in_tandem, two_motifs.sum()]
            yield name, "tandem among two motifs", share(in_tandem, two_motifs.sum())
        yield CONTRAST, "p", share_test(*tandem)

    return figures


def hubs(comparison: Comparison) -> Analysis:
    """How many hubs and non-hubs keep their role in the other sample, or are anchors at all."""

    def figures(own: Classes, other: Classes) -> Figures:
        network, others = comparison.sets[0].network, comparison.sets[1].network.nodes
        others = others.assign(start=others["start"] - SLACK, end=others["end"] + SLACK)
        kept = []
        for role in (HUB, NON_HUB):
            nodes = network.with_role(role)
            nodes = nodes[comparison.covers(nodes)]
            same = touches(nodes, others[others["role"] == role]).sum()
            kept += [same, len(nodes)]
            yield role, "anchors", len(nodes)
            yield role, "share with the same role", share(same, len(nodes))
            yield role, "share that are anchors", share(touches(nodes, others).sum(), len(nodes))
        yield "hub against non-hub", "p", share_test(*kept)

    return figures
