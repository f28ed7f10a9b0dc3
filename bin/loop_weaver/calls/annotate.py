"""What a biologist wants to know of each called loop."""

import pandas as pd

from loop_weaver.core.sample import Sample
from loop_weaver.core.settings import Settings
from loop_weaver.core.tables import lengths


def annotate(loops: pd.DataFrame, sample: Sample, settings: Settings) -> pd.DataFrame:
    """Add columns to calls that have those of `Prediction.scores`."""
    return loops.assign(length=lengths(loops))
