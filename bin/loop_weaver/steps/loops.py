"""Import and filter one sample's loop files."""

from pathlib import Path

from loop_weaver.core import store
from loop_weaver.core.settings import DEFAULTS, Settings
from loop_weaver.inputs.draft import read_loop_files
from loop_weaver.inputs.genome import Genome
from loop_weaver.inputs.problems import Problems
from loop_weaver.inputs.samplesheet import read_rows


def loops(*, genome: Path, rows: Path, out: Path, settings: Settings = DEFAULTS) -> None:
    """
    Args:
        genome: The folder from the genome step.
        rows: The sample's samplesheet rows, as JSON.
        out: A new folder for the result.
    """
    problems = Problems()
    chromosomes = store.load(Genome, genome).chromosomes
    imported = read_loop_files(read_rows(rows), chromosomes, settings, problems)
    problems.stop_if_any()
    store.save(imported, out)
