"""The graph of a run: each step's jobs, and which other jobs each one needs.

A job is part of its Nextflow task's hash, so it holds nothing that another sample could change.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from loop_weaver.core.targets import TARGETS
from loop_weaver.inputs.samplesheet import Row
from loop_weaver.models.planning import Job as ModelJob
from loop_weaver.models.planning import model_path

STEPS = (
    *("loops", "sample", "features", "train", "refine", "bundle", "score"),
    *("evaluate", "analyse", "validate", "contact_map", "biology", "report"),
)
REPORTED = ("evaluate", "analyse", "validate", "contact_map", "biology")
GIVEN_MODEL = "given"
"""The id by which jobs ask for the file of --model."""

Jobs = Iterator[tuple[str, dict[str, Any]]]


@dataclass(frozen=True)
class Run:
    samples: dict[str, list[Row]]
    models: list[ModelJob]
    given_model: str | None
    target: str
    scope: str
    batches: int
    evaluate: str

    def rows(self, sample: str, kind: str) -> list[Row]:
        return [row for row in self.samples[sample] if row.type == kind]

    @property
    def methods(self) -> list[str]:
        return list(dict.fromkeys(model.method for model in self.models))


def is_truth(row: Row, target: str) -> bool:
    if target == "hic_map":
        return row.type == "hic"
    return row.type == "loops" and row.assay in TARGETS[target].loop_assays


def row_fields(rows: Iterable[Row]) -> list[dict[str, Any]]:
    return [asdict(row) for row in rows]


def list_jobs(run: Run) -> dict[str, list[dict[str, Any]]]:
    jobs: dict[str, list[dict[str, Any]]] = {step: [] for step in STEPS}
    last = (_mapping,) if run.target == "hic_map" else (_interpreting,)
    for stage in (_reading, _training, _scoring, _evaluating, *last):
        for step, job in stage(run):
            jobs[step].append(job)
    jobs["report"] = [_job("report", results=[j["id"] for step in REPORTED for j in jobs[step]])]
    return jobs


def _job(
    name: str,
    options: dict[str, Any] | None = None,
    rows: Iterable[Row] = (),
    **needs: Sequence[str],
) -> dict[str, Any]:
    unnumbered = row_fields(replace(row, line=0) for row in rows)
    return {"id": name, "options": options or {}, "rows": unnumbered, "needs": needs}


def _panel(model: ModelJob) -> str:
    return f"{model.method}/{'+'.join(model.assays)}"


def _features(model: ModelJob, samples: Iterable[str]) -> list[str]:
    return [f"{sample}/{_panel(model)}" for sample in samples]


def _fitted(run: Run, model: ModelJob) -> list[str]:
    """The ids of a trained model's parts: the genome-wide one, then each batch."""
    batches = range(0 if run.scope == "genome" else run.batches)
    return [_panel(model), *(f"{batch}/{_panel(model)}" for batch in batches)]


def _reading(run: Run) -> Jobs:
    for sample, rows in run.samples.items():
        if loops := run.rows(sample, "loops"):
            yield "loops", _job(sample, rows=loops)
        own = [row for row in rows if row.type not in ("loops", "hic")]
        yield "sample", _job(sample, rows=own, loops=[sample] if loops else [])
    for model in run.models:
        options = {"method": model.method, "assays": ",".join(model.assays)}
        samples = sorted({*model.train_on, *model.scores})
        for sample, name in zip(samples, _features(model, samples), strict=True):
            labels = run.rows(sample, "hic") if run.target == "hic_map" else []
            yield "features", _job(name, options, labels, samples=[sample])


def _training(run: Run) -> Jobs:
    parts: dict[str, list[str]] = {}
    for model in filter(lambda model: model.train_on, run.models):
        genome, *batches = _fitted(run, model)
        features = _features(model, model.train_on)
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
        for sample in model.scores:
            needs = {"samples": [sample], "features": _features(model, [sample]), "models": models}
            yield "score", _job(f"{sample}/{model.method}", options, **needs)


def _model_source(run: Run, model: ModelJob) -> tuple[dict[str, str], list[str]]:
    """A built-in model is named in an option. Any other is a file that a job needs."""
    if model.train_on:
        return {}, _fitted(run, model)
    name = run.given_model or run.target
    return ({}, [GIVEN_MODEL]) if model_path(name) == Path(name) else ({"models": name}, [])


def _predictions(run: Run, *samples: str) -> list[str]:
    return [f"{sample}/{method}" for sample in samples for method in run.methods]


def _evaluating(run: Run) -> Jobs:
    for sample in run.samples:
        predictions = _predictions(run, sample)
        yield "evaluate", _job(f"evaluate/{sample}", samples=[sample], predictions=predictions)


def _interpreting(run: Run) -> Jobs:
    for sample in run.samples:
        predictions = _predictions(run, sample)
        yield "biology", _job(f"biology/{sample}", samples=[sample], predictions=predictions)
        if matrices := run.rows(sample, "hic"):
            for one in predictions:
                needs = {"samples": [sample], "predictions": [one]}
                yield "validate", _job(f"validate/{one}", rows=matrices, **needs)
    if len(run.samples) > 1:
        needs = {"samples": list(run.samples), "predictions": _predictions(run, *run.samples)}
        yield "biology", _job("between samples", {"between": True}, **needs)


def _mapping(run: Run) -> Jobs:
    for model in run.models:
        for sample in model.scores:
            name = f"{sample}/{model.method}"
            features = _features(model, dict.fromkeys([sample, *model.train_on]))
            needs = {"samples": [sample], "features": features, "predictions": [name]}
            yield "contact_map", _job(f"map/{name}", rows=run.rows(sample, "hic"), **needs)
