"""What an analysis works on, and the drawing and fitting that all protocols share."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from pkgutil import resolve_name

import numpy as np
import pandas as pd

from loop_weaver.calls.prediction import Prediction
from loop_weaver.core.files import write_tsv
from loop_weaver.core.sample import Sample
from loop_weaver.core.settings import DEFAULTS, Settings
from loop_weaver.core.skipping import CannotRun, attempt
from loop_weaver.evaluation.analyses import ANALYSES, ONCE, ROWS
from loop_weaver.features.labels import LOOP
from loop_weaver.methods import find_method
from loop_weaver.methods.candidates import Candidates, find_candidates
from loop_weaver.models import learners
from loop_weaver.models.examples import Examples, at_most
from loop_weaver.models.model import Model
from loop_weaver.models.training import FEWEST_LOOPS

Tables = Iterator[tuple[str, pd.DataFrame]]


@dataclass(frozen=True, kw_only=True)
class Study:
    """One method's part of a run."""

    method: str
    samples: dict[str, Sample] = field(default_factory=dict)
    features: Sequence[Candidates] = ()
    """Candidates that need not be found again."""
    predictions: dict[str, Prediction] = field(default_factory=dict)
    models: Sequence[Model] = ()
    train: Sequence[str] = ()
    """The training samples. By default all that have loops."""
    learner: str | None = None
    rows: int = ROWS
    settings: Settings = DEFAULTS

    @property
    def more_rows(self) -> int:
        return ONCE * self.rows

    @cached_property
    def loops(self) -> dict[str, int]:
        """The samples that have true loops, and how many."""
        counts = {name: len(one.true_loops(self.settings)) for name, one in self.samples.items()}
        return {name: count for name, count in sorted(counts.items()) if count}

    @property
    def training(self) -> list[str]:
        return sorted(self.train or self.loops or self.samples)

    def panel(self, names: Sequence[str]) -> list[str]:
        """The method's assays that some samples share."""
        shared = set.intersection(*(set(self.samples[name].assays) for name in names))
        return find_method(self.method, self.settings.target).panel(shared)

    def candidates(self, name: str, assays: list[str] | None = None) -> Candidates:
        assays = assays or self.panel([name])
        for one in self.features:
            if (one.sample, one.assays) == (name, assays):
                return one
        return find_candidates(self.samples[name], self.method, self.settings, assays)

    def labelled(self, name: str) -> Candidates:
        """A sample's candidates, if enough of them are loops."""
        self.need_loops(name)
        return enough_loops(self.candidates(name))

    def comparable(self) -> dict[str, Candidates]:
        """The samples with enough loops, on the assays that they share. None if only one has."""
        names = [name for name, count in self.loops.items() if count >= FEWEST_LOOPS]
        found = {name: self.candidates(name, self.panel(names)) for name in names}
        rich = {name: one for name, one in found.items() if _loops_in(one) >= FEWEST_LOOPS}
        return rich if len(rich) > 1 else {}

    def need_loops(self, name: str) -> None:
        if name not in self.loops:
            raise CannotRun("This needs measured loops for the target, and the sample has none.")

    def fit(self, examples: Examples, rows: int, run: int = 0) -> learners.Scorer:
        """The learner on at most `rows` examples. It takes their share of loops as true."""
        seed = (self.settings.seed + run) % 2**31
        examples = both_classes(at_most(examples, rows, seed))
        learner = self.learner or find_method(self.method, self.settings.target).learner
        plain = replace(examples, chance=np.ones(len(examples.row)))
        return learners.fit(learner, plain, seed, self.settings.threads).scorer


def _loops_in(candidates: Candidates) -> int:
    return int((candidates.labels == LOOP).sum())


def enough_loops(candidates: Candidates) -> Candidates:
    if (loops := _loops_in(candidates)) < FEWEST_LOOPS:
        raise CannotRun(
            f"Only {loops} candidate pairs of {candidates.sample} are loops, and this needs "
            f"{FEWEST_LOOPS}."
        )
    return candidates


def both_classes(examples: Examples) -> Examples:
    if not examples.has_both_classes:
        raise CannotRun("The pairs to train on are all loops, or none of them is.")
    return examples


def run_analysis(name: str, study: Study, folder: Path) -> None:
    """Write METHOD.TABLE.tsv files: in a sample's folder, or in `folder` if they are of several.

    Tables that an analysis yields before it finds that it cannot go on are kept.
    """
    analysis = ANALYSES[name]
    protocol = resolve_name(f"{__package__}.protocols.{name}:{name}")
    samples = {
        "each": sorted(study.samples),
        "training": study.training,
        "richest": sorted(study.training, key=lambda one: -study.loops.get(one, 0))[:1],
        "together": [""],
    }
    for sample in samples[analysis.among]:
        with attempt(analysis.title, folder / sample, sample, study.method):
            for stem, table in protocol(study, sample) if sample else protocol(study):
                table.insert(0, "method", study.method)
                if sample:
                    table.insert(0, "sample", sample)
                write_tsv(table, folder / sample / f"{study.method}.{stem}.tsv")
