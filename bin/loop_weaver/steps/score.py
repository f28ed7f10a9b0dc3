"""Score one sample's candidate pairs, call its loops and write predictions/SAMPLE."""

from pathlib import Path

from loop_weaver.calls.outputs import write_prediction
from loop_weaver.calls.predicting import predict_loops
from loop_weaver.core import store
from loop_weaver.core.sample import Sample
from loop_weaver.core.settings import DEFAULTS, Settings
from loop_weaver.methods.candidates import Candidates
from loop_weaver.models.model_file import load_models
from loop_weaver.models.planning import model_path


def score(
    *,
    sample: Path,
    features: Path,
    models: list[str],
    outdir: Path,
    out: Path,
    settings: Settings = DEFAULTS,
) -> None:
    """
    Args:
        models: The panel's files from `step train` and `step refine`, a saved model or a built-in
            name.
        out: Where later steps find the prediction.
    """
    candidates = store.load(Candidates, features)
    (model,) = load_models([model_path(name) for name in models], candidates.assays)
    prediction = predict_loops(store.load(Sample, sample), candidates, model, settings)
    write_prediction(prediction, outdir, settings.threads)
    store.save(prediction, out)
