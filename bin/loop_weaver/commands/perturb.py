"""Delete, invert or weaken regions, and report the loops that are gained and lost."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

import pandas as pd

from loop_weaver import api
from loop_weaver.biology.edits import ACTIONS, Edit
from loop_weaver.biology.perturbation import CHANGES, Outcome, check_model, try_edit
from loop_weaver.calls.annotate import annotate
from loop_weaver.core.errors import InputError
from loop_weaver.core.files import write_tsv
from loop_weaver.core.progress import progress
from loop_weaver.core.sample import Sample
from loop_weaver.core.settings import DEFAULTS, Settings
from loop_weaver.core.targets import TARGETS
from loop_weaver.inputs.chromosomes import Chromosomes
from loop_weaver.inputs.genome import NO_FILES, GenomeFiles
from loop_weaver.inputs.load import load_samples
from loop_weaver.inputs.regions import read_edits
from loop_weaver.models.model_file import read_cards
from loop_weaver.models.planning import model_path


def perturb(
    *,
    input: Path,
    edits: Path,
    outdir: Path,
    model: str | None = None,
    remaining: float = Edit.remaining,
    pictures: Literal["png", "svg", "pdf", "none"] = "png",
    files: GenomeFiles = NO_FILES,
    settings: Settings = DEFAULTS,
) -> None:
    """
    Args:
        input: The samplesheet. Every sample gets every edit.
        edits: A BED file, with delete (the default), invert or weaken in column 4. Each row is
            tried alone.
        outdir: The results go to perturb/SAMPLE in this folder.
        model: A run's models/weaver.model or a built-in name; by default the target's built-in one.
        remaining: The share of its signal that a weakened peak keeps.
        pictures: The format of each edit's picture.
    """
    if not 0 < remaining < 1:
        raise InputError("--remaining must lie above 0 and below 1, such as 0.25.")
    model = model or settings.target
    check_model(read_cards(model_path(model))[0])
    for sample in load_samples(input, files, settings):
        rows = read_edits(edits, Chromosomes(sample.sizes), ACTIONS).drop_duplicates()
        fitting = api.load_model(model, sample, settings.target)
        folder, changes, counts = outdir / "perturb" / sample.name, [], []
        for row in progress(rows.to_dict("records"), sample.name):
            outcome = try_edit(sample, fitting, Edit(**row, remaining=remaining), settings)
            changes.append(outcome.changes.assign(edit=outcome.edit.name))
            counts.append(row | _counts(outcome))
            if pictures != "none":
                from loop_weaver.report.before_after import draw_outcome

                path = folder / (re.sub(r"[^\w-]", "_", outcome.edit.name) + f".{pictures}")
                draw_outcome(outcome, TARGETS[settings.target].protein, sample.genes, path)
        write_tsv(_annotated(changes, sample, settings), folder / "changes.tsv")
        write_tsv(summary := pd.DataFrame(counts), folder / "edits.tsv")
        found = ", ".join(f"{summary[change].sum():,} {change}" for change in CHANGES)
        print(f"{sample.name}: loops {found}, in {folder}")
        if idle := (summary[["peaks_edited", "motifs_edited"]].sum(axis=1) == 0).sum():
            print(f"  Note: {idle} of {len(rows)} edits hit no peak or motif. See edits.tsv.")


def _counts(outcome: Outcome) -> dict[str, int]:
    found = {change: int((outcome.changes["change"] == change).sum()) for change in CHANGES}
    peaks, motifs = outcome.edited_counts()
    return {"peaks_edited": peaks, "motifs_edited": motifs} | found


def _annotated(changes: Sequence[pd.DataFrame], sample: Sample, settings: Settings) -> pd.DataFrame:
    table = annotate(pd.concat(changes, ignore_index=True), sample, settings)
    table = table.drop(columns=["strand1", "strand2"]).round({"before": 3, "after": 3})
    return table[["edit", *table.columns.drop("edit")]]
