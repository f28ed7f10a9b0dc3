"""A small neural network in the shape of loop extrusion, with its derivatives.

One layer reads each site twice: as a loop's left end and, mirrored, as a right end. For each of
several kinds of extrusion it says how well the site holds cohesin and how much it stalls it. As in
`features.extrusion`, a pair's scores then follow from running sums. A second layer turns those
scores, and the sum of all scores at either end, into log-odds.

Each pass returns its result and a function that takes the loss's slope by that result, adds the
slopes by the weights to a dict, and hands the rest on.

Processors add up a matrix product in different orders. Every factor is therefore put on a grid
first, where float64 sums are exact, so that training and scoring give the same bytes on each.
"""

from collections.abc import Callable

import numpy as np
from scipy.special import expit

from loop_weaver.core.strength import exact
from loop_weaver.features.extrusion import backward, onward

Weights = dict[str, np.ndarray]
Backward = Callable[[np.ndarray, Weights], np.ndarray]

SITE_UNITS, PAIR_UNITS, KINDS, TRAITS = 64, 32, 4, 8
_FLOOR = -12.0


def on_grid(values: np.ndarray) -> np.ndarray:
    return exact(values, bits=16)


def first_weights(inputs: int, rng: np.random.Generator) -> Weights:
    def layer(name: str, rows: int, columns: int) -> Weights:
        drawn = rng.uniform(-1, 1, (rows + 1, columns)) / rows**0.5
        return {name: drawn[1:], f"{name} bias": drawn[0]}

    weights = layer("site", inputs, SITE_UNITS) | layer("roles", SITE_UNITS, 2 * KINDS + TRAITS)
    weights |= layer("pair", 4 * KINDS + 2 * TRAITS + 1, PAIR_UNITS) | layer("out", PAIR_UNITS, 1)
    weights["roles bias"][KINDS : 2 * KINDS] = np.linspace(-4, -1, KINDS)
    weights["out bias"][:] = -3
    weights |= {"fall": np.linspace(-1, 1, KINDS), "direct": np.append([1 / KINDS] * KINDS, 0)}
    return {name: values.astype(np.float32) for name, values in weights.items()}


def _dense(weights: Weights, name: str, given: np.ndarray) -> tuple[np.ndarray, Backward]:
    given, matrix = on_grid(given), on_grid(weights[name])

    def back(slope: np.ndarray, slopes: Weights) -> np.ndarray:
        slope = on_grid(slope)
        rows = slope.reshape(-1, slope.shape[-1])
        slopes[name] = given.reshape(-1, given.shape[-1]).T @ rows
        slopes[f"{name} bias"] = np.ones(len(rows)) @ rows
        return slope @ matrix.T

    result = given @ matrix
    result += weights[f"{name} bias"]
    return result, back


def site_pass(
    weights: Weights, seen: np.ndarray, mirror: np.ndarray, kept: np.ndarray | bool = True
) -> tuple[np.ndarray, Callable[[np.ndarray, Weights], None]]:
    """Each site's roles, as a left end and as a right one: (2, sites, holds + stalls + traits).

    `seen` is (sites, inputs), `mirror` gives each input's mirror image, and `kept` is dropout.
    """
    seen, matrix = on_grid(seen), on_grid(weights["site"])
    raised = seen @ np.stack([matrix, matrix[mirror]]) + weights["site bias"]
    gate = (raised > 0) * kept
    roles, back_roles = _dense(weights, "roles", raised * gate)

    def back(slope: np.ndarray, slopes: Weights) -> None:
        slope = on_grid(back_roles(slope, slopes) * gate)
        left, right = seen.T @ slope
        slopes["site"], slopes["site bias"] = left + right[mirror], slope.sum((0, 1))

    return roles, back


def extrusion_pass(
    weights: Weights, roles: np.ndarray, at: np.ndarray
) -> tuple[np.ndarray, Backward]:
    """What each site, at ascending places of one chromosome, adds to a pair as either end.

    That is its term of the log-scores, its term of the stalling between the ends, the log of the
    sum of its scores with all partners, and its traits.
    """
    holds, stalls, traits = np.split(roles, [KINDS, 2 * KINDS], axis=2)
    stall = on_grid(np.logaddexp(0, stalls).sum(axis=0))
    through = np.cumsum(stall, axis=0)
    fall = np.outer((at - at[0]) / 1e6, on_grid(np.exp(weights["fall"], dtype=float)))
    passed = np.stack([-through, through - stall])
    terms = holds - passed + np.stack([fall, -fall])
    partners = np.stack([onward(at, terms[1]), backward(at, terms[0])])
    busy = np.maximum(terms + partners, _FLOOR)

    def back(slope: np.ndarray, slopes: Weights) -> np.ndarray:
        by_terms, by_passed, by_busy, by_traits = np.split(slope, np.arange(1, 4) * KINDS, axis=2)
        by_busy = by_busy * (busy > _FLOOR)
        # A partner's share in each sum: worked out in logarithms, so each sign by itself.
        signed = np.maximum(np.stack([by_busy, -by_busy], axis=2), 0)
        shares = np.full(signed.shape, -np.inf)
        np.log(signed, out=shares, where=signed > 0)
        shares -= (busy - terms)[:, :, None]
        gained = np.exp(terms[:, :, None] + [onward(at, shares[1]), backward(at, shares[0])])
        by_terms = by_terms + by_busy + gained[:, :, 0] - gained[:, :, 1]
        left, right = by_passed - by_terms
        by_stall = np.cumsum((right - left)[::-1], axis=0)[::-1] - right
        slopes["fall"] = ((by_terms[0] - by_terms[1]) * fall).sum(axis=0)
        return np.concatenate([by_terms, by_stall * expit(stalls), by_traits], axis=2)

    return np.concatenate([terms, passed, on_grid(busy), traits], axis=2), back


def pair_pass(
    weights: Weights, ends: np.ndarray, at: np.ndarray, i: np.ndarray, j: np.ndarray
) -> tuple[np.ndarray, Backward]:
    """The log-odds of the pairs of sites `i` and `j`: the mean over both ways of reading each."""
    left, right = ends[0].take(i, axis=0), ends[1].take(j, axis=0)
    scores, between = np.hsplit(left[:, : 2 * KINDS] + right[:, : 2 * KINDS], 2)
    length = (np.log(at[j] - at[i]) - 12)[:, None]
    shared = [np.maximum(scores, _FLOOR), np.log1p(between), length]
    own = left[:, 2 * KINDS :], right[:, 2 * KINDS :]
    seen = np.stack([np.hstack([*shared, *sides]) for sides in (own, own[::-1])])
    scale = np.repeat([1 / 3, 1, *[1 / 3, 1] * 2], [KINDS, KINDS + 1, *[KINDS, TRAITS] * 2])
    seen *= scale
    raised, back_pair = _dense(weights, "pair", seen)
    hidden = np.maximum(raised, 0, out=raised)
    out, back_out = _dense(weights, "out", (hidden[0] + hidden[1]) / 2)
    direct = on_grid(np.hstack([scores, length]))

    def back(slope: np.ndarray, slopes: Weights) -> np.ndarray:
        slopes["direct"] = on_grid(slope) @ direct
        by_seen = back_pair(back_out(slope[:, None], slopes) / 2 * (hidden > 0), slopes) * scale
        by_shared, by_own = by_seen[..., : 2 * KINDS].sum(axis=0), by_seen[..., 2 * KINDS + 1 :]
        by_shared *= np.hstack([scores > _FLOOR, 1 / (1 + between)])
        by_shared[:, :KINDS] += np.outer(slope, weights["direct"][:KINDS])
        first, second = np.split(by_own, 2, axis=2)
        by_ends = [np.hstack([by_shared, first[k] + second[1 - k]]) for k in (0, 1)]
        width = ends.shape[2]
        cells = np.append(i, j + len(at))[:, None] * width + np.arange(width)
        return np.bincount(cells.ravel(), np.ravel(by_ends), ends.size).reshape(ends.shape)

    return out[:, 0] + direct @ on_grid(weights["direct"]), back
