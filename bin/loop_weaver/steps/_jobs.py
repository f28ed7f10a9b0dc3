"""The graph of a run: each step's jobs, and which other jobs each one needs.

A job is part of its Nextflow task's hash, so it holds nothing that another sample could change.
"""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from loop_weaver.evaluation.analyses import ANALYSES, list_analyses
from loop_weaver.inputs.samplesheet import Row
from loop_weaver.models.planning import Job as ModelJob
from loop_weaver.models.planning import model_path
from loop_weaver.steps._run import Run, feature_ids, prediction_id

REPORTED = ("evaluate", "analyse", "validate", "contact_map", "biology")
STEPS = ("loops", "sample", "features", "train", "refine", "bundle", "score", *REPORTED)
GIVEN_MODEL = "given"
"""The id by which jobs ask for the file of --model."""

Jobs = Iterator[tuple[str, dict[str, Any]]]


def list_jobs(run: Run) -> dict[str, list[dict[str, Any]]]:
    jobs: dict[str, list[dict[str, Any]]] = {step: [] for step in STEPS}
    last = _mapping if run.target == "hic_map" else _interpreting
    for stage in (_reading, _training, _scoring, _evaluating, last):
        for step, job in stage(run):
            jobs[step].append(job)
    results = [job["id"] for step in REPORTED for job in jobs[step]]
    return jobs | {"report": [_job("report", results=results)]}


def _job(
    name: str,
    options: dict[str, Any] | None = None,
    rows: Iterable[Row] = (),
    **needs: Iterable[str],
) -> dict[str, Any]:
    return {
        "id": name,
        "options": options or {},
        "rows": [asdict(replace(row, line=0)) for row in rows],
        "needs": {kind: list(names) for kind, names in needs.items()},
    }


def _reading(run: Run) -> Jobs:
    for sample, rows in run.samples.items():
        if loops := run.rows(sample, "loops"):
            yield "loops", _job(sample, rows=loops)
        own = [row for row in rows if row.type not in ("loops", "hic")]
        yield "sample", _job(sample, rows=own, loops=[sample] if loops else [])
    for model in run.models:
        options = {"method": model.method, "assays": ",".join(model.assays)}
        for sample, name in feature_ids(model).items():
            labels = run.rows(sample, "hic") if run.target == "hic_map" else []
            yield "features", _job(name, options, labels, samples=[sample])


def _training(run: Run) -> Jobs:
    parts: dict[str, list[str]] = {}
    for model in filter(lambda model: model.train_on, run.models):
        genome, *batches = run.fitted(model)
        features = feature_ids(model, model.train_on).values()
        yield "train", _job(genome, features=features)
        for batch, name in enumerate(batches):
            options = {"batch": batch, "batches": len(batches)}
            yield "refine", _job(name, options, models=[genome], features=features)
        parts.setdefault(model.method, []).extend([genome, *batches])
    for method, names in parts.items():
        yield "bundle", _job(method, {"method": method}, models=sorted(names))


def _scoring(run: Run) -> Jobs:
    for model in run.models:
        options, models = _model_source(run, model)
        for sample, features in feature_ids(model, model.scores).items():
            name = prediction_id(sample, model.method)
            yield "score", _job(name, options, samples=[sample], features=[features], models=models)


def _model_source(run: Run, model: ModelJob) -> tuple[dict[str, str], list[str]]:
    """A built-in model is named in an option. Any other is a file that a job needs."""
    if model.train_on:
        return {}, run.fitted(model)
    name = run.given_model or run.target
    return ({}, [GIVEN_MODEL]) if model_path(name) == Path(name) else ({"models": name}, [])


def _evaluating(run: Run) -> Jobs:
    for sample in run.samples:
        predictions = run.predictions(sample)
        yield "evaluate", _job(f"evaluate/{sample}", samples=[sample], predictions=predictions)
    for analysis, method in list_analyses(run.methods, run.target, run.scope, run.evaluate):
        models = [model for model in run.models if model.method == method]
        made: dict[str, Iterable[str]] = {
            "samples": run.samples,
            "features": [name for model in models for name in feature_ids(model).values()],
            "predictions": [prediction_id(sample, method) for sample in run.samples],
            "models": [name for model in models for name in run.fitted(model)],
        }
        needs = {kind: made[kind] if kind in ANALYSES[analysis].needs else [] for kind in made}
        options = {
            "analysis": analysis,
            "method": method,
            "train": ",".join(models[0].train_on) or None,
            "analysis_rows": run.analysis_rows,
        }
        yield "analyse", _job(f"{analysis}/{method}", options, (), **needs)


def _interpreting(run: Run) -> Jobs:
    for sample in run.samples:
        predictions = run.predictions(sample)
        yield "biology", _job(f"biology/{sample}", samples=[sample], predictions=predictions)
        if hic := run.rows(sample, "hic"):
            for one in predictions:
                yield "validate", _job(f"hic/{one}", rows=hic, samples=[sample], predictions=[one])
    if len(run.samples) > 1:
        everyone = run.predictions(*run.samples)
        options = {"between": True}
        yield "biology", _job("between", options, samples=run.samples, predictions=everyone)


def _mapping(run: Run) -> Jobs:
    for model in run.models:
        for sample in model.scores:
            own = prediction_id(sample, model.method)
            features = feature_ids(model, [sample, *model.train_on]).values()
            needs = {"samples": [sample], "features": list(features), "predictions": [own]}
            yield "contact_map", _job(f"hic/{own}", {}, run.rows(sample, "hic"), **needs)
