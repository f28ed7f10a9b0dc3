"""A fitted network: its stored form, and its log-odds for candidate pairs."""

from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, fields

import numpy as np
from threadpoolctl import threadpool_limits

from loop_weaver.methods.candidates import Candidates
from loop_weaver.models.arrays import pack, unpack
from loop_weaver.models.network import Weights, extrusion_pass, on_grid, pair_pass, site_pass

_AT_ONCE = 2_048


def one_thread_each() -> threadpool_limits:
    """Within this, a matrix product stays on its caller's thread, whatever the number of cores."""
    return threadpool_limits(1, "blas")


@dataclass(frozen=True)
class Inputs:
    """How site columns become the network's inputs. Each field has one entry per input."""

    names: np.ndarray
    mirror: np.ndarray
    most: np.ndarray
    """Like `least`, what training saw. Beyond that a value counts no further, as in a tree."""
    least: np.ndarray
    unit: np.ndarray
    """Values well above this count by their logarithm."""
    middle: np.ndarray
    spread: np.ndarray

    def read(self, columns: Mapping[str, np.ndarray], sites: slice) -> np.ndarray:
        values = np.array([columns[name][sites] for name in self.names], float).T
        values = np.arcsinh(values.clip(self.least, self.most) / self.unit)
        return on_grid((values - self.middle) / self.spread).astype(np.float32)


@dataclass(frozen=True)
class Network:
    inputs: Inputs
    weights: Weights

    @classmethod
    def from_bytes(cls, data: bytes) -> "Network":
        arrays = unpack(data)
        return cls(Inputs(*(arrays.pop(field.name) for field in fields(Inputs))), arrays)

    def to_bytes(self) -> bytes:
        return pack(**vars(self.inputs), **self.weights)

    def logit(self, candidates: Candidates, rows: np.ndarray, threads: int = 1) -> np.ndarray:
        """For sorted `rows`. A pair's result depends on its own chromosome's sites alone."""

        def score(part: tuple[slice, slice]) -> None:
            sites, own = part
            seen = self.inputs.read(candidates.columns, sites)
            roles, _ = site_pass(self.weights, seen, self.inputs.mirror)
            at = candidates.columns["position"][sites]
            ends, _ = extrusion_pass(self.weights, roles, at)
            for first in range(own.start, own.stop, _AT_ONCE):
                chunk = slice(first, min(first + _AT_ONCE, own.stop))
                i, j = (side[rows[chunk]] - sites.start for side in sides)
                logits[chunk], _ = pair_pass(self.weights, ends, at, i, j)

        logits, sides = np.empty(len(rows)), (candidates.left, candidates.right)
        with ThreadPoolExecutor(threads) as pool:
            list(pool.map(score, candidates.by_chromosome(rows)))
        return logits
