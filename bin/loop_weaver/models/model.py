"""A fitted model: one method, one target, one panel of assays."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from loop_weaver.models.learners import Estimator


class Region(NamedTuple):
    chrom: str
    start: int
    end: int


@dataclass(frozen=True, kw_only=True)
class Card:
    """All that is known of a model but its estimators."""

    method: str
    edition: int
    """Of the method: see `methods.EDITION`."""
    target: str
    assays: list[str]
    features: list[str]
    windows: dict[str, int]
    normalisation: str
    lengths: list[int]
    learner: str
    calibration: list[float]
    """Turns the genome estimator's log-odds into final ones: see `calibration.calibrated`."""
    threshold: float
    scope: str
    samples: dict[str, str]
    """The training samples' names and fingerprints."""
    chroms: list[str]
    """The chromosomes trained on."""
    scores_own_chroms: bool
    """False after --train_chroms, when training samples get scores for the other ones only."""
    provenance: dict[str, Any]


@dataclass(frozen=True)
class Fold:
    """An estimator for the training samples' pairs in `regions`, which it never saw."""

    regions: list[Region]
    estimator: Estimator


@dataclass(frozen=True)
class Local:
    """The model of one chromosome or domain."""

    name: str
    region: Region
    estimator: Estimator
    folds: list[Estimator] = field(default_factory=list)
    """Estimator k never saw the pairs that `folds.pair_folds` puts in fold k."""


@dataclass(frozen=True)
class Model:
    card: Card
    estimator: Estimator | None
    """The genome-wide one. A batch of local models has none."""
    folds: list[Fold] = field(default_factory=list)
    locals: list[Local] = field(default_factory=list)
