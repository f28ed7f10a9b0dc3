"""Lollipop's depth analysis: do calls that a shallow experiment misses appear in the whole one?"""

from dataclasses import replace

import numpy as np
import pandas as pd

from loop_weaver.calls.annotate import support
from loop_weaver.core.skipping import CannotRun
from loop_weaver.evaluation.drawing import drawn, some_rows
from loop_weaver.evaluation.study import Study, Tables, enough_loops
from loop_weaver.features.thinning import share_leaving, thin_loops
from loop_weaver.methods.candidates import Candidates, find_candidates
from loop_weaver.models import folds

PAPERS_SHARE, LOOPS_LEFT = 0.15, 0.25
SCORED_PAIRS = 400_000


def depth(study: Study, name: str) -> Tables:
    """Keep the paper's 15% of PETs, or as many more as leave a quarter of the loops."""
    study.need_loops(name)
    whole, settings = study.samples[name], study.settings
    counts = whole.true_loops(settings)["count"].to_numpy()
    if np.isnan(counts).all() or settings.target == "hic_loops":
        raise CannotRun("Thinning needs PET counts, and the loop files have none.")
    share = max(PAPERS_SHARE, share_leaving(counts, LOOPS_LEFT * len(counts)))
    rng = np.random.default_rng(settings.seed)
    hic = whole.loops[whole.loops["assay"] == "HiC"]
    loops = pd.concat([thin_loops(whole.evidence(settings), share, rng), hic], ignore_index=True)
    shallow = replace(whole, loops=loops)
    candidates = enough_loops(find_candidates(shallow, study.method, settings))
    rows = some_rows(len(candidates.pairs), SCORED_PAIRS, settings.seed)
    spans = candidates.spans(rows)
    classes = pd.DataFrame(
        {"thinned": support(spans, shallow, settings), "whole": support(spans, whole, settings)}
    )
    groups = {
        "calls": classes[_held_out_logits(study, candidates, rows) >= 0],
        "all pairs": classes,
    }
    counted = {
        group: own.groupby(["thinned", "whole"], observed=False).size()
        for group, own in groups.items()
    }
    table = pd.concat(counted, names=["group"]).reset_index(name="pairs")
    yield "depth", table.assign(share_of_pets=share, loops_left=len(shallow.true_loops(settings)))


def _held_out_logits(study: Study, candidates: Candidates, rows: np.ndarray) -> np.ndarray:
    """Score each half of the genome with a model of the other."""
    parts = folds.genome_folds([candidates], +folds.loops_per_chrom([candidates]))
    first_half = folds.sites_in(candidates, [region for part in parts[::2] for region in part])
    examples, logits = drawn(candidates, study.settings.seed), np.empty(len(rows))
    for half in (first_half, ~first_half):
        scorer = study.fit(examples[~half[candidates.left[examples.row]]], 2 * study.rows)
        there = half[candidates.left[rows]]
        logits[there] = scorer.logit(candidates.matrix(rows[there]))
    return logits
