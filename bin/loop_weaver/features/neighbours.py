"""The other bound sites, between a pair's anchors and around them.

Seen from an anchor, a rival faces the same way as the anchor's loop, and a blocker faces it.
"""

import numpy as np

from loop_weaver.core.line import running
from loop_weaver.core.strength import exact
from loop_weaver.features.pairs import Columns, Pairs

FLANKS = {"15kb": 15_000, "60kb": 60_000, "250kb": 250_000}
LEVELS = {"bound": 0.7, "strong": 1.8}
_FAR = 1_000_000
# Per anchor: its own direction, the other one, and which way the loop lies and does not.
_VIEWS = {
    "left": ("forward", "reverse", "after", "before"),
    "right": ("reverse", "forward", "before", "after"),
}


def describe_neighbours(at: np.ndarray, binding: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
    here, columns = np.arange(len(at)), {}
    for direction in ("forward", "reverse"):
        held = binding[direction]
        total, fourth = running(held), running(exact(held**4))
        columns[f"{direction} before"], columns[f"{direction} through"] = total[:-1], total[1:]
        columns[f"{direction}^4 before"], columns[f"{direction}^4 through"] = (
            fourth[:-1],
            fourth[1:],
        )
        for flank, width in FLANKS.items():
            first, stop = np.searchsorted(at, at - width), np.searchsorted(at, at + width, "right")
            columns[f"{direction} {flank} before"] = total[here] - total[first]
            columns[f"{direction} {flank} after"] = total[stop] - total[here + 1]
        for level, least in LEVELS.items():
            columns |= _gaps(f"{direction} {level}", at, at[held > least])
    # Each forward site with every reverse one before it: such a couple marks a boundary.
    couples = running(binding["forward"] * columns["reverse before"])
    columns["couples before"], columns["couples through"] = couples[:-1], couples[1:]
    return columns | _gaps("site", at, at)


def _gaps(name: str, at: np.ndarray, others: np.ndarray) -> dict[str, np.ndarray]:
    padded = np.concatenate([[-np.inf], others, [np.inf]])
    return {
        f"{name} before": np.minimum(at - padded[np.searchsorted(others, at)], _FAR),
        f"{name} after": np.minimum(padded[np.searchsorted(others, at, "right") + 1] - at, _FAR),
    }


def between(pairs: Pairs, name: str) -> np.ndarray:
    """The sum of a column strictly between the anchors."""
    return pairs.right(f"{name} before") - pairs.left(f"{name} through")


def barriers(pairs: Pairs) -> Columns:
    """The binding between the anchors."""
    forward, reverse = between(pairs, "forward"), between(pairs, "reverse")
    yield "length", pairs.span("position")
    yield "sites_between", pairs.j - pairs.i - 1
    yield "rivals_between_left", forward
    yield "rivals_between_right", reverse
    for side, own in (("left", pairs.left("forward")), ("right", pairs.right("reverse"))):
        strongest = np.sqrt(np.sqrt(between(pairs, f"{_VIEWS[side][0]}^4")))
        yield f"best_rival_{side}", strongest
        yield f"lead_over_rivals_{side}", (own + 0.05) / (strongest + 0.1)
    boundaries = exact(between(pairs, "couples") - pairs.left("reverse through") * forward)
    yield "boundaries_between", boundaries
    yield "inner_loops", exact(forward * reverse - boundaries)


def surroundings(pairs: Pairs) -> Columns:
    """Rivals and blockers near each anchor, on the loop's side and outside it."""
    length = pairs.span("position")
    for side, read in (("left", pairs.left), ("right", pairs.right)):
        rival, blocker, inside, outside = _VIEWS[side]
        for where, way in (("inside", inside), ("outside", outside)):
            for flank in FLANKS:
                yield f"rivals_{flank}_{where}_{side}", read(f"{rival} {flank} {way}")
            yield f"blockers_60kb_{where}_{side}", read(f"{blocker} 60kb {way}")
            yield f"next_site_{where}_{side}", read(f"site {way}")
        for role, direction in (("rival", rival), ("blocker", blocker)):
            for level in LEVELS:
                name = f"next_{level}_{role}"
                yield f"{name}_inside_{side}", read(f"{direction} {level} {inside}") / length
                yield f"{name}_outside_{side}", read(f"{direction} {level} {outside}")
