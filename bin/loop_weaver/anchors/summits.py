"""Sites at peak summits."""

import numpy as np
import pandas as pd

from loop_weaver.core.sample import Sample
from loop_weaver.core.tables import in_genome_order

HALF_WIDTH = 500


def ranks(values: pd.Series) -> np.ndarray:
    """Each value's place among the others, from just above 0 to 1. Missing ones are middling."""
    return values.rank(pct=True).fillna(0.5).to_numpy()


def sites_at(summits: pd.DataFrame, sample: Sample) -> pd.DataFrame:
    """A site around each `summit`, in genome order, narrowed where a chromosome ends."""
    summits = in_genome_order(summits, "summit", sample.sizes)
    at = summits["summit"].to_numpy()
    room = np.minimum(at, summits["chrom"].map(sample.sizes).to_numpy() - at)
    half = np.minimum(room, HALF_WIDTH)
    bounds = {"start": at - half, "end": at + np.maximum(half, 1), "position": at}
    return pd.DataFrame({"chrom": summits["chrom"].array, **bounds})
