"""What all cell types share: domains, CTCF sites with their sequences, genes and enhancers."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from loop_weaver.inputs.motif_matrix import CTCF_COUNTS

MARGIN = 50_000
SITES_PER_MB, GENES_PER_MB, ENHANCERS_PER_MB = 50, 14, 16
WEAKEST_MOTIF = 13.5
"""In bits against equal base frequencies. Its p is below 1e-5, so a scan finds every motif."""


@dataclass(frozen=True)
class Chromosome:
    name: str
    size: int
    domains: pd.DataFrame
    """start, end and `outer`, which is false for a domain nested in another."""
    sites: pd.DataFrame
    """at, strand, affinity (a log), and the motif's score and bases: NaN and "" without one."""
    genes: pd.DataFrame
    """start, end, tss, strand, gene_id, name and `level`, the log of typical expression."""
    enhancers: pd.DataFrame
    """at, level"""
    blacklist: pd.DataFrame
    """start, end: where every assay shows a false peak."""


def make_chromosome(name: str, size: int, rng: np.random.Generator) -> Chromosome:
    domains = _domains(size, rng)
    enhancers = pd.DataFrame({"at": _scatter(size, ENHANCERS_PER_MB, rng)})
    enhancers["level"] = rng.normal(0.5, 1, len(enhancers))
    artefacts = _scatter(size, 0.3, rng)
    blacklist = pd.DataFrame({"start": artefacts - 1_500, "end": artefacts + 1_500})
    sites, genes = _sites(size, domains, rng), _genes(name, size, rng)
    return Chromosome(name, size, domains, sites, genes, enhancers, blacklist)


def _scatter(size: int, per_mb: float, rng: np.random.Generator) -> np.ndarray:
    return np.sort(rng.integers(MARGIN, size - MARGIN, int(size * per_mb / 1e6)))


def _domains(size: int, rng: np.random.Generator) -> pd.DataFrame:
    """Domains with gaps between them. A long one has a second domain in its left part."""
    edges = MARGIN + 5_000 * np.cumsum(rng.integers(40, 220, size // 200_000 + 1))
    edges = np.concatenate([[MARGIN], edges[edges < size - MARGIN]])
    outer = pd.DataFrame({"start": edges[:-1] + 10_000, "end": edges[1:], "outer": True})
    outer = outer[rng.random(len(outer)) < 0.85]
    inner = outer[outer["end"] - outer["start"] > 700_000].assign(outer=False)
    inner["end"] = inner["start"] + 5_000 * rng.integers(40, 90, len(inner))
    return pd.concat([outer, inner]).sort_values(["start", "end"], ignore_index=True)


def _sites(size: int, domains: pd.DataFrame, rng: np.random.Generator) -> pd.DataFrame:
    """Scattered sites, and at each domain's ends a strong one that faces inwards."""
    scattered = _scatter(size, SITES_PER_MB, rng)
    borders = np.concatenate([domains["start"].unique() + 2_000, domains["end"].unique() - 3_000])
    inwards = np.repeat([1, -1], [domains["start"].nunique(), domains["end"].nunique()])
    sites = pd.DataFrame(
        {
            "at": np.concatenate([borders + rng.integers(-900, 900, len(borders)), scattered]),
            "strand": np.concatenate([inwards, rng.choice([1, -1], len(scattered))]),
            "affinity": np.repeat([4.2, 0.0], [len(borders), len(scattered)]),
        }
    ).sort_values("at", kind="stable")
    sites = sites[sites["at"].diff().fillna(np.inf) > 600].reset_index(drop=True)
    bases, scores = _motif_instances(len(sites), rng)
    has_motif = rng.random(len(sites)) < np.where(sites["affinity"] > 0, 0.95, 0.8)
    sites["score"] = np.where(has_motif, scores, np.nan)
    sites["bases"] = np.where(has_motif, bases, "")
    sites["affinity"] += np.where(has_motif, 0.2 * (scores - 18), -0.4)
    sites["affinity"] += rng.normal(0, 1, len(sites))
    return sites


def _motif_instances(count: int, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """Sequences drawn from the CTCF matrix, and their scores in bits."""
    shares = ((CTCF_COUNTS + 0.025) / (CTCF_COUNTS + 0.025).sum(0)).T
    draws = rng.random((3 * count + 50, len(shares), 1))
    codes = (draws > shares.cumsum(1)[:, :3]).sum(2)
    scores = np.log2(4 * shares)[np.arange(len(shares)), codes].sum(1)
    good = np.flatnonzero(scores > WEAKEST_MOTIF)[:count]
    letters = np.array(list("ACGT"))[codes[good]]
    return letters.view(f"U{len(shares)}").ravel(), scores[good]


def _genes(chrom: str, size: int, rng: np.random.Generator) -> pd.DataFrame:
    tss = _scatter(size, GENES_PER_MB, rng)
    strand, length = rng.choice([1, -1], len(tss)), rng.integers(3_000, 45_000, len(tss))
    numbers = [f"{chrom.removeprefix('chr')}G{number + 1:04}" for number in range(len(tss))]
    return pd.DataFrame(
        {
            "start": np.where(strand > 0, tss, tss + 1 - length),
            "end": np.where(strand > 0, tss + length, tss + 1),
            "tss": tss,
            "strand": strand,
            "gene_id": [f"SIM{number}" for number in numbers],
            "name": [f"Gene{number}" for number in numbers],
            "level": rng.normal(1.2, 1.3, len(tss)),
        }
    )
