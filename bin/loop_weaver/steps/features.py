"""Find one sample's anchors and candidate pairs, with their features and labels."""

from pathlib import Path

from loop_weaver.core import store
from loop_weaver.core.errors import InputError
from loop_weaver.core.sample import Sample
from loop_weaver.core.settings import DEFAULTS, Settings
from loop_weaver.methods.candidates import find_candidates


def features(
    *,
    sample: Path,
    out: Path,
    method: str = "weaver",
    assays: str | None = None,
    hic: list[Path] | None = None,
    settings: Settings = DEFAULTS,
) -> None:
    """
    Args:
        sample: A folder from `step sample`.
        assays: A comma list; by default all that the method uses.
        hic: The sample's matrices, which label the pairs of the target hic_map.
    """
    panel = assays.split(",") if assays else None
    known = store.load(Sample, sample)
    if not hic:
        store.save(find_candidates(known, method, settings, panel), out)
    elif settings.target == "hic_map":
        from loop_weaver.hic.labels import map_candidates

        store.save(map_candidates(known, method, hic, settings, panel), out)
    else:
        raise InputError("--hic labels only the target hic_map. Set that target, or leave it out.")
