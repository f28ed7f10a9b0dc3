"""Loop Weaver from Python: load samples, train or load a model, predict."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from loop_weaver.calls.predicting import predict_loops
from loop_weaver.calls.prediction import Prediction
from loop_weaver.core.errors import InputError
from loop_weaver.core.sample import Sample
from loop_weaver.core.settings import DEFAULT_TRAINING, DEFAULTS, Settings, Training
from loop_weaver.inputs import load
from loop_weaver.inputs.genome import GenomeFiles
from loop_weaver.methods.candidates import find_candidates
from loop_weaver.models.local import train_locals
from loop_weaver.models.model import Model
from loop_weaver.models.model_file import load_models, published, read_cards, save_models
from loop_weaver.models.planning import model_path, plan_jobs, widest_fit
from loop_weaver.models.training import train_model

__all__ = [
    "InputError",
    "Settings",
    "Training",
    "load_model",
    "load_samples",
    "predict",
    "save_model",
    "train",
]


def load_samples(
    sheet: str | Path, settings: Settings = DEFAULTS, **files: str | Path
) -> list[Sample]:
    """Check and read a samplesheet. `files` are `chrom_sizes`, `motifs`, `fasta`, `gtf`, ..."""
    genome = GenomeFiles(**{name: Path(path) for name, path in files.items()})
    return list(load.load_samples(Path(sheet), genome, settings))


def train(
    samples: Sequence[Sample],
    method: str = "weaver",
    settings: Settings = DEFAULTS,
    training: Training = DEFAULT_TRAINING,
    assays: Sequence[str] | None = None,
) -> Model:
    """Fit a model to samples with loops, on `assays` or else on all the assays that they share."""
    if settings.target == "hic_map":
        raise InputError("a contact map is trained on a matrix. Use the pipeline for that.")
    known = {sample.name: assays or sample.assays for sample in samples}
    (job,) = plan_jobs(known, list(known), [method], settings.target)
    data = [find_candidates(sample, method, settings, job.assays) for sample in samples]
    model = train_model(data, settings, training)
    if training.scope == "genome":
        return model
    local = train_locals(model, data, settings)
    return replace(model, card=local.card, locals=local.locals)


def save_model(model: Model, path: str | Path) -> None:
    """Write a file that `load_model` and --model take."""
    save_models([published(model)], Path(path))


def load_model(model: str | Path, sample: Sample, target: str | None = None) -> Model:
    """From a model file or a built-in name, the widest model that fits a sample's assays."""
    path = model_path(model)
    cards = read_cards(path)
    card = widest_fit(cards, sample.name, sample.assays, target or cards[0].target)
    return load_models([path], card.assays)[0]


def predict(sample: Sample, model: Model, settings: Settings = DEFAULTS) -> Prediction:
    """Score a sample for the model's target. `.loops` and `.scores()` are DataFrames."""
    settings = replace(settings, target=model.card.target)  # type: ignore[arg-type]
    return predict_loops(sample, None, model, settings)
