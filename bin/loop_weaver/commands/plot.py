"""Draw a region: predicted and measured loops, tracks, motifs, genes and Hi-C."""

import json
from collections.abc import Sequence
from dataclasses import fields
from pathlib import Path
from typing import Annotated, Any

from cyclopts import Parameter

from loop_weaver.core.errors import InputError
from loop_weaver.core.settings import Settings
from loop_weaver.core.targets import TARGETS
from loop_weaver.inputs.assays import CONTROL, assay_name
from loop_weaver.inputs.genome import NO_FILES, GenomeFiles
from loop_weaver.inputs.kept_scan import with_kept_scan
from loop_weaver.inputs.load import load_rows
from loop_weaver.inputs.samplesheet import TRACK_TYPES, Row, by_sample, located, read_samplesheet
from loop_weaver.inputs.source import Source
from loop_weaver.report import panels
from loop_weaver.report.figure import Panel, check_picture_name, save_panels
from loop_weaver.report.locus import find_region
from loop_weaver.report.region import TRACK_COLOURS, hic_panel, prediction_panel, sample_panels

MOST_SAMPLES = 6


def plot(
    region: str,
    /,
    *,
    results: Path,
    output: Annotated[Path, Parameter(alias="-o")],
    input: Path | None = None,
    sample: str | None = None,
    assays: str | None = None,
    files: GenomeFiles = NO_FILES,
) -> None:
    """
    Args:
        region: Such as chr2:1,000,001-2,000,000 or chr2:1-2Mb, or the name of a gene.
        results: The --outdir of a run or of `predict`. Its target and loop filters apply.
        output: The picture to write: .png, .svg or .pdf.
        input: The samplesheet. By default the run's own, with the run's genome files.
        sample: A comma list; by default all.
        assays: A comma list of tracks; by default CTCF, RAD21, POLR2A, H3K27ac, H3K4me3 and
            DNase or ATAC.
    """
    check_picture_name(output)
    run = _parameters(results)
    settings = Settings(**_fields_of(Settings, run))
    if input is None:
        input, files = _inputs_of(run, results, files)
    chosen = _chosen(by_sample(located(read_samplesheet(input), input)), sample)
    calls = {name: _calls(results, name) for name in chosen}
    rows = [row for own in chosen.values() for row in own]
    shown = _assays(rows, assays)
    needed = {*shown, "CTCF", TARGETS[settings.target].protein, CONTROL}
    rows = [row for row in rows if row.type not in TRACK_TYPES or row.assay in needed]
    samples = list(load_rows(rows, files, settings))
    annotated = max(samples, key=lambda one: len(one.genes))
    place = find_region(region, annotated)
    stack: list[Panel] = []
    for one in samples:
        stack += [panels.heading(one.name)] if stack else []
        if hic := [Source.of(row) for row in chosen[one.name] if row.type == "hic"]:
            stack.append(hic_panel(hic, one, place, settings))
        stack += [prediction_panel(path, place, settings) for path in calls[one.name]]
        stack += sample_panels(one, shown, settings)
    stack += [panels.genes(annotated.genes)] if len(annotated.genes) else []
    save_panels(stack, place, output, samples[0].name)


def _parameters(results: Path) -> dict[str, Any]:
    record = results / "pipeline_info" / "parameters.json"
    if not record.is_file():
        raise InputError("this is no results folder. Name the --outdir of a run.", results)
    return json.loads(record.read_bytes())


def _fields_of(kind: type, given: dict[str, Any]) -> dict[str, Any]:
    return {one.name: given[one.name] for one in fields(kind) if given.get(one.name) is not None}


def _inputs_of(run: dict[str, Any], results: Path, files: GenomeFiles) -> tuple[Path, GenomeFiles]:
    """The run's samplesheet and genome files, but for those of `files`."""
    own = GenomeFiles(**_fields_of(GenomeFiles, run))
    if not files.fasta and not files.motif_matrix:
        own = with_kept_scan(own, results)
    named = _fields_of(GenomeFiles, vars(own)) | _fields_of(GenomeFiles, vars(files))
    paths = {name: Path(path) for name, path in {"input": run["input"], **named}.items()}
    if lost := [str(path) for path in paths.values() if not path.exists()]:
        raise InputError(
            f"cannot find {', '.join(lost)}. Plot from the folder in which the run was started, "
            "or give --input and the genome files."
        )
    return paths.pop("input"), GenomeFiles(**paths)


def _chosen(samples: dict[str, list[Row]], names: str | None) -> dict[str, list[Row]]:
    wanted = [name.strip() for name in names.split(",")] if names else list(samples)
    if len(wanted) > MOST_SAMPLES or not set(wanted) <= set(samples):
        raise InputError(f"--sample must name up to {MOST_SAMPLES} of {', '.join(samples)}.")
    return {name: samples[name] for name in wanted}


def _calls(results: Path, sample: str) -> list[Path]:
    if not (found := sorted((results / "predictions" / sample).glob("*.loops.bedpe"))):
        raise InputError(f"it has no predictions for {sample}. Choose with --sample.", results)
    return found


def _assays(rows: Sequence[Row], names: str | None) -> list[str]:
    if not names:
        return list(TRACK_COLOURS)
    known = {row.assay.lower(): row.assay for row in rows if row.type in TRACK_TYPES}
    known.pop(CONTROL, None)
    wanted = [assay_name(name.strip()).lower() for name in names.split(",")]
    if not set(wanted) <= set(known):
        raise InputError(f"--assays must name some of {', '.join(known.values())}.")
    return [known[name] for name in wanted]
