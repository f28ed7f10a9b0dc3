"""Draw a region: predicted and measured loops, tracks, motifs, genes and Hi-C."""

import json
from collections.abc import Sequence
from dataclasses import fields
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from loop_weaver.core.errors import InputError
from loop_weaver.core.settings import Settings
from loop_weaver.core.targets import TARGETS
from loop_weaver.inputs.assays import CONTROL, assay_name
from loop_weaver.inputs.genome import NO_FILES, GenomeFiles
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
    input: Path,
    results: Path,
    output: Annotated[Path, Parameter(alias="-o")],
    sample: str | None = None,
    assays: str | None = None,
    files: GenomeFiles = NO_FILES,
) -> None:
    """Draw a region: predicted and measured loops, tracks, motifs, genes and Hi-C.

    Args:
        region: Such as chr2:1,000,001-2,000,000 or chr2:1-2Mb, or the name of a gene.
        input: The samplesheet.
        results: The --outdir of a run or of `predict`. Its target and loop filters apply.
        output: The picture to write: .png, .svg or .pdf.
        sample: A comma list; by default all.
        assays: A comma list of tracks; by default CTCF, RAD21, POLR2A, H3K27ac, H3K4me3 and
            DNase or ATAC.
    """
    check_picture_name(output)
    settings = _settings_of(results)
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


def _settings_of(results: Path) -> Settings:
    record = results / "pipeline_info" / "parameters.json"
    if not record.is_file():
        raise InputError("this is no results folder. Name the --outdir of a run.", results)
    given = json.loads(record.read_bytes())
    known = {field.name for field in fields(Settings)}
    return Settings(**{name: given[name] for name in known if given.get(name) is not None})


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
