"""The choices that a run makes, with their defaults."""

import os
from dataclasses import dataclass, field
from typing import Literal

from cyclopts import Parameter

from loop_weaver.core.errors import InputError

TargetName = Literal["ctcf", "rnapii", "hic_loops", "hic_map"]


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class Settings:
    """A command with a `settings` argument takes each field as an option."""

    target: TargetName = "ctcf"
    """What to predict."""
    min_length: int = 10_000
    """Shortest candidate loop, in bases."""
    max_length: int = 1_000_000
    """Longest candidate loop, in bases."""
    min_pets: int = 2
    """Fewest PETs of an imported loop that counts as true."""
    max_fdr: float = 0.05
    """Largest FDR of an imported loop that counts as true."""
    threshold: float | None = None
    """Call pairs of at least this probability, in place of the model's own threshold."""
    hic_resolution: int | None = None
    """Bin size at which Hi-C matrices are read, in bases."""
    seed: int = 1
    """Seed of every random choice."""
    threads: int = field(default_factory=lambda: min(os.cpu_count() or 1, 8))
    """Cores to use. Results do not depend on it."""

    def __post_init__(self) -> None:
        rules = {
            "min_length must be above 0 and below max_length": (
                0 < self.min_length < self.max_length
            ),
            "min_pets must be 0 or more": self.min_pets >= 0,
            "max_fdr must lie between 0 and 1": 0 <= self.max_fdr <= 1,
            "threshold must lie between 0 and 1": 0 <= (self.threshold or 0) <= 1,
            "hic_resolution must be above 0": (
                self.hic_resolution is None or self.hic_resolution > 0
            ),
            "seed must lie between 0 and 2147483647": 0 <= self.seed < 2**31,
            "threads must be 1 or more": self.threads >= 1,
        }
        if broken := [rule for rule, holds in rules.items() if not holds]:
            raise InputError("; ".join(broken) + ".")


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class Training:
    """The further choices of a run that trains."""

    scope: Literal["genome", "chromosome", "tad"] = "genome"
    """What one model is trained on."""
    train_chroms: str | None = None
    """Train only on these (odd, even or a comma list) and score the rest."""
    learner: str | None = None
    """The classifier, in place of the method's own."""


DEFAULTS = Settings()
DEFAULT_TRAINING = Training()
