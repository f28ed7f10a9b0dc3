"""What a scan of a FASTA found, kept with the results so that it need not be repeated."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from loop_weaver.core.files import write_long, write_tsv
from loop_weaver.inputs.genome import GenomeFiles

_MOTIFS, _SIZES = "motif_scan/motifs.bed", "motif_scan/chrom.sizes"


def keep_scan(
    files: GenomeFiles, sizes: Mapping[str, int], motifs: pd.DataFrame, outdir: Path
) -> None:
    """Write the motifs and the sizes, as far as they came from the FASTA."""
    if files.motifs:
        return
    hits = motifs.assign(name="CTCF", strand=np.where(motifs["strand"] > 0, "+", "-"))
    hits = hits[["chrom", "start", "end", "name", "score", "strand"]]
    write_long(hits, outdir / _MOTIFS, header=False)
    if not files.chrom_sizes:
        write_tsv(pd.DataFrame(sizes.items()), outdir / _SIZES, header=False)


def with_kept_scan(files: GenomeFiles, outdir: Path) -> GenomeFiles:
    """The files of the run in `outdir`, with what it kept in place of a FASTA that it scanned."""
    if files.motifs or not (outdir / _MOTIFS).is_file():
        return files
    sizes = files.chrom_sizes or outdir / _SIZES
    return replace(files, chrom_sizes=sizes, motifs=outdir / _MOTIFS, fasta=None, motif_matrix=None)
