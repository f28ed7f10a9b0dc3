"""Fit one batch of the per-chromosome or per-domain models."""

from pathlib import Path

from loop_weaver.core import store
from loop_weaver.core.settings import DEFAULTS, Settings
from loop_weaver.methods.candidates import Candidates
from loop_weaver.models.local import train_locals
from loop_weaver.models.model_file import load_models, save_models


def refine(
    *,
    model: Path,
    features: list[Path],
    out: Path,
    batch: int = 0,
    batches: int = 1,
    settings: Settings = DEFAULTS,
) -> None:
    """
    Args:
        model: The file from `step train`, which sets the scope and the learner.
        batch: Counted from 0.
    """
    data = [store.load(Candidates, folder) for folder in features]
    (genome,) = load_models([model])
    save_models([train_locals(genome, data, settings, batch, batches)], out)
