"""A sample's scored pairs and called loops."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from loop_weaver.features.pairs import spans


@dataclass(frozen=True)
class Prediction:
    sample: str
    method: str
    target: str
    assays: list[str]
    threshold: float
    trained_on: list[str]
    held_out: list[str]
    """The chromosomes on which it is fair to measure accuracy. May be none."""
    basis: str
    """A plain sentence on what the model behind these scores had seen."""
    facts: dict[str, float | str]
    """The method's facts, and how many local models were fitted and how many regions fell back."""
    sites: pd.DataFrame
    """`chrom`, `start`, `end`, `position` and motif `strand`."""
    pairs: pd.DataFrame
    """Every scored pair: `left` and `right` rows of `sites`, `probability` and `model`."""
    loops: pd.DataFrame
    """The calls: their row of `pairs` as `pair`, the columns of `scores`, and annotations."""
    user_pairs: pd.DataFrame
    """The user's own pairs: `name` and the columns of `scores`."""
    elsewhere: list[dict[str, float | str]] = field(default_factory=list)
    """A built-in model's held-out tests, each with its `sample`, `precision` and `recall`."""

    def scores(self, rows: np.ndarray | slice = slice(None)) -> pd.DataFrame:
        """Scored pairs as `SPANS` with `probability`, `strand1`, `strand2` and `model`."""
        return scores_table(self.sites, self.pairs.iloc[rows])


def scores_table(sites: pd.DataFrame, pairs: pd.DataFrame) -> pd.DataFrame:
    left, right, strands = pairs["left"].to_numpy(), pairs["right"].to_numpy(), sites["strand"]
    return spans(sites, left, right).assign(
        probability=pairs["probability"].to_numpy(),
        strand1=strands.to_numpy()[left],
        strand2=strands.to_numpy()[right],
        model=pairs["model"].array,
    )
