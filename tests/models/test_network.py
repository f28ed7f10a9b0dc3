"""The network against a literal reading, finite differences and a mirrored genome."""

import os
import platform
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import average_precision_score

from loop_weaver.core import store
from loop_weaver.core.settings import Settings, Training
from loop_weaver.methods.candidates import describe_sites, find_candidates
from loop_weaver.models import network
from loop_weaver.models.network_scoring import Network
from loop_weaver.models.network_training import credit, fit_network
from loop_weaver.models.training import train_model

K = network.KINDS
MIRROR = np.array([1, 0, 2, 4, 3])


@pytest.fixture
def case(monkeypatch):
    """Unrounded weights; sites, some too close for a loop and one far off; and all their pairs."""
    monkeypatch.setattr(network, "on_grid", lambda values: values)
    rng = np.random.default_rng(0)
    drawn = network.first_weights(5, rng)
    weights = {name: w + rng.normal(0, 0.2, w.shape) for name, w in drawn.items()}
    at = np.cumsum([5, 4_000, 30_000, 9_000, 80_000, 10_000, 200_000, 9_000_000])
    return weights, rng.normal(size=(len(at), 5)), at, *np.triu_indices(len(at), 1)


def passes(weights, seen, at, i, j):
    roles, back_sites = network.site_pass(weights, seen, MIRROR)
    ends, back_ends = network.extrusion_pass(weights, roles, at)
    logits, back_pairs = network.pair_pass(weights, ends, at, i, j)
    return logits, lambda slope, to: back_sites(back_ends(back_pairs(slope, to), to), to)


def test_running_sums_give_what_a_walk_over_the_sites_gives(case):
    w, seen, at, left, right = case

    def layer(name, given):
        return given @ w[name] + w[f"{name} bias"]

    as_left, as_right = (layer("roles", layer("site", x).clip(0)) for x in (seen, seen[:, MIRROR]))
    stall = np.log1p(np.exp(as_left[:, K : 2 * K])) + np.log1p(np.exp(as_right[:, K : 2 * K]))

    def score(i, j):
        fall = (at[j] - at[i]) / 1e6 * np.exp(w["fall"])
        return as_left[i, :K] + as_right[j, :K] - stall[i + 1 : j].sum(axis=0) - fall

    def busy(pairs):
        total = sum(np.exp(score(i, j)) for i, j in pairs if at[j] - at[i] >= 10_000)
        return np.log(np.maximum(total + np.zeros(K), np.exp(-12))) / 3

    expected = []
    for i, j in zip(left, right, strict=True):
        length = np.log(at[j] - at[i]) - 12
        shared = [*score(i, j).clip(-12) / 3, *np.log1p(stall[i + 1 : j].sum(axis=0)), length]
        one = [*busy((i, k) for k in range(len(at))), *as_left[i, 2 * K :]]
        other = [*busy((k, j) for k in range(len(at))), *as_right[j, 2 * K :]]
        hidden = layer("pair", np.array([shared + one + other, shared + other + one])).clip(0)
        expected.append(layer("out", hidden).mean() + w["direct"] @ [*score(i, j), length])
    assert passes(*case)[0] == pytest.approx(expected, abs=1e-6)


def test_slopes_agree_with_finite_differences(case):
    weights, *rest = case
    rng, slopes = np.random.default_rng(1), {}
    logits, back = passes(*case)
    loss = rng.normal(size=len(logits))
    back(loss, slopes)
    assert set(slopes) == set(weights)
    for name, values in weights.items():
        step = 1e-6 * rng.normal(size=values.shape)
        up, down = (passes(weights | {name: values + s}, *rest)[0] for s in (step, -step))
        assert (slopes[name] * step).sum() == pytest.approx(loss @ (up - down) / 2, rel=1e-4), name


def test_the_best_pair_takes_a_loop_and_equals_share_it():
    pair, loop = np.array([0, 1, 2, 3, 3]), np.array([0, 0, 1, 1, 2])
    assert credit(np.array([4.0, 0, -3, -3, 9]), pair, loop) == pytest.approx(
        [1, 0, 0.5, 1, 0], abs=1e-4
    )


@pytest.fixture(scope="module")
def alpha(cells):
    return find_candidates(cells[0], "weaver", Settings())


@pytest.fixture(scope="module")
def fitted(alpha):
    """Trained on all chromosomes but the first."""
    _, *others = (rows for _, rows in alpha.chromosomes())
    return fit_network([alpha], [np.concatenate(others)], seed=1)


def test_it_beats_the_fixed_extrusion_score_on_an_unseen_chromosome(alpha, fitted):
    _, rows = next(alpha.chromosomes())
    fixed = alpha.matrix(rows)[:, alpha.feature_names.index("extrusion")]
    ours, theirs = (
        average_precision_score(alpha.labels[rows], score)
        for score in (fitted.logit(alpha, rows), fixed)
    )
    assert ours > theirs + 0.03


def test_a_score_does_not_depend_on_what_else_is_scored_or_on_storing(alpha, fitted):
    every = np.arange(len(alpha.pairs))
    stored = Network.from_bytes(fitted.to_bytes())
    expected = fitted.logit(alpha, every)[::997]
    assert (stored.logit(alpha, every[::997], threads=2) == expected).all()


def test_a_mirrored_genome_gives_the_same_scores(cells, alpha, fitted):
    sample = cells[0]

    def turned(table):
        size = table["chrom"].map(sample.sizes)
        table = table.assign(start=size - table["end"] + 1, end=size - table["start"] + 1)
        if "summit" in table:
            table = table.assign(summit=size - table["summit"])
        else:
            table = table.assign(strand=-table["strand"])
        return table.groupby("chrom", sort=False, group_keys=False)[table.columns].apply(
            lambda part: part.sort_values("start")
        )

    peaks = {assay: turned(table) for assay, table in sample.peaks.items()}
    mirrored = replace(sample, peaks=peaks, motifs=turned(sample.motifs))
    _, rows = next(alpha.chromosomes())
    sites = alpha.sites.loc[alpha.sites["chrom"] == "chr1", ["chrom", "start", "end", "position"]]
    anchors = sites.assign(position=sample.sizes["chr1"] - sites["position"])[::-1]
    last = len(sites) - 1
    image = replace(
        alpha,
        sites=describe_sites(alpha.method, anchors, mirrored.only(alpha.assays), Settings()),
        pairs=pd.DataFrame({"left": last - alpha.right[rows], "right": last - alpha.left[rows]}),
    )
    order = np.argsort(image.left, kind="stable")
    image = replace(image, pairs=image.pairs.iloc[order])
    gaps = abs(fitted.logit(image, rows) - fitted.logit(alpha, rows)[order])
    assert np.quantile(gaps, 0.9) < 0.01  # ties between a site's peaks may fall the other way


def test_pairs_far_longer_than_in_training_are_hopeless(cells, fitted):
    settings = Settings(min_length=8_000_000, max_length=8_100_000)
    far = find_candidates(cells[0], "weaver", settings)
    assert fitted.logit(far, np.arange(len(far.pairs))).max() < -8


def test_a_named_learner_or_few_loops_go_without_it(cells):
    def has_network(candidates, **choices):
        training = Training(train_chroms="chr1", **choices)
        return train_model([candidates], Settings(), training).estimator.network is not None

    few = replace(cells[0], loops=cells[0].loops.iloc[::8])
    plenty, few = (find_candidates(one, "weaver", Settings(), ["CTCF"]) for one in (cells[0], few))
    assert has_network(plenty)
    assert not has_network(plenty, learner="lightgbm")
    assert not has_network(few)


FIT_AND_SCORE = """
import hashlib, sys, pathlib, numpy
from loop_weaver.core import store
from loop_weaver.methods.candidates import Candidates
from loop_weaver.models.network_training import fit_network
data = store.load(Candidates, pathlib.Path(sys.argv[1]))
rows = numpy.arange(len(data.pairs))
fitted = fit_network([data], [rows], 1)
print(hashlib.sha256(fitted.to_bytes() + fitted.logit(data, rows).tobytes()).hexdigest())
"""


@pytest.mark.skipif(platform.machine() != "x86_64", reason="names the instruction sets of x86")
def test_an_older_processor_gives_the_same_bytes(alpha, tmp_path):
    store.save(alpha, tmp_path / "alpha")
    command = [sys.executable, "-c", FIT_AND_SCORE, tmp_path / "alpha"]
    older = {"OPENBLAS_CORETYPE": "Nehalem", "NPY_DISABLE_CPU_FEATURES": "X86_V3 X86_V4"}
    here, there = (subprocess.check_output(command, env=os.environ | env) for env in ({}, older))
    assert here == there
