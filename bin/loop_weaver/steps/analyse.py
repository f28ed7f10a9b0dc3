"""Run one analysis of --evaluate full, or test the local models of a --scope on each other."""

from pathlib import Path

from loop_weaver.calls.prediction import Prediction
from loop_weaver.core import store
from loop_weaver.core.errors import InputError
from loop_weaver.core.sample import Sample
from loop_weaver.core.settings import DEFAULT_TRAINING, DEFAULTS, Settings, Training
from loop_weaver.evaluation.analyses import ANALYSES, FEWEST_ROWS, ROWS
from loop_weaver.evaluation.study import Study, run_analysis
from loop_weaver.methods.candidates import Candidates
from loop_weaver.models.learners import check_learner
from loop_weaver.models.model_file import load_models


def analyse(
    *,
    analysis: str,
    method: str,
    outdir: Path,
    samples: list[Path] | None = None,
    features: list[Path] | None = None,
    predictions: list[Path] | None = None,
    models: list[Path] | None = None,
    train: str | None = None,
    analysis_rows: int = ROWS,
    settings: Settings = DEFAULTS,
    training: Training = DEFAULT_TRAINING,
) -> None:
    """
    Args:
        features: The method's folders from `step features`. Predictions and models are the method's
            too.
        train: A comma list of the training samples; by default all that have loops.
        analysis_rows: The most training pairs of a model that is fitted many times. Other caps grow
            with it.
    """
    if analysis not in ANALYSES:
        raise InputError(f"there is no analysis '{analysis}'. Use one of {', '.join(ANALYSES)}.")
    given = {"samples": samples, "features": features, "predictions": predictions, "models": models}
    if lacking := [f"--{need}" for need in ANALYSES[analysis].needs if not given[need]]:
        raise InputError(f"the analysis {analysis} needs {' and '.join(lacking)}.")
    if analysis_rows < FEWEST_ROWS:
        raise InputError(f"analysis_rows must be {FEWEST_ROWS} or more.")
    if training.learner:
        check_learner(training.learner)
    study = Study(
        method=method,
        samples={one.name: one for one in (store.load(Sample, path) for path in samples or [])},
        features=[store.load(Candidates, path) for path in features or []],
        predictions={
            one.sample: one for one in (store.load(Prediction, path) for path in predictions or [])
        },
        models=load_models(models or []),
        train=train.split(",") if train else (),
        learner=training.learner,
        rows=analysis_rows,
        settings=settings,
    )
    run_analysis(analysis, study, outdir / "evaluation")
