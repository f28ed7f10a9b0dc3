"""Read what all samples share: chromosomes, motifs, genes and the blacklist."""

from pathlib import Path

from loop_weaver.core import store
from loop_weaver.core.settings import DEFAULTS, Settings
from loop_weaver.inputs.genome import NO_FILES, GenomeFiles, read_genome, with_motifs
from loop_weaver.inputs.kept_scan import keep_scan
from loop_weaver.inputs.problems import Problems


def genome(
    *,
    out: Path,
    outdir: Path | None = None,
    files: GenomeFiles = NO_FILES,
    settings: Settings = DEFAULTS,
) -> None:
    """
    Args:
        out: A new folder for the result.
        outdir: The results folder, which gets the hits of a scan.
    """
    problems = Problems()
    shared = read_genome(files, problems)
    problems.stop_if_any()
    assert shared is not None
    shared = with_motifs(shared, files, settings.threads)
    if outdir:
        keep_scan(files, shared.chromosomes.sizes, shared.motifs, outdir)
    store.save(shared, out)
