"""Fit the genome-wide model of one method and panel of assays."""

from pathlib import Path

from loop_weaver.core import store
from loop_weaver.core.settings import DEFAULT_TRAINING, DEFAULTS, Settings, Training
from loop_weaver.methods.candidates import Candidates
from loop_weaver.models.model_file import save_models
from loop_weaver.models.training import train_model


def train(
    *,
    features: list[Path],
    out: Path,
    settings: Settings = DEFAULTS,
    training: Training = DEFAULT_TRAINING,
) -> None:
    """
    Args:
        features: The training samples' folders from `step features`.
    """
    data = [store.load(Candidates, folder) for folder in features]
    save_models([train_model(data, settings, training)], out)
