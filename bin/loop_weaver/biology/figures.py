"""What an analysis of a comparison is, and how its repeats become rows with intervals."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from loop_weaver.biology.comparison import Classes, Draw

Figures = Iterator[tuple[str, str, float]]
"""Group, measure and value: the same groups and measures, in one order, for every draw."""
Analysis = Callable[[Classes, Classes], Figures]
COLUMNS = ["loops", "sample", "other", "depth", "group", "measure", "value", "low", "high"]
AS_GIVEN, MATCHED = "as given", "matched"


def summarise(analysis: Analysis, draws: Sequence[Draw]) -> Iterator[tuple[object, ...]]:
    """Each figure's median over the draws and, if there are several, their central 95%."""
    repeats = [list(analysis(*draw)) for draw in draws]
    values = np.array([[value for _, _, value in repeat] for repeat in repeats], float)
    known = ~np.isnan(values).all(axis=0)
    found = np.full((3, len(known)), np.nan)
    if len(draws) == 1:
        found[0] = values[0]
    elif known.any():
        found[:, known] = np.nanpercentile(values[:, known], [50, 2.5, 97.5], axis=0)
    for (group, measure, _), numbers in zip(repeats[0], found.T, strict=True):
        yield group, measure, *numbers
