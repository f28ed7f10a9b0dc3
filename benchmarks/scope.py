"""HeLa-S3 through the pipeline, with one model for the genome and with one for each domain."""

import shutil
from pathlib import Path

import pandas as pd
from harness import NEXTFLOW, ROOT, Figure, run
from public_data import GENOME, sheet


def measure(scratch: Path) -> list[Figure]:
    figures, taken = [], {}
    for scope in ("genome", "tad"):
        folder = scratch / "scope" / scope
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        files = "--chrom_sizes", GENOME.chrom_sizes, "--motifs", GENOME.motifs
        options = "--input", sheet("hela_ctcf"), *files, "--scope", scope
        taken[scope] = run(NEXTFLOW, "run", ROOT, *options, cwd=folder).seconds
        evaluation = folder / "results/evaluation/HeLa-S3"
        accuracy = pd.read_csv(evaluation / "accuracy.tsv", sep="\t", index_col="method")
        precision = accuracy.loc["weaver", "average_precision"]
        figures += [
            Figure(f"`--scope {scope}`, the whole pipeline", taken[scope], "s"),
            Figure(f"`--scope {scope}`, held-out average precision", precision, ""),
        ]
    return [*figures, Figure("tad against genome", taken["tad"] / taken["genome"], "x", at_most=3)]
