"""A sequenced fragment as one integer, which sorts by its centre and is equal for duplicates."""

import numpy as np

SHIFT = 75
"""From a single read's 5' end to the centre of its fragment, as in Lollipop."""
_SHAPE_BITS = 16


def from_read(start: np.ndarray, end: np.ndarray, reverse: np.ndarray) -> np.ndarray:
    """Single reads are duplicates when they share their strand and 5' end."""
    return np.where(reverse, end - 1 - SHIFT, start + SHIFT) << _SHAPE_BITS | reverse


def from_ends(start: np.ndarray, end: np.ndarray) -> np.ndarray:
    """Whole fragments are duplicates when they share both ends."""
    return (start + end) // 2 << _SHAPE_BITS | np.minimum(end - start + 2, 2**_SHAPE_BITS - 1)


def distinct_centres(fragments: np.ndarray, size: int) -> np.ndarray:
    """The sorted centres, without duplicate fragments, on a chromosome of `size` bases."""
    fragments = np.sort(fragments)
    first = np.concatenate([[True], fragments[1:] != fragments[:-1]])
    return np.clip(fragments[first] >> _SHAPE_BITS, 0, size - 1)
