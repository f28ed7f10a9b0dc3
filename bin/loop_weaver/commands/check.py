"""Check all inputs and report every problem at once."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from loop_weaver.core.errors import InputError
from loop_weaver.core.settings import DEFAULTS, Settings
from loop_weaver.inputs.genome import NO_FILES, GenomeFiles
from loop_weaver.inputs.load import check_inputs
from loop_weaver.inputs.pairs import read_predictions
from loop_weaver.inputs.problems import Problems
from loop_weaver.inputs.samplesheet import by_sample, located, read_rows, sound_rows
from loop_weaver.models.folds import choose_chroms


def check(
    *,
    input: Path | None = None,
    rows: Annotated[Path | None, Parameter(show=False)] = None,
    files: GenomeFiles = NO_FILES,
    compare: tuple[Path, ...] = (),
    train_chroms: str | None = None,
    settings: Settings = DEFAULTS,
) -> None:
    """
    Args:
        input: The samplesheet.
        rows: Its rows as JSON, which the pipeline gives in its place.
        compare: Other tools' predictions.
        train_chroms: The chromosomes that a run would train on.
    """
    problems = Problems()
    if input and not rows:
        listed = located(sound_rows(input, problems), input)
    elif rows and not input:
        listed = read_rows(rows)
    else:
        raise InputError("give one samplesheet, as --input.")
    genome, _ = check_inputs(listed, files, settings, problems)
    if genome:
        with problems.noted():
            choose_chroms(train_chroms, list(genome.chromosomes.sizes))
        for path in compare:
            with problems.noted():
                read_predictions(path, genome.chromosomes)
    problems.stop_if_any()
    print(f"No problem found in {len(listed)} files of {', '.join(by_sample(listed))}.")
