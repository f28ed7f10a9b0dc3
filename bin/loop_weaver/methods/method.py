"""What a method has to declare."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from loop_weaver.core.intervals import Indices
from loop_weaver.core.sample import Sample
from loop_weaver.core.settings import Settings
from loop_weaver.features.labels import Negatives, by_hits
from loop_weaver.features.pairs import Feature, all_pairs


@dataclass(frozen=True, kw_only=True)
class Method:
    anchors: Callable[[Sample, Settings], pd.DataFrame]
    """Sites in genome order: `chrom`, `start`, `end`, and `position` in their middle."""
    describe: Callable[[pd.DataFrame, Sample, Settings], dict[str, np.ndarray]]
    """The numeric columns of any such sites that `features` will read."""
    pairs: Callable[[pd.DataFrame, Sample, Settings], Indices] = all_pairs
    """Left and right site rows, ordered by left and then right."""
    features: tuple[Feature, ...]
    label: Callable[[pd.DataFrame, Sample, Settings], np.ndarray] = by_hits
    """`LOOP`, `NO_LOOP` or `UNKNOWN` for each of one chromosome's pairs, given as spans."""
    negatives: Negatives
    outlook: Callable[[Collection[str], Sequence[str]], dict[str, str]] | None = None
    """For a method that adds the network to its own learner: the site columns that it reads."""
    learner: str
    refiner: str | None = None
    """A learner whose local models add to the genome model. Without one they replace it."""
    uses: Callable[[str], bool] = lambda assay: True
    """Whether the method draws on an assay."""
    calibrated: bool = False
    """Whether probabilities and threshold are fitted on held-out data.

    If not, they are the learner's own and 0.5, as in the papers.
    """
    same_loop: int = 0
    """Calls with both anchors closer than this are one loop, and only the best is kept."""
    facts: Callable[[pd.DataFrame, Sample, Settings], dict[str, float | str]] = lambda *_: {}
    """What the report should say about the sites, such as the share of loops that they keep."""
    windows: Mapping[str, int] = field(default_factory=dict)
    """For the model's card: the widths, in bases, that the features are taken over."""
    normalisation: str = "none"
    """For the model's card: how signals are made comparable between samples."""

    def panel(self, assays: Iterable[str]) -> list[str]:
        return sorted(filter(self.uses, assays))
