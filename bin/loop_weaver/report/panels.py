"""The rows of a region's picture. Each takes genome-wide data and draws what is in view."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.colors import LinearSegmentedColormap, LogNorm, Normalize
from scipy.sparse import sparray

from loop_weaver.core.intervals import touches
from loop_weaver.core.sample import Sample
from loop_weaver.core.tables import midpoints
from loop_weaver.core.track import Track
from loop_weaver.models.model import Region
from loop_weaver.report.figure import FAINT, INK, LEFT, RIGHT, WIDTH, Panel, inside

BLUE, ORANGE, GREEN, RED, GREY = "#2b6cb0", "#dd6b20", "#2f9e77", "#c53030", "#4a5568"
COLUMNS = 700
GENE_ROWS = 4
_HEAT = LinearSegmentedColormap.from_list("", ["#ffffff", "#fde9b8", "#f6a04d", RED, "#4a0d0d"])


def arcs(
    loops: pd.DataFrame,
    label: str,
    colour: str = BLUE,
    weight: str | None = None,
    down: bool = False,
    key: str = "",
) -> Panel:
    """`SPANS` with an anchor in view, bolder as the column `weight` goes from 0 to 1.

    An arc's height depends on its length and the view alone, so panels can be compared.
    """

    def draw(axes: Axes, region: Region) -> None:
        near = inside(loops, region, "start1", "end2")
        near = near[(near["end1"] > region.start) | (near["start2"] < region.end)]
        near = near.sort_values(weight, kind="stable") if weight else near
        bold = near[weight].fillna(0.5).to_numpy(float) if weight else np.full(len(near), 0.5)
        left, right = (side[:, None] for side in midpoints(near))
        turn = np.linspace(0, np.pi, 80)
        x = (left + right) / 2 - (right - left) / 2 * np.cos(turn)
        y = np.tanh(2.5 * (right - left) / (region.end - region.start)) ** 0.7 * np.sin(turn)
        if len(near):
            look = {"colors": colour, "linewidths": 0.4 + 1.6 * bold, "alpha": 0.2 + 0.7 * bold}
            axes.add_collection(LineCollection(list(np.dstack([x, y])), **look), autolim=False)
        axes.axhline(0, color=FAINT, linewidth=0.6, clip_on=False)
        axes.set_ylim((1.03, 0) if down else (0, 1.03))
        elsewhere = (loops["chrom"] == region.chrom).any()
        _key(axes, key if len(near) else "none here" if elsewhere else f"none on {region.chrom}")

    return Panel(label, 1.25, draw)


def signal(track: Track, label: str, colour: str = GREY) -> Panel:
    """The mean of a track in narrow columns, scaled to the highest in view."""

    def draw(axes: Axes, region: Region) -> None:
        edges = np.unique(np.linspace(region.start, region.end, COLUMNS + 1).astype(np.int64))
        means = np.diff(track.on(region.chrom).upto(edges)) / np.diff(edges)
        axes.fill_between(edges, np.append(means, 0), step="post", color=colour, linewidth=0)
        axes.axhline(0, color=FAINT, linewidth=0.4, clip_on=False)
        axes.set_ylim(min(means.min(), 0), means.max() if means.max() > 0 else 1)

    return Panel(label, 0.34, draw)


def motifs(sample: Sample, label: str) -> Panel:
    """The motifs in CTCF peaks as arrowheads, each strand on its own line."""

    def draw(axes: Axes, region: Region) -> None:
        near = inside(sample.motifs, region)
        near = near[touches(near, sample.peaks["CTCF"])]
        for strand, marker, colour in ((1, ">", RED), (-1, "<", BLUE)):
            at = near.loc[near["strand"] == strand, ["start", "end"]].mean(axis=1)
            axes.plot(at, np.full(len(at), strand), marker, color=colour, ms=6, mew=0)
        axes.set_ylim(-2.2, 2.2)

    return Panel(label, 0.26, draw)


def blocks(regions: pd.DataFrame, label: str, colour: str = FAINT) -> Panel:
    """`REGIONS` as bars."""

    def draw(axes: Axes, region: Region) -> None:
        near = inside(regions, region)
        bars = list(zip(near["start"], near["end"] - near["start"], strict=True))
        axes.broken_barh(bars, (0.25, 0.5), facecolor=colour, edgecolor="white", linewidth=1)
        axes.set_ylim(0, 1)

    return Panel(label, 0.16, draw)


def genes(table: pd.DataFrame, label: str = "Genes") -> Panel:
    """`GENES` as named arrows. Where they crowd, the longest are shown and the rest counted."""

    def draw(axes: Axes, region: Region) -> None:
        near = inside(table, region)
        near = near.iloc[np.argsort(near["start"] - near["end"], kind="stable")]
        letter = 0.065 * (region.end - region.start) / (WIDTH - LEFT - RIGHT)
        rows: list[list[tuple[float, float]]] = [[] for _ in range(GENE_ROWS)]
        for gene in near.itertuples():
            start, end = max(gene.start, region.start), min(gene.end, region.end)
            half = letter * (len(gene.name) + 1) / 2
            middle = min(max((start + end) / 2, region.start + half), region.end - half)
            low, high = min(start, middle - half) - letter, max(end, middle + half) + letter
            for row, taken in enumerate(rows):
                if all(high < a or b < low for a, b in taken):
                    taken.append((low, high))
                    _gene(axes, row, start, end, gene.strand)
                    axes.text(middle, row + 0.2, gene.name, ha="center", va="top", size=7)
                    break
        axes.set_ylim(GENE_ROWS, -0.3)
        if hidden := len(near) - sum(map(len, rows)):
            _key(axes, f"{hidden:,} not shown")

    return Panel(label, 0.23 * GENE_ROWS, draw)


def contacts(
    values: np.ndarray | sparray,
    resolution: int,
    label: str,
    depth: int,
    log: bool = True,
) -> Panel:
    """The upper triangle of a chromosome's matrix.

    `depth` is the longest distance shown, in bases. Without `log`, values run from 0 to 1.
    """

    def draw(axes: Axes, region: Region) -> None:
        reach = min(depth, region.end - region.start)
        x = np.linspace(region.start, region.end, 2 * COLUMNS)
        half = np.linspace(0, reach / 2, COLUMNS // 2)[:, None]
        i, j = (((x + side * half) // resolution).astype(int) for side in (-1, 1))
        known = (i >= 0) & (j < values.shape[0])
        picture = np.full(known.shape, np.nan)
        picture[known] = values[i[known], j[known]]
        seen = picture[picture > 0]
        if len(seen):
            scale = LogNorm(*np.quantile(seen, [0.02, 0.99])) if log else Normalize(0, 1)
            extent = region.start, region.end, 0, reach
            image = axes.imshow(picture, _HEAT, scale, aspect="auto", origin="lower", extent=extent)
            image.set_interpolation("nearest")
        axes.set_ylim(0, reach)
        _key(axes, f"{resolution / 1000:g} kb bins" if len(seen) else "none here")

    return Panel(label, 2.0, draw)


def heading(text: str) -> Panel:
    """A line that names the panels below it."""

    def draw(axes: Axes, region: Region) -> None:
        axes.text(0, 0.1, text, transform=axes.transAxes, size=12, weight="bold")

    return Panel("", 0.35, draw)


def _gene(axes: Axes, row: int, start: int, end: int, strand: int) -> None:
    axes.plot([start, end], [row, row], color=INK, linewidth=1.6, solid_capstyle="butt")
    tip, marker = {1: (end, ">"), -1: (start, "<"), 0: (start, "|")}[strand]
    axes.plot(tip, row, marker, color=INK, markersize=3.5)


def _key(axes: Axes, text: str) -> None:
    """Small print under a panel's label."""
    place = (-0.012, 0.5), (0, -8), "axes fraction", "offset points"
    axes.annotate(text, *place, ha="right", va="top", size=7, color=GREY)
