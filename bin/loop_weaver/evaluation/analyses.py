"""The analyses of --evaluate full and of --scope. Listing them reads no data."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

ROWS = 4_000
"""The most training pairs of a model that an analysis fits many times."""
FEWEST_ROWS = 200
ONCE = 4
"""A model that is fitted only a few times gets this many times as many."""
_FITS, _READS = ("samples", "features"), ("samples", "predictions")


@dataclass(frozen=True)
class Analysis:
    """The function `protocols.NAME.NAME` does the work, and yields its tables by name."""

    title: str
    paper: str | None
    """The method whose protocol this is. None for one that suits every method."""
    among: Literal["each", "training", "richest", "together"]
    """It runs on each sample, each training sample, the one with most loops, or all at once."""
    needs: tuple[str, ...] = _FITS
    """Which of a method's samples, features, predictions and models it reads."""


ANALYSES = {
    "cross_validation": Analysis("Cross-validation", "lollipop", "training"),
    "transfer": Analysis("Comparison of cell types", "lollipop", "together"),
    "importance": Analysis("Feature importance", "lollipop", "training"),
    "elimination": Analysis("Feature elimination", "lollipop", "richest"),
    "depth": Analysis("Sequencing depth", "lollipop", "training"),
    "splits": Analysis("The three tests of 3DEpiLoop", "3depiloop", "together"),
    "classifiers": Analysis("Comparison of classifiers", "3depiloop", "richest"),
    "ranking": Analysis("Feature rankings", "3depiloop", "richest"),
    "ablation": Analysis("Leaving features out", None, "richest"),
    "distributions": Analysis("Feature distributions", None, "training"),
    "support": Analysis("Support for the calls", None, "each", _READS),
    "hic_share": Analysis("Share of Hi-C loops found", None, "each", _READS),
    "anchor_signals": Analysis("Signals at anchors", None, "each", _READS),
    "scope": Analysis("Local models tested elsewhere", None, "together", ("features", "models")),
}


def list_analyses(
    methods: Sequence[str], target: str, scope: str, evaluate: str
) -> list[tuple[str, str]]:
    """A run's (analysis, method) tasks.

    A paper's protocol is run on that paper's method and on weaver. If the run has neither, it is
    run on the method that there is.
    """
    full = evaluate == "full" and target != "hic_map"
    tasks = []
    for name, analysis in ANALYSES.items():
        if scope != "genome" if name == "scope" else full:
            suited = [method for method in methods if method in (analysis.paper, "weaver")]
            tasks += [(name, method) for method in (analysis.paper and suited) or methods]
    return tasks
