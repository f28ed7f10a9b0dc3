"""List the jobs of every step, from the samplesheet alone."""

import platform
from dataclasses import asdict
from importlib.metadata import distributions
from pathlib import Path
from typing import Literal

from loop_weaver import __version__
from loop_weaver.core.errors import InputError
from loop_weaver.core.files import write_json
from loop_weaver.core.settings import DEFAULT_TRAINING, DEFAULTS, Settings, Training
from loop_weaver.core.targets import TARGETS
from loop_weaver.evaluation.analyses import ROWS
from loop_weaver.inputs.samplesheet import Row, by_sample, read_samplesheet, sample_assays
from loop_weaver.models.learners import check_learner
from loop_weaver.models.planning import plan_jobs
from loop_weaver.steps._jobs import list_jobs
from loop_weaver.steps._run import Run


def plan(
    *,
    input: Path,
    out: Path,
    method: str = "weaver",
    train: str | None = None,
    model: str | None = None,
    evaluate: Literal["basic", "full"] = "basic",
    batches: int = 4,
    analysis_rows: int = ROWS,
    with_conservation: bool = False,
    settings: Settings = DEFAULTS,
    training: Training = DEFAULT_TRAINING,
) -> None:
    """
    Args:
        method: A comma list.
        train: A comma list of samples; by default all that have loops for the target.
        model: A saved model or a built-in one's name, to use in place of training.
        batches: Into how many jobs the models of chromosomes or domains are divided.
        analysis_rows: The most training pairs of a model that an analysis fits many times.
        with_conservation: Whether the samples will be given conservation scores.
    """
    rows = read_samplesheet(input)
    samples = by_sample(rows)
    train_on = _training_samples(samples, train, model, settings.target)
    if not train_on and training != DEFAULT_TRAINING:
        raise InputError(
            "--scope, --train_chroms and --learner apply only to a run that trains: one with "
            f"loops for the target {settings.target} and without --model."
        )
    if training.learner:
        check_learner(training.learner)
    assays = sample_assays(rows, with_conservation)
    models = plan_jobs(assays, train_on, _listed(method.lower()), settings.target, model)
    run = Run(
        samples, models, model, settings.target, training.scope, batches, evaluate, analysis_rows
    )
    content = {"rows": list(map(asdict, rows)), "jobs": list_jobs(run), "versions": _versions()}
    write_json(content, out)


def _listed(text: str) -> list[str]:
    names = list(dict.fromkeys(filter(None, map(str.strip, text.split(",")))))
    if not names:
        raise InputError(f"expected a comma list of names, not {text!r}.")
    return names


def _training_samples(
    samples: dict[str, list[Row]], train: str | None, model: str | None, target: str
) -> list[str]:
    if model and train:
        raise InputError("--model takes the place of training. Give --train or --model, not both.")
    able = [name for name, rows in samples.items() if any(_is_truth(row, target) for row in rows)]
    if train is None:
        return [] if model else able
    if unable := [name for name in _listed(train) if name not in able]:
        raise InputError(
            f"--train names {', '.join(unable)}, but the samples with loops (for hic_map, a hic "
            f"row) for the target {target} are: {', '.join(able) or 'none'}."
        )
    return _listed(train)


def _is_truth(row: Row, target: str) -> bool:
    if target == "hic_map":
        return row.type == "hic"
    return row.type == "loops" and row.assay in TARGETS[target].loop_assays


def _versions() -> dict[str, object]:
    packages = dict(sorted((one.name.lower(), one.version) for one in distributions() if one.name))
    return {"loop-weaver": __version__, "python": platform.python_version(), "packages": packages}
