"""Noisy one-dimensional measurements of a cell: peaks, reads and coverage."""

import numpy as np
import pandas as pd

from .cell import Cell

NARROW = ("CTCF", "RAD21", "POLR2A", "DNase")
BROAD = ("H3K27ac", "H3K4me3", "H3K27me3")
READ_LENGTH, FRAGMENT_LENGTH = 36, 150


def enrichment(cell: Cell, assay: str) -> pd.DataFrame:
    """Where the assay's target truly is: at, height (fold over background) and width."""
    chromosome = cell.chromosome
    sites, tss = chromosome.sites["at"], chromosome.genes["tss"]
    enhancers, artefacts = chromosome.enhancers["at"], chromosome.blacklist.mean(axis=1)
    promoter, enhancer = np.sqrt(cell.expression), np.sqrt(cell.activity)
    silenced = cell.silenced.to_numpy()
    patches = np.linspace(silenced[:, 0] + 20_000, silenced[:, 1] - 20_000, 12).ravel()
    sources = {
        "CTCF": [(sites, 140 * cell.occupancy, 300)],
        "RAD21": [(sites, 0.7 * cell.cohesin**0.75, 300), (enhancers, 1.5 * enhancer, 400)],
        "POLR2A": [(tss, 14 * promoter, 600), (enhancers, 6 * enhancer, 500)],
        "DNase": [
            (sites, 25 * cell.occupancy, 200),
            (tss, 16 * promoter, 300),
            (enhancers, 14 * enhancer, 250),
        ],
        "H3K27ac": [(tss, 9 * promoter, 2_000), (enhancers, 12 * enhancer, 2_000)],
        "H3K4me3": [(tss, 16 * promoter, 2_200), (enhancers, 1.5 * enhancer, 1_000)],
        "H3K27me3": [(patches, 7.0, 12_000)],
    }[assay] + [(artefacts, 60.0, 500)]
    tables = [
        pd.DataFrame({"at": np.asarray(at, int), "height": height, "width": width})
        for at, height, width in sources
    ]
    return pd.concat(tables).sort_values("at", kind="stable", ignore_index=True)


def peaks(cell: Cell, assay: str, rng: np.random.Generator) -> pd.DataFrame:
    """A narrowPeak or broadPeak table. Weak sites are missed, and overlapping peaks join."""
    true = enrichment(cell, assay)
    true["height"] *= rng.lognormal(0, 0.3, len(true))
    true["at"] += rng.normal(0, 15, len(true)).astype(int)
    half = (true["width"] * rng.uniform(0.35, 0.7, len(true))).astype(int)
    seen = true.assign(start=true["at"] - half, end=true["at"] + half)[true["height"] > 6]
    seen = seen.sort_values("start", kind="stable")
    joined = seen.groupby((seen["start"] >= seen["end"].cummax().shift()).cumsum())
    best = seen.loc[joined["height"].idxmax()]
    start, height = joined["start"].min().to_numpy(), best["height"].to_numpy()
    table = pd.DataFrame(
        {
            "chrom": cell.chromosome.name,
            "start": start,
            "end": joined["end"].max().to_numpy(),
            "name": ".",
            "score": np.minimum(10 * height, 1000).astype(int),
            "strand": ".",
            "signal": height.round(2),
            "p": -1,
            "q": (height / 2).round(1),
            "summit": best["at"].to_numpy() - start,
        }
    )
    return table if assay in NARROW else table.drop(columns="summit")


def reads(
    cell: Cell, assay: str, per_mb: int, rng: np.random.Generator, on_target: float = 0.8
) -> pd.DataFrame:
    """Sorted single-end reads: start, reverse, quality. Those not on target are background."""
    true, size = enrichment(cell, assay), cell.chromosome.size
    count = per_mb * size // 10**6
    weight = true["height"] * true["width"]
    source = true.iloc[rng.choice(len(true), count, p=weight / weight.sum())]
    bound = rng.normal(source["at"], source["width"] / 5).astype(int)
    centre = np.where(rng.random(count) < on_target, bound, rng.integers(200, size - 200, count))
    reverse = rng.random(count) < 0.5
    offset = np.where(reverse, FRAGMENT_LENGTH // 2 - READ_LENGTH, -FRAGMENT_LENGTH // 2)
    quality = np.where(rng.random(count) < 0.04, 0, 42)
    table = pd.DataFrame({"start": centre + offset, "reverse": reverse, "quality": quality})
    return table.sort_values("start", kind="stable", ignore_index=True)


def coverage(cell: Cell, assay: str, rng: np.random.Generator, step: int = 200) -> pd.DataFrame:
    """Reads per bin as bedGraph rows; empty bins have none."""
    bins, counts = np.unique(reads(cell, assay, 2_000, rng)["start"] // step, return_counts=True)
    return pd.DataFrame(
        {
            "chrom": cell.chromosome.name,
            "start": bins * step,
            "end": np.minimum((bins + 1) * step, cell.chromosome.size),
            "value": counts / 2,
        }
    )


def expression(cell: Cell, rng: np.random.Generator) -> pd.DataFrame:
    """An RSEM table of genes."""
    genes = cell.chromosome.genes
    length = (genes["end"] - genes["start"]) // 10
    counts = rng.poisson(cell.expression * rng.lognormal(0, 0.15, len(genes)) * length / 50)
    fpkm = 50 * counts / length
    return pd.DataFrame(
        {
            "gene_id": genes["gene_id"],
            "transcript_id(s)": genes["gene_id"] + "T1",
            "length": length,
            "effective_length": length - FRAGMENT_LENGTH,
            "expected_count": counts,
            "TPM": (2 * fpkm).round(2),
            "FPKM": fpkm.round(2),
        }
    )
