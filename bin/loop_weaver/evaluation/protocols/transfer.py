"""Lollipop's tests across cell types: each one's model on every other."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np
import pandas as pd
from scipy.special import expit

from loop_weaver.core.matching import is_hit
from loop_weaver.core.skipping import CannotRun
from loop_weaver.evaluation.drawing import (
    NEGATIVES,
    at_ratio,
    drawn,
    rewired,
    some_rows,
    used_anchors,
)
from loop_weaver.evaluation.figures import baseline_calls, curves, judge, rates
from loop_weaver.evaluation.study import Study, Tables
from loop_weaver.methods.candidates import Candidates
from loop_weaver.models.examples import Examples
from loop_weaver.models.learners import Scorer
from loop_weaver.models.training import FEWEST_LOOPS

COMPARED_PAIRS = 100_000

Test = tuple[str, str, np.ndarray, np.ndarray]
"""The sample trained on, the test's name, and the truth and log-odds of its items."""


def transfer(study: Study) -> Tables:
    data, seed = study.comparable(), study.settings.seed
    if not data:
        raise CannotRun(f"This needs two samples with {FEWEST_LOOPS} measured loops or more.")
    scorers = {name: study.fit(drawn(one, seed), study.more_rows) for name, one in data.items()}
    records, lines = [], []
    for name, candidates in data.items():
        examples = drawn(candidates, seed)
        others = {other: scorer for other, scorer in scorers.items() if other != name}
        for other, test, truth, logits in _tests(study, candidates, examples, others):
            place = {"sample": name, "other": other, "test": test}
            counts = {"positives": truth.sum(), "negatives": (~truth).sum()}
            records.append(place | {"predictor": study.method} | counts | judge(truth, logits))
            lines.append(curves(truth, logits).assign(**place))
        spans = candidates.spans(examples.row)
        for who, calls in baseline_calls(spans, study.samples[name], study.settings).items():
            place = {"sample": name, "test": "all loops", "predictor": who}
            records.append(place | rates(examples.is_loop, calls))
    yield "transfer", pd.DataFrame(records)
    yield "transfer_curves", pd.concat(lines)[["sample", "other", "test", "curve", "x", "y"]]
    yield "agreement", _agreement(study, scorers, candidates.assays)


def _tests(
    study: Study, candidates: Candidates, examples: Examples, scorers: dict[str, Scorer]
) -> Iterator[Test]:
    seed, is_loop = study.settings.seed, examples.is_loop
    wiring, spans = rewired(candidates, seed), candidates.spans(examples.row)
    for other, scorer in scorers.items():
        logits = scorer.logit(examples.features)
        yield other, "all loops", is_loop, logits
        shared = is_loop & is_hit(spans, study.samples[other].true_loops(study.settings))
        own = np.flatnonzero(~shared)[at_ratio(is_loop[~shared], NEGATIVES, seed)]
        yield other, "specific loops", is_loop[own], logits[own]
        yield other, "anchors", *anchor_scores(candidates, examples.row, logits)
        yield other, "wiring", wiring.is_loop, scorer.logit(wiring.features)


def anchor_scores(
    candidates: Candidates, rows: np.ndarray, logits: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """For each site of some pairs, whether it anchors a loop, and the best score of its pairs."""
    best = np.full(len(candidates.sites), -np.inf)
    for side in (candidates.left, candidates.right):
        np.maximum.at(best, side[rows], logits)
    return used_anchors(candidates)[best > -np.inf], best[best > -np.inf]


def _agreement(study: Study, scorers: dict[str, Scorer], panel: list[str]) -> pd.DataFrame:
    """How alike two cell types' models score the pairs of a third."""
    records = []
    for name, sample in sorted(study.samples.items()):
        others = [other for other in scorers if other != name]
        if len(others) < 2 or not set(panel) <= set(sample.assays):
            continue
        candidates = study.candidates(name, panel)
        rows = some_rows(len(candidates.pairs), COMPARED_PAIRS, study.settings.seed)
        features = candidates.matrix(rows)
        scores = pd.DataFrame({other: expit(scorers[other].logit(features)) for other in others})
        for first, second in combinations(others, 2):
            one, two = scores[first], scores[second]
            records.append(
                {"sample": name, "first": first, "second": second, "pairs": len(rows)}
                | {"pearson": one.corr(two), "spearman": one.corr(two, "spearman")}
                | {"first_calls": (one >= 0.5).sum(), "second_calls": (two >= 0.5).sum()}
                | {"shared_calls": ((one >= 0.5) & (two >= 0.5)).sum()}
            )
    if not records:
        raise CannotRun("Agreement between two models needs a third sample that has their assays.")
    return pd.DataFrame(records)
