"""Fitting genome-wide estimators: the learner alone, or the network and then the learner."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace

import numpy as np

from loop_weaver.core.errors import InputError
from loop_weaver.core.matching import hits
from loop_weaver.core.progress import progress
from loop_weaver.core.settings import Settings
from loop_weaver.methods.candidates import Candidates
from loop_weaver.models import folds, learners
from loop_weaver.models.examples import Examples
from loop_weaver.models.model import Region
from loop_weaver.models.network_scoring import Network
from loop_weaver.models.network_training import credit, fit_network


@dataclass(frozen=True)
class Material:
    """The training `rows` of each candidate set, and the `examples` drawn from them."""

    data: Sequence[Candidates]
    rows: Sequence[np.ndarray]
    examples: Examples

    def without(self, regions: Sequence[Region]) -> "Material":
        """Less the pairs that have an anchor in `regions`."""
        rows, drawn = [], []
        for source, (candidates, among) in enumerate(zip(self.data, self.rows, strict=True)):
            outside = ~folds.sites_in(candidates, regions)
            kept = outside[candidates.left] & outside[candidates.right]
            rows.append(among[kept[among]])
            drawn.append(kept[self.examples.row[self.examples.source == source]])
        return Material(self.data, rows, self.examples[np.concatenate(drawn)])


def fit_each(
    material: Material,
    held: Sequence[Sequence[Region]],
    learner: str,
    with_network: bool,
    settings: Settings,
) -> list[learners.Estimator]:
    """Fit without each of `held`. Whole fits side by side use cores better than threads in one."""
    at_once = min(settings.threads, len(held))
    seed, threads = settings.seed, settings.threads // at_once

    def fit(regions: Sequence[Region]) -> learners.Estimator:
        part = material.without(regions)
        if not part.examples.has_both_classes:
            raise InputError(
                "the training pairs outside a held-out fold are all loops or all none. "
                "Give loops from more of the genome."
            )
        if not with_network:
            return learners.fit(learner, part.examples, seed, threads)
        network = fit_network(part.data, part.rows, seed)
        trees = learners.fit(learner, _one_per_loop(part, network, seed), seed, threads)
        return replace(trees, network=network.to_bytes())

    with ThreadPoolExecutor(at_once) as pool:
        return list(progress(pool.map(fit, held), "Training", len(held)))


def _one_per_loop(material: Material, network: Network, seed: int) -> Examples:
    """Of the pairs that hit one loop, the network's best stays a loop. The others are redrawn."""
    examples = material.examples
    is_loop = examples.is_loop.copy()
    for source, candidates in enumerate(material.data):
        own = examples.is_loop & (examples.source == source)
        rows = examples.row[own]
        links = hits(candidates.spans(rows), candidates.loops)
        is_loop[own] = credit(network.logit(candidates, rows), *links) > 0.4
    redrawn = np.random.default_rng(seed).random(len(is_loop)) < examples.chance
    return replace(examples, is_loop=is_loop)[is_loop | ~examples.is_loop | redrawn]
