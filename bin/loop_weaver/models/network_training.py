"""Fitting the network, a stretch of a chromosome at each step."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from loop_weaver.core.matching import hits
from loop_weaver.features.labels import LOOP, NO_LOOP
from loop_weaver.methods.candidates import Candidates
from loop_weaver.models import network
from loop_weaver.models.network_scoring import Inputs, Network

_SITES, _MARGIN = 600, 400_000
_PASSES, _MOST_STEPS = 14, 6_000
_RATE, _DECAY, _DROPOUT = 0.01, 0.2, 0.25
_SHARP = 3


@dataclass(frozen=True)
class Stretch:
    """Consecutive sites, and the labelled pairs that start in their middle part."""

    seen: np.ndarray
    at: np.ndarray
    i: np.ndarray
    j: np.ndarray
    chance: np.ndarray
    pair: np.ndarray
    """With `loop`: which pair hits which measured loop."""
    loop: np.ndarray


def fit_network(data: Sequence[Candidates], rows: Sequence[np.ndarray], seed: int) -> Network:
    """Fit to the given sorted `rows` of each candidate set, by Adam with weight decay."""
    rng, first = np.random.default_rng(seed), data[0]
    assert first.method.outlook
    inputs = _scaled(first.method.outlook(first.columns, first.assays), data, rows)
    stretches = [
        stretch
        for candidates, among in zip(data, rows, strict=True)
        for stretch in _stretches(candidates, among, inputs)
    ]
    weights = network.first_weights(len(inputs.names), rng)
    moments = {name: np.zeros((2, *values.shape), np.float32) for name, values in weights.items()}
    order = np.concatenate([rng.permutation(len(stretches)) for _ in range(_PASSES)])[:_MOST_STEPS]
    rates = np.interp(np.linspace(0, 1, len(order)), [0, 0.1, 1], [_RATE / 25, _RATE, 0])
    for step, (chosen, rate) in enumerate(zip(order, rates.tolist(), strict=True), 1):
        for name, slope in _slopes(weights, stretches[chosen], inputs.mirror, rng).items():
            mean, square = moments[name]
            mean += 0.1 * (slope - mean)
            square += 0.001 * (slope**2 - square)
            move = mean / (1 - 0.9**step) / (np.sqrt(square / (1 - 0.999**step)) + 1e-5)
            weights[name] -= rate * (move + _DECAY * (slope.ndim > 1) * weights[name])
        # So that log-odds keep falling for pairs longer than any in training.
        weights["direct"][: network.KINDS] = weights["direct"][: network.KINDS].clip(0.02)
    return Network(inputs, weights)


def _scaled(
    images: Mapping[str, str], data: Sequence[Candidates], rows: Sequence[np.ndarray]
) -> Inputs:
    """Inputs of mean 0 and about unit spread on the training sites and their mirror images."""
    names = list(images)
    mirror = np.array([names.index(images[name]) for name in names])
    parts = []
    for candidates, among in zip(data, rows, strict=True):
        sites = np.unique(candidates.left[among])[:: 4 * len(data)]
        parts.append(np.array([candidates.columns[name][sites] for name in names], float).T)
    values = np.vstack([*parts, *(part[:, mirror] for part in parts)])
    unit = 0.4 * abs(values).sum(axis=0) / np.maximum((values != 0).sum(axis=0), 1) + 1e-9
    eased = network.on_grid(np.arcsinh(values / unit))
    figures = values.max(axis=0), values.min(axis=0), unit, eased.mean(axis=0), eased.std(0) + 0.1
    return Inputs(np.array(names), mirror, *np.array(figures, np.float32))


def _stretches(candidates: Candidates, rows: np.ndarray, inputs: Inputs) -> Iterator[Stretch]:
    labels = candidates.labels[rows]
    rows = rows[(labels == LOOP) | (labels == NO_LOOP)]
    is_loop = candidates.labels[rows] == LOOP
    chance = candidates.method.negatives(candidates.view(rows), is_loop.sum(), ~is_loop)
    pair, loop = hits(candidates.spans(rows[is_loop]), candidates.loops)
    pair = np.flatnonzero(is_loop)[pair]
    for sites, own in candidates.by_chromosome(rows):
        at, seen = candidates.columns["position"][sites], inputs.read(candidates.columns, sites)
        i, j = (side[rows[own]] - sites.start for side in (candidates.left, candidates.right))
        cuts = np.linspace(i[0], i[-1] + 1, 2 + (i[-1] - i[0]) // _SITES).astype(i.dtype)
        for part in filter(len, np.split(np.arange(len(i)), np.searchsorted(i, cuts[1:-1]))):
            first = np.searchsorted(at, at[i[part[0]]] - _MARGIN)
            near = slice(first, np.searchsorted(at, at[j[part].max()] + _MARGIN))
            start = own.start + part[0]
            linked = (pair >= start) & (pair < start + len(part))
            links = pair[linked] - start, np.unique(loop[linked], return_inverse=True)[1]
            drawn = chance[start : start + len(part)].astype(np.float32)
            yield Stretch(seen[near], at[near], i[part] - first, j[part] - first, drawn, *links)


def _slopes(
    weights: network.Weights, stretch: Stretch, mirror: np.ndarray, rng: np.random.Generator
) -> network.Weights:
    """Of the logistic loss, on the stretch's loops and a fresh draw of its other pairs."""
    drawn = rng.random(len(stretch.chance), np.float32) < stretch.chance
    drawn[stretch.pair] = True
    pair, chance = (np.cumsum(drawn) - 1)[stretch.pair], stretch.chance[drawn]
    kept = rng.random((2, len(stretch.at), network.SITE_UNITS), np.float32) > _DROPOUT
    roles, back_sites = network.site_pass(
        weights, stretch.seen, mirror, kept / np.float32(1 - _DROPOUT)
    )
    ends, back_ends = network.extrusion_pass(weights, roles, stretch.at)
    logits, back_pairs = network.pair_pass(
        weights, ends, stretch.at, stretch.i[drawn], stretch.j[drawn]
    )
    truth, fitted = credit(logits, pair, stretch.loop), expit(logits - np.log(chance, dtype=float))
    against = fitted * (1 - truth)
    against[pair] *= chance[pair]  # as a negative, such a pair would not always have been drawn
    slopes: network.Weights = {}
    slope = against - truth * (1 - fitted)
    back_sites(back_ends(back_pairs(slope, slopes), slopes), slopes)
    return slopes


def credit(logits: np.ndarray, pair: np.ndarray, loop: np.ndarray) -> np.ndarray:
    """Each pair's share of a loop. Of the pairs that hit one loop, the best takes nearly all.

    Taught this way, a model puts one pair forward where a loop is, and not a cluster of them.
    """
    claim = np.exp(_SHARP * logits[pair].clip(-100, 100))
    shares = np.zeros(len(logits))
    np.maximum.at(shares, pair, claim / np.bincount(loop, claim)[loop])
    return shares
