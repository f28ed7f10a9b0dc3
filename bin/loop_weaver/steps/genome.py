"""Read what all samples share: chromosomes, motifs, genes and the blacklist."""

from pathlib import Path

from loop_weaver.core import store
from loop_weaver.core.settings import DEFAULTS, Settings
from loop_weaver.inputs.genome import NO_FILES, GenomeFiles, read_genome, with_motifs
from loop_weaver.inputs.problems import Problems


def genome(*, out: Path, files: GenomeFiles = NO_FILES, settings: Settings = DEFAULTS) -> None:
    """
    Args:
        out: A new folder for the result.
    """
    problems = Problems()
    shared = read_genome(files, problems)
    problems.stop_if_any()
    assert shared is not None
    store.save(with_motifs(shared, files, settings.threads), out)
