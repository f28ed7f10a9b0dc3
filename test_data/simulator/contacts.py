"""Noisy two-dimensional measurements of a cell: ChIA-PET clusters, Hi-C pixels and their calls."""

import numpy as np
import pandas as pd

from loop_weaver.core.intervals import points_within

from .cell import Cell

BIN = 10_000
FARTHEST = 1_300_000


def ctcf_pets(cell: Cell, rng: np.random.Generator) -> pd.DataFrame:
    """PETs from rings held at both sides, and chance ligations between bound sites."""
    at = cell.chromosome.sites["at"].to_numpy()
    left, right = points_within(at, at + 8_000, at + FARTHEST)
    held = cell.rings.groupby(["left_site", "right_site"]).size()
    rings = held.reindex(pd.MultiIndex.from_arrays([left, right]), fill_value=0).to_numpy()
    bound = cell.occupancy[left] * cell.occupancy[right]
    expected = 0.065 * rings * rng.lognormal(0, 0.5, len(left)) + 1e4 * bound / (
        at[right] - at[left]
    )
    return _clusters(cell, at[left], at[right], rng.poisson(expected), rng)


def polymerase_pets(cell: Cell, rng: np.random.Generator) -> pd.DataFrame:
    """PETs between active promoters and enhancers, fewer across distance and insulators."""
    at = np.concatenate([cell.chromosome.genes["tss"], cell.chromosome.enhancers["at"]])
    order = np.argsort(at, kind="stable")
    at, active = at[order], np.sqrt(np.concatenate([cell.expression, cell.activity / 2]))[order]
    left, right = points_within(at, at + 8_000, at + FARTHEST)
    insulation = cell.barriers(at[right]) - cell.barriers(at[left])
    expected = active[left] * active[right] * np.exp(-insulation) * 8e4
    expected *= rng.lognormal(0, 0.5, len(left)) / (at[right] - at[left] + 30_000)
    return _clusters(cell, at[left], at[right], rng.poisson(expected), rng)


def _clusters(
    cell: Cell, left: np.ndarray, right: np.ndarray, pets: np.ndarray, rng: np.random.Generator
) -> pd.DataFrame:
    """ChIA-PIPE's seven columns. Anchors are ragged around their sites."""
    left, right, pets = left[pets > 0], right[pets > 0], pets[pets > 0]
    reach = rng.integers(300, 1_200, (4, len(pets)))
    name = cell.chromosome.name
    return pd.DataFrame(
        {
            "chrom1": name,
            "start1": left - reach[0],
            "end1": left + reach[1],
            "chrom2": name,
            "start2": right - reach[2],
            "end2": right + reach[3],
            "pets": pets,
        }
    )


def with_fdr(clusters: pd.DataFrame, rng: np.random.Generator) -> pd.DataFrame:
    """Mango's eight columns. The FDR falls with the count; some pairs of two PETs fail it."""
    exponent = (clusters["pets"] - 1) * rng.uniform(1.0, 2.5, len(clusters))
    return clusters.assign(fdr=[f"{10**-value:.2g}" for value in np.minimum(exponent, 99)])


def pixels(cell: Cell, rng: np.random.Generator) -> pd.DataFrame:
    """Hi-C counts: a decay with distance and insulation, the rings' contacts, and bins' biases."""
    count = -(-cell.chromosome.size // BIN)
    bins = np.arange(count)
    first, second = points_within(bins, bins, bins + FARTHEST // BIN)
    barriers = cell.barriers(bins * BIN + BIN // 2)
    insulated = 0.2 + 0.8 * np.exp(-0.8 * (barriers[second] - barriers[first]))
    background = 260 * insulated / (second - first + 1)
    joined = (cell.rings[["left", "right"]] // BIN).value_counts()
    rings = joined.reindex(pd.MultiIndex.from_arrays([first, second]), fill_value=0).to_numpy()
    bias = rng.lognormal(0, 0.2, count) * (rng.random(count) > 0.005)
    counts = rng.poisson((background + 1.2 * rings) * bias[first] * bias[second])
    table = pd.DataFrame({"bin1_id": first, "bin2_id": second, "count": counts})
    return table.assign(expected=background * bias[first] * bias[second])[counts > 0]


def hiccups(cell: Cell, contacts: pd.DataFrame) -> pd.DataFrame:
    """The pixels far above their background, in the columns of HiCCUPS' merged_loops.bedpe."""
    excess = (contacts["count"] - contacts["expected"]) / np.sqrt(contacts["expected"] + 2)
    is_dot = (excess > 9) & (contacts["bin2_id"] - contacts["bin1_id"] >= 4)
    dots, name = contacts[is_dot], cell.chromosome.name
    x, y = dots["bin1_id"] * BIN, dots["bin2_id"] * BIN
    fdr = [f"{10**-value:.1E}" for value in np.minimum(excess[is_dot] - 3, 40)]
    filters = ("BL", "Donut", "H", "V")
    return pd.DataFrame(
        {"#chr1": name, "x1": x, "x2": x + BIN, "chr2": name, "y1": y}
        | {"y2": np.minimum(y + BIN, cell.chromosome.size)}
        | dict.fromkeys(["name", "score", "strand1", "strand2"], ".")
        | {"color": "0,255,255", "observed": dots["count"].astype(float)}
        | {f"expected{kind}": dots["expected"].round(2) for kind in filters}
        | {f"fdr{kind}": fdr for kind in filters}
        | {"numCollapsed": 1, "centroid1": x + BIN // 2, "centroid2": y + BIN // 2, "radius": 0}
    )


def arrowhead(cell: Cell) -> pd.DataFrame:
    """The domains in the columns of an Arrowhead list."""
    name, domains = cell.chromosome.name, cell.chromosome.domains
    start, end = domains["start"], domains["end"]
    return pd.DataFrame(
        {"chr1": name, "x1": start, "x2": end, "chr2": name, "y1": start, "y2": end}
        | {"color": "255,255,0"}
        | dict.fromkeys(["f1", "f2", "f3", "f4", "f5"], 0.5)
    )
