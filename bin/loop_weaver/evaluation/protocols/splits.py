"""3DEpiLoop's three tests: a random 80/20 split, across chromosomes and across cell types."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from loop_weaver.core.skipping import CannotRun
from loop_weaver.evaluation.drawing import balanced, split, within_domains
from loop_weaver.evaluation.figures import judge
from loop_weaver.evaluation.study import Study, Tables
from loop_weaver.models.examples import Examples, at_most
from loop_weaver.models.training import FEWEST_LOOPS

MEASURES = ["accuracy", "recall", "specificity", "auroc"]
TESTS = ("80/20 split", "across chromosomes", "across cell types")

Records = Iterator[dict[str, Any]]


def splits(study: Study) -> Tables:
    records = [record for name in study.training for record in _within(study, name)]
    runs = pd.DataFrame([*records, *_between(study)])
    runs = runs.reindex(columns=["test", "sample", "other", "trained_on", "tested_on", *MEASURES])
    yield "splits", runs
    groups = runs.groupby("test", sort=False)
    means = groups[MEASURES].mean().assign(runs=groups.size())
    means.loc["mean of the tests"] = means.mean().to_dict() | {"runs": len(runs)}
    yield "splits_summary", means.astype({"runs": int}).reset_index()
    if missing := [test for test in TESTS if test not in means.index]:
        raise CannotRun(
            f"Testing {' and '.join(missing)} needs two of them with {FEWEST_LOOPS} loops or more."
        )


def _within(study: Study, name: str) -> Records:
    candidates, seed = study.labelled(name), study.settings.seed
    examples = within_domains(candidates, seed)
    training, tested = split(examples, seed)
    logits = study.fit(balanced(training, seed), study.more_rows).logit(tested.features)
    place = {"sample": name, "other": name}
    yield place | {"test": TESTS[0]} | judge(tested.is_loop, logits, tested.weight)

    def chroms_of(own: Examples) -> np.ndarray:
        return candidates.sites["chrom"].to_numpy()[candidates.left[own.row]]

    chroms, tested = chroms_of(examples), at_most(examples, 5 * study.rows, seed)
    loops = pd.Series(examples.is_loop).groupby(chroms, sort=False).sum()
    rich = loops.index[loops >= FEWEST_LOOPS]
    tested_rows = pd.Series(tested.row).groupby(chroms_of(tested), sort=False).indices
    for chrom in rich:
        scorer = study.fit(balanced(examples[chroms == chrom], seed), study.rows)
        logits = scorer.logit(tested.features)
        for there, rows in tested_rows.items():
            if there != chrom and there in rich:
                judged = judge(tested.is_loop[rows], logits[rows], tested.weight[rows])
                yield place | {"test": TESTS[1], "trained_on": chrom, "tested_on": there} | judged


def _between(study: Study) -> Records:
    scorers, tests, seed = {}, {}, study.settings.seed
    for name, candidates in study.comparable().items():
        examples = within_domains(candidates, seed)
        scorers[name] = study.fit(balanced(examples, seed), study.more_rows)
        tests[name] = at_most(examples, 10 * study.rows, seed)
    for name, tested in tests.items():
        for other in (other for other in scorers if other != name):
            judged = judge(tested.is_loop, scorers[other].logit(tested.features), tested.weight)
            yield {"test": TESTS[2], "sample": name, "other": other} | judged
