"""Write one sample's predicted contact map as a .cool, and judge it under hic/SAMPLE."""

from dataclasses import replace
from pathlib import Path

from loop_weaver.calls.prediction import Prediction
from loop_weaver.core import store
from loop_weaver.core.errors import InputError
from loop_weaver.core.sample import Sample
from loop_weaver.core.settings import DEFAULT_TRAINING, DEFAULTS, Settings, Training
from loop_weaver.hic.map_file import write_map
from loop_weaver.hic.map_outputs import write_assessment
from loop_weaver.hic.outputs import Outputs
from loop_weaver.hic.predicted_map import PredictedMap
from loop_weaver.methods.candidates import Candidates
from loop_weaver.models.as_trained import rebinned


def contact_map(
    *,
    sample: Path,
    features: list[Path],
    prediction: Path,
    outdir: Path,
    hic: list[Path] | None = None,
    settings: Settings = DEFAULTS,
    training: Training = DEFAULT_TRAINING,
) -> None:
    """
    Args:
        features: The sample's folder from `step features`, and those of the samples to transfer
            from.
        prediction: The folder from `step score`.
        hic: The sample's matrices. Several are added up.
    """
    known, scores = store.load(Sample, sample), store.load(Prediction, prediction)
    if scores.target != "hic_map":
        raise InputError("these are loops, which `step validate` judges.", prediction)
    data = {one.sample: one for one in (store.load(Candidates, folder) for folder in features)}
    if known.name not in data:
        raise InputError(f"--features must include the folder of {known.name}.")
    settings = replace(settings, target="hic_map", hic_resolution=int(scores.facts["resolution"]))
    own = rebinned(known, data.pop(known.name), settings)
    write_map(scores, known.sizes, outdir)
    others, learner = [data[name] for name in sorted(data)], training.learner or own.method.learner
    predicted, outputs = PredictedMap.of(scores, own), Outputs(outdir, scores)
    write_assessment(known, predicted, hic or [], others, settings, learner, outputs)
