"""How well a contact map is predicted, under 3DEpiLoop's protocols and on held-out domains."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from loop_weaver.anchors.segments import domain_numbers
from loop_weaver.core.errors import InputError
from loop_weaver.core.sample import Sample
from loop_weaver.core.settings import Settings, Training
from loop_weaver.core.skipping import CannotRun
from loop_weaver.evaluation.drawing import some_rows
from loop_weaver.evaluation.figures import areas, rates
from loop_weaver.features.labels import LOOP, NO_LOOP, UNKNOWN
from loop_weaver.hic.labels import evened, with_labels
from loop_weaver.hic.predicted_map import PredictedMap
from loop_weaver.methods.candidates import Candidates
from loop_weaver.models import learners
from loop_weaver.models.examples import Examples, draw_examples
from loop_weaver.models.folds import pair_folds
from loop_weaver.models.scoring import genome_logits, logits
from loop_weaver.models.training import FEWEST_LOOPS, train_model

SPLIT, DOMAINS, PIXELS = "80/20 split in each domain", "held-out domains", "held-out pixels"
MOST_DOMAINS, MOST_PIXELS = 100, 300_000
"""The protocols that fit models of their own judge a random sample of at most so many."""

Figures = dict[str, float | str]


@dataclass(frozen=True)
class Protocols:
    sample: Sample
    predicted: PredictedMap
    settings: Settings
    learner: str

    @property
    def candidates(self) -> Candidates:
        return self.predicted.candidates

    def of_this_run(self) -> Figures:
        """The map that the run wrote, on the chromosomes where that is fair."""
        prediction, probability = self.predicted.prediction, self.predicted.probability
        if not prediction.held_out:
            raise CannotRun("The model was trained on every chromosome of this sample's map.")
        fair = self.predicted.on(prediction.held_out) & (probability >= 0)
        rows = np.flatnonzero(fair & (self.candidates.labels != UNKNOWN))
        if self.sample.name not in prediction.trained_on:
            name = f"transfer from {', '.join(prediction.trained_on)}"
        else:
            name = PIXELS if prediction.facts.get("pairs scored by a local model") else DOMAINS
        return self._judge(name, rows, probability[rows], prediction.threshold, "yes")

    def held_out_domains(self) -> Figures:
        """A model of this sample alone, fold by fold: chromosomes, or stretches of a lone one."""
        training = self._evened(self.candidates)
        try:
            model = train_model([training], self.settings, Training(learner=self.learner))
        except InputError as problem:
            raise CannotRun("The matrix labels too few pixels to hold domains out.") from problem
        scores = genome_logits(model, training, self._tested, self.settings.threads)
        return self._judge(DOMAINS, self._tested, scores)

    def transfer(self, other: Candidates) -> Figures:
        scores = self._logits(self._fit_all(other), self._tested)
        return self._judge(f"transfer from {other.sample}", self._tested, scores)

    def split(self) -> Figures:
        """The paper's: each domain's own model learns from a random 80% of its pixels."""
        labels, refiner = self.candidates.labels, self.candidates.method.refiner
        labelled = np.flatnonzero(labels != UNKNOWN)
        hidden = labels.copy()
        hidden[labelled[pair_folds(self.candidates, labelled) == 0]] = UNKNOWN
        training = with_labels(self.candidates, hidden)
        domains = self._trainable(labelled, hidden)
        wide = self._fit_all(self._evened(training)) if refiner else None
        tested, scores = [], []
        for rows in domains:
            examples = draw_examples([training], [rows], self.settings.seed)
            examples.base[:] = self._logits(wide, examples.row)
            own = self._fit(refiner or self.learner, examples)
            tested.append(rows[hidden[rows] == UNKNOWN])
            scores.append(self._logits(own, tested[-1]) + self._logits(wide, tested[-1]))
        return self._judge(SPLIT, np.concatenate(tested), np.concatenate(scores))

    def _trainable(self, rows: np.ndarray, labels: np.ndarray) -> list[np.ndarray]:
        """`rows` by domain, for the domains that have enough `labels` of both classes."""
        each = np.split(rows, np.flatnonzero(np.diff(self._domains(rows))) + 1)
        able = [
            own
            for own in each
            if (labels[own] == LOOP).sum() >= FEWEST_LOOPS and (labels[own] == NO_LOOP).any()
        ]
        if not able:
            raise CannotRun(f"No domain has {FEWEST_LOOPS} contacts and a pixel that is none.")
        return [able[k] for k in some_rows(len(able), MOST_DOMAINS, self.settings.seed)]

    @cached_property
    def _tested(self) -> np.ndarray:
        rows = np.flatnonzero(self.candidates.labels != UNKNOWN)
        return rows[some_rows(len(rows), MOST_PIXELS, self.settings.seed)]

    def _domains(self, rows: np.ndarray) -> np.ndarray:
        return domain_numbers(self.candidates.sites, self.sample)[self.candidates.left[rows]]

    def _evened(self, candidates: Candidates) -> Candidates:
        return with_labels(candidates, evened(candidates.labels, self.settings.seed))

    def _fit_all(self, training: Candidates) -> learners.Estimator:
        rows = np.flatnonzero(training.labels != UNKNOWN)
        if len(rows) < 2 * FEWEST_LOOPS:
            raise CannotRun(f"The matrix of {training.sample} labels too few pixels to train on.")
        return self._fit(self.learner, draw_examples([training], [rows], self.settings.seed))

    def _fit(self, learner: str, examples: Examples) -> learners.Estimator:
        return learners.fit(learner, examples, self.settings.seed, self.settings.threads)

    def _logits(self, estimator: learners.Estimator | None, rows: np.ndarray) -> np.ndarray:
        if estimator is None:
            return np.zeros(len(rows))
        return logits(estimator, self.candidates, rows, self.settings.threads)

    def _judge(
        self, name: str, rows: np.ndarray, scores: np.ndarray, cut: float = 0.0, written: str = "no"
    ) -> Figures:
        is_contact, domains = self.candidates.labels[rows] == LOOP, self._domains(rows)
        if is_contact.all() or not is_contact.any():
            raise CannotRun("The pixels that may be judged do not hold both classes.")
        farther = areas(is_contact, self.candidates.view(rows).span("start"))["auroc"]
        found = rates(is_contact, scores >= cut)
        return {
            "protocol": name,
            "this_runs_map": written,
            "domains": len(np.unique(domains)),
            "contacts": is_contact.sum(),
            "non_contacts": (~is_contact).sum(),
            "auroc": areas(is_contact, scores)["auroc"],
            "auroc_per_domain": mean_auroc(is_contact, scores, domains),
            "auroc_of_distance": max(farther, 1 - farther),
            "sensitivity": found.pop("recall"),
            **found,
        }


def mean_auroc(is_contact: np.ndarray, scores: np.ndarray, groups: np.ndarray) -> float:
    """The mean AUROC of the groups that hold both classes, from the contacts' ranks in each."""
    ranks = pd.Series(scores).groupby(groups).rank().to_numpy()
    contacts, others = np.bincount(groups, is_contact), np.bincount(groups, ~is_contact)
    wins = np.bincount(groups, ranks * is_contact) - contacts * (contacts + 1) / 2
    both = contacts * others > 0
    return float((wins[both] / (contacts * others)[both]).mean()) if both.any() else np.nan
