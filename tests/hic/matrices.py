"""Small matrices and predictions whose every value is known."""

import cooler
import hictkpy
import numpy as np
import pandas as pd

from loop_weaver.calls.prediction import Prediction, scores_table

BIN = 10_000


def simulated(bins, seed=0, depth=200):
    """A dense symmetric matrix of counts that fall with distance, with a bias for each bin."""
    rng = np.random.default_rng(seed)
    bias, at = rng.lognormal(0, 0.3, bins), np.arange(bins)
    counts = np.triu(rng.poisson(depth * np.outer(bias, bias) / (1 + abs(at - at[:, None]))))
    return (counts + np.triu(counts, 1).T).astype(float)


def sinkhorn(dense):
    """The weights that make each non-empty row sum to 1, by another algorithm than ours."""
    kept = dense.any(axis=0)
    inner, x = dense[kept][:, kept], np.ones(kept.sum())
    for _ in range(500):
        x = np.sqrt(x / (inner @ x))
    weights = np.full(len(dense), np.nan)
    weights[kept] = x
    return weights


def _tables(matrices, resolution, square=False):
    sizes = {chrom: len(dense) * resolution for chrom, dense in matrices.items()}
    genome = np.ones((sum(map(len, matrices.values())),) * 2)  # so there are trans pixels too
    first = 0
    for dense in matrices.values():
        genome[first : first + len(dense), first : first + len(dense)] = dense
        first += len(dense)
    i, j = np.nonzero(genome if square else np.triu(genome))
    return sizes, pd.DataFrame({"bin1_id": i, "bin2_id": j, "count": genome[i, j]})


def write_cool(path, matrices, resolution=BIN, square=False, **vectors):
    sizes, pixels = _tables(matrices, resolution, square)
    bins = cooler.binnify(pd.Series(sizes), resolution).assign(**vectors)
    options = {"dtypes": {"count": float}, "symmetric_upper": not square, "triucheck": False}
    cooler.create_cooler(str(path), bins, pixels, mode="a", **options)
    return path


def write_hic(path, matrices):
    sizes, pixels = _tables(matrices, BIN)
    writer = hictkpy.hic.FileWriter(path, sizes, BIN, chunk_size=10_000, tmpdir=path.parent)
    writer.add_pixels(pixels)
    writer.finalize()
    return path


def prediction_of(scored, threshold=0.5):
    """From rows of chromosome, left and right position, probability and support."""
    table = pd.DataFrame(scored, columns=["chrom", "left", "right", "probability", "support"])
    table = table.sort_values(["chrom", "left", "right"], ignore_index=True)
    places = sorted({(row.chrom, at) for row in table.itertuples() for at in (row.left, row.right)})
    sites = pd.DataFrame(places, columns=["chrom", "position"])
    sites = sites.assign(start=sites["position"] - 500, end=sites["position"] + 500, strand=0)
    row_of = {place: row for row, place in enumerate(places)}
    ends = {
        side: [row_of[place] for place in zip(table["chrom"], table[side], strict=True)]
        for side in ("left", "right")
    }
    pairs = pd.DataFrame(ends).assign(probability=table["probability"].astype("float32"), model="x")
    called = np.flatnonzero(table["probability"] >= threshold)
    loops = scores_table(sites, pairs.iloc[called]).astype({"chrom": "str"})
    loops = loops.assign(pair=called, support=table["support"].array[called])
    about = {"assays": [], "trained_on": [], "held_out": [], "basis": "", "facts": {}}
    tables = {"sites": sites, "pairs": pairs, "loops": loops, "user_pairs": pd.DataFrame()}
    return Prediction("cell", "weaver", "ctcf", threshold=threshold, **about, **tables)
