"""Pixels to compare calls with: one for each call, at the same distance on its chromosome.

A pixel is a flat index into a band, so its distance in bins is `pixel % width`.
"""

import numpy as np

NO_MATCH = -1
_DRAWS_PER_CALL = 8


def matched(
    calls: np.ndarray, pool: np.ndarray, width: int, rng: np.random.Generator
) -> np.ndarray:
    """A random pixel of `pool` for each call, none twice; `NO_MATCH` where the pool runs out."""
    pool = rng.permutation(pool)
    pool = pool[np.argsort((pool % width).astype(np.min_scalar_type(width)), kind="stable")]
    edges = np.searchsorted(pool % width, np.arange(width + 1))
    order = rng.permutation(len(calls))
    order = order[np.argsort(calls[order] % width, kind="stable")]
    distance = calls[order] % width
    place = edges[distance] + np.arange(len(calls)) - np.searchsorted(distance, distance)
    found = place < edges[distance + 1]
    partners = np.full(len(calls), NO_MATCH)
    partners[order[found]] = pool[place[found]]
    return partners


def random_pixels(calls: np.ndarray, contact: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """For each call, a pixel from anywhere on its diagonal that is not masked."""
    width = contact.shape[1]
    bins = np.flatnonzero(~np.isnan(contact[:, 0]))
    drawn = rng.choice(bins, (len(calls), _DRAWS_PER_CALL)) * width + calls[:, None] % width
    return matched(calls, np.unique(drawn[~np.isnan(contact.take(drawn))]), width, rng)
