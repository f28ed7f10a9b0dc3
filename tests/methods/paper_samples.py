"""Small, crowded random samples, on which a base-by-base reading of the papers is affordable."""

import numpy as np
import pandas as pd

from loop_weaver.core import tables
from loop_weaver.core.sample import Sample
from loop_weaver.core.settings import Settings
from loop_weaver.core.track import Track

SIZES = {"chr2": 90_300, "chr10": 50_000}
SETTINGS = Settings(min_length=3_000, max_length=40_000, threads=1)


def scattered(rng, count, widest, grid=1):
    """`count` regions on each chromosome, in genome order."""
    parts = []
    for chrom, size in SIZES.items():
        start = np.sort(rng.integers(0, size - 30, count)) // grid * grid
        end = np.minimum(start + rng.integers(20, widest, count), size)
        parts.append(pd.DataFrame({"chrom": chrom, "start": start, "end": end}))
    return pd.concat(parts, ignore_index=True)


def random_peaks(rng, count, widest):
    peaks = scattered(rng, count, widest).drop_duplicates(ignore_index=True)
    summit = rng.integers(peaks["start"], peaks["end"])
    return peaks.assign(summit=summit, signal=rng.integers(1, 60, len(peaks)).astype(float))


def random_loops(rng):
    left = scattered(rng, 14, 3_000, grid=1_000)
    shift = rng.integers(4, 30, len(left)) * 1_000
    spans = {"start1": left["start"], "end1": left["end"] // 1_000 * 1_000 + 1_000}
    spans |= {"start2": left["start"] + shift, "end2": left["end"] + shift}
    assay = rng.choice(["CTCF", "CTCF", "CTCF", "HiC", "POLR2A"], len(left))
    passed = rng.random(len(left)) < 0.7
    loops = left[["chrom"]].assign(**spans, assay=assay, count=3, fdr=0, passed=passed)
    return loops.astype(tables.LOOPS)


def random_sample(seed, assays):
    rng = np.random.default_rng(seed)
    motifs, genes = scattered(rng, 30, 21), scattered(rng, 12, 500)
    domains = [("chr2", 2_000, 30_000), ("chr2", 30_000, 61_700), ("chr10", 9_400, 50_000)]
    return Sample(
        name="random",
        sizes=SIZES,
        peaks={assay: random_peaks(rng, 22, 600 if assay == "CTCF" else 5_000) for assay in assays},
        motifs=motifs.assign(
            score=rng.uniform(10, 25, len(motifs)), strand=rng.choice([1, -1], len(motifs))
        ).astype(tables.MOTIFS),
        conservation=Track.from_peaks(random_peaks(rng, 400, 200)),
        genes=genes.assign(tss=genes["end"] - 1, expression=rng.exponential(9, len(genes))),
        domains=pd.DataFrame(domains, columns=list(tables.REGIONS)),
        loops=random_loops(rng),
    )


def on(table, chrom):
    return list(table[table["chrom"] == chrom].itertuples())


def listed(candidates):
    """Each candidate pair as (chromosome, left position, right position)."""
    chrom, at = candidates.sites["chrom"].to_numpy(), candidates.sites["position"].to_numpy()
    return list(zip(chrom[candidates.left], at[candidates.left], at[candidates.right], strict=True))


def features_of(candidates):
    values = candidates.matrix(np.arange(len(candidates.pairs)))
    return pd.DataFrame(values, columns=candidates.feature_names)


def matches(left, right, loops):
    return any(
        one.start1 - 2_000 <= left < one.end1 + 2_000
        and one.start2 - 2_000 <= right < one.end2 + 2_000
        for one in loops
    )
