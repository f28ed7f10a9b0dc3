"""Scoring ranked pairs against true loops, beside the accuracy benchmark's own scorer."""

import runpy
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from harness import SHARED, Figure, seconds

from loop_weaver.core.settings import DEFAULTS
from loop_weaver.evaluation.metrics import in_scope, rank

CHROMS = [str(number) for number in range(1, 23)]
PAIRS = 2_000_000


def measure(scratch: Path) -> list[Figure]:
    pairs, truth = _simulated(PAIRS)
    ours = min(seconds(partial(_score, pairs, truth)) for _ in range(3))
    scorer = runpy.run_path(str(SHARED / "bench" / "score_loops.py"))["score"]
    short = {"start1": "s1", "end1": "e1", "start2": "s2", "end2": "e2"}
    tables = (table.rename(columns=short) for table in (pairs, truth))
    theirs = seconds(partial(scorer, *tables, CHROMS))
    tenfold = partial(_score, *_simulated(10 * PAIRS))
    large = min(seconds(tenfold) for _ in range(3))
    return [
        Figure("Precision-recall curve of 2 million pairs", ours, "s", at_most=3),
        Figure("The same, speed-up over score_loops.py", theirs / ours, "x", at_least=2),
        Figure("Time for 20 million pairs over that for 2 million", large / ours, "x", at_most=12),
    ]


def _score(pairs: pd.DataFrame, truth: pd.DataFrame) -> float:
    pairs, truth = (in_scope(table, CHROMS, DEFAULTS) for table in (pairs, truth))
    return rank(pairs, pairs["score"].to_numpy(), truth).average_precision


def _simulated(count: int) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Each site with the next 25, and one pair in 60 a loop."""
    rng = np.random.default_rng(1)
    site, step = np.divmod(np.arange(count), 25)
    chrom, place = np.divmod(site, count // 25 // len(CHROMS) + 1)
    left, right = place * 30_000, (place + step + 1) * 30_000
    is_loop = rng.random(count) < 1 / 60
    columns = {"start1": left, "end1": left + 1000, "start2": right, "end2": right + 1000}
    score = (rng.normal(size=count) + 2 * is_loop).astype(np.float32)
    pairs = pd.DataFrame({"chrom": pd.Categorical.from_codes(chrom, CHROMS), **columns})
    return pairs.assign(score=score), pairs[is_loop]
