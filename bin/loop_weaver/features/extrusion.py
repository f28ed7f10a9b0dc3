"""Loop extrusion scores: both ends hold, and cohesin passes every site between them.

The log of a score is a term of the left site plus a term of the right one. The sum of a site's
scores over all its partners is thus a running sum, and no pair has to be listed for it.
"""

import numpy as np

from loop_weaver.core.line import running
from loop_weaver.features.binding import BINDERS
from loop_weaver.features.pairs import Columns, Pairs

_NEAREST_RIVAL = 10_000
_LEAK = 0.12
"""How well a site holds a loop's end against its direction."""


def backward(at: np.ndarray, terms: np.ndarray) -> np.ndarray:
    """Per site, the log of the sum of exp(`terms`) over the sites a loop's length before it."""
    sums = np.insert(np.logaddexp.accumulate(terms), 0, -np.inf, axis=0)
    return sums[np.searchsorted(at, at - _NEAREST_RIVAL, side="right")]


def onward(at: np.ndarray, terms: np.ndarray) -> np.ndarray:
    """Likewise, over those after it."""
    return backward(-at[::-1], terms[::-1])[::-1]


def extrusion_columns(
    name: str,
    at: np.ndarray,
    opens: np.ndarray,
    closes: np.ndarray,
    stall: np.ndarray,
    reach: float,
) -> dict[str, np.ndarray]:
    """What `extrusion` reads for one score.

    A site holds a left end in proportion to `opens` and a right end to `closes`, and lets cohesin
    pass with the chance `1 / (1 + stall)`. Cohesin falls off after `reach` bases on average.
    """
    passed = running(np.log1p(stall))
    as_left = np.log(opens) + passed[1:] + at / reach
    as_right = np.log(closes) - passed[:-1] - at / reach
    return {
        f"{name} as left": as_left,
        f"{name} as right": as_right,
        f"{name} onward": onward(at, as_right),
        f"{name} backward": backward(at, as_left),
    }


def describe_extrusion(at: np.ndarray, binding: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
    """Scores from the pooled binding, with leaky and with tight barriers, and from each binder."""

    def columns(name: str, stem: str, passing: float, reach: float) -> dict[str, np.ndarray]:
        forward, reverse = binding[f"{stem}forward"], binding[f"{stem}reverse"]
        opens, closes = forward + _LEAK * reverse + 0.02, reverse + _LEAK * forward + 0.02
        found = extrusion_columns(name, at, opens, closes, (forward + reverse) / passing, reach)
        return found | {f"{name} opens": opens, f"{name} closes": closes}

    found = columns("extrusion", "", 12, 1e6) | columns("tight_extrusion", "", 3, 1e6)
    for assay in (assay for assay in BINDERS if f"{assay} forward" in binding):
        found |= columns(f"{assay}_extrusion", f"{assay} ", 8, 1e7)
    return found


def log_score(pairs: Pairs, name: str) -> np.ndarray:
    return pairs.left(f"{name} as left") + pairs.right(f"{name} as right")


def rivalry(pairs: Pairs, name: str) -> Columns:
    """A score, and its share in the scores of all loops from either anchor; all as logarithms."""
    left = np.minimum(pairs.right(f"{name} as right") - pairs.left(f"{name} onward"), 0)
    right = np.minimum(pairs.left(f"{name} as left") - pairs.right(f"{name} backward"), 0)
    yield name, log_score(pairs, name)
    yield f"{name}_share", left + right
    yield f"{name}_share_left", left
    yield f"{name}_share_right", right


def extrusion(pairs: Pairs) -> Columns:
    yield from rivalry(pairs, "extrusion")
    yield from rivalry(pairs, "tight_extrusion")
    yield "binding_both", pairs.left("extrusion opens") * pairs.right("extrusion closes")
    for assay in (assay for assay in BINDERS if assay in pairs.assays):
        name = f"{assay}_extrusion"
        yield name, log_score(pairs, name)
        yield f"{assay}_both", pairs.left(f"{name} opens") * pairs.right(f"{name} closes")
