"""Find one sample's anchors and candidate pairs, with their features and labels."""

from pathlib import Path

from loop_weaver.core import store
from loop_weaver.core.sample import Sample
from loop_weaver.core.settings import DEFAULTS, Settings
from loop_weaver.methods.candidates import find_candidates


def features(
    *,
    sample: Path,
    out: Path,
    method: str = "weaver",
    assays: str | None = None,
    settings: Settings = DEFAULTS,
) -> None:
    """
    Parameters
    ----------
    sample
        A folder from `step sample`.
    assays
        A comma list; by default all that the method uses.
    """
    panel = assays.split(",") if assays else None
    store.save(find_candidates(store.load(Sample, sample), method, settings, panel), out)
