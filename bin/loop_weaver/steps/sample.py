"""Gather one sample's peaks, reads, signal, expression, domains and loops."""

from pathlib import Path

from loop_weaver.core import store
from loop_weaver.core.settings import DEFAULTS, Settings
from loop_weaver.inputs.draft import read_draft
from loop_weaver.inputs.genome import Genome, GenomeFiles
from loop_weaver.inputs.load import finish
from loop_weaver.inputs.loops import LoopFiles
from loop_weaver.inputs.problems import Problems
from loop_weaver.inputs.samplesheet import check_protein, read_rows


def sample(
    *,
    genome: Path,
    rows: Path,
    out: Path,
    loops: Path | None = None,
    domains: Path | None = None,
    conservation: Path | None = None,
    pairs: Path | None = None,
    settings: Settings = DEFAULTS,
) -> None:
    """
    Args:
        genome: The folder from the genome step.
        rows: The sample's samplesheet rows, as JSON.
        out: A new folder for the result.
        loops: The folder from the loops step, in place of any rows of loops.
        domains: Domains, used if the sample has none of its own.
        conservation: A bigWig of conservation scores.
        pairs: A BEDPE file of further pairs to score.
    """
    own, shared, problems = read_rows(rows), store.load(Genome, genome), Problems()
    check_protein(own, settings.target)
    files = GenomeFiles(domains=domains, conservation=conservation, pairs=pairs)
    imported = store.load(LoopFiles, loops) if loops else None
    draft = read_draft(own, shared, files, settings, problems, imported)
    problems.stop_if_any()
    store.save(finish(draft, shared, settings), out)
