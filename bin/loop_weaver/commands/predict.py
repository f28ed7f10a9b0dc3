"""Predict loops with a saved or built-in model, without Nextflow."""

import json
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path

from loop_weaver import api
from loop_weaver.calls.outputs import write_prediction
from loop_weaver.core.errors import InputError
from loop_weaver.core.files import write_json
from loop_weaver.core.settings import DEFAULTS, Settings
from loop_weaver.inputs.genome import NO_FILES, GenomeFiles
from loop_weaver.inputs.kept_scan import keep_scan
from loop_weaver.inputs.load import load_rows
from loop_weaver.inputs.problems import Problems
from loop_weaver.inputs.samplesheet import located, sample_assays, sound_rows
from loop_weaver.models.model_file import read_cards
from loop_weaver.models.planning import model_path, plan_jobs


def predict(
    *,
    input: Path,
    outdir: Path,
    model: str | None = None,
    method: str | None = None,
    files: GenomeFiles = NO_FILES,
    settings: Settings = DEFAULTS,
) -> None:
    """
    Args:
        input: The samplesheet.
        outdir: The results folder.
        model: A run's models/METHOD.model or a built-in name; by default the target's built-in
            model.
        method: The method that the model must be of; by default whichever it is.
    """
    record = outdir / "pipeline_info" / "parameters.json"
    _refuse_other_target(record, settings.target)
    method = method or (read_cards(model_path(model))[0].method if model else "weaver")
    problems = Problems()
    rows = located(sound_rows(input, problems), input)
    assays = sample_assays(rows, files.conservation is not None)
    if not problems.found:
        plan_jobs(assays, [], [method], settings.target, model)  # every sample must have a model
    is_pipeline_run = (record.parent / "report_files.json").exists()
    if is_pipeline_run:
        _refuse_replacing(outdir, assays, method)
    samples = load_rows(rows, files, settings, problems)
    given = {"input": input, "model": model, "method": method, **asdict(files)}
    parameters = {name: value and str(value) for name, value in given.items()} | asdict(settings)
    for number, sample in enumerate(samples):
        fitting = api.load_model(model or settings.target, sample, settings.target)
        prediction = api.predict(sample, fitting, settings)
        if number == 0 and not is_pipeline_run:
            keep_scan(files, sample.sizes, sample.motifs, outdir)
            write_json(parameters, record)
        write_prediction(prediction, outdir, settings.threads)
        if settings.target == "hic_map":
            from loop_weaver.hic.map_file import write_map

            write_map(prediction, sample.sizes, outdir)
        print(
            f"{sample.name}: {len(prediction.loops):,} calls among {len(prediction.pairs):,} pairs,"
            f" from {', '.join(prediction.assays)}, in {outdir / 'predictions' / sample.name}"
        )
        for note in sample.notes:
            print(f"  Note: {note}")


def _refuse_replacing(outdir: Path, samples: Iterable[str], method: str) -> None:
    for sample in samples:
        if (outdir / "predictions" / sample / f"{method}.loops.bedpe").exists():
            raise InputError(
                f"it holds a pipeline run, whose report describes the {method} predictions of "
                f"{sample} that are there. Name another outdir.",
                outdir,
            )


def _refuse_other_target(record: Path, target: str) -> None:
    try:
        earlier = json.loads(record.read_bytes())["target"] if record.exists() else target
    except (ValueError, KeyError, TypeError):
        raise InputError("this is not Loop Weaver's record. Name another outdir.", record) from None
    if earlier != target:
        raise InputError(
            f"it holds results for the target {earlier}, not {target}. Name another outdir.",
            record.parents[1],
        )
