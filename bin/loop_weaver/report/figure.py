"""Stacking panels over one stretch of a chromosome, as a picture file."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import pandas as pd
from matplotlib import style
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator

from loop_weaver.core.errors import InputError
from loop_weaver.core.files import whole
from loop_weaver.models.model import Region

INK, FAINT = "#2d3748", "#a0aec0"
WIDTH, LEFT, RIGHT, TOP, BOTTOM, GAP = 10.0, 1.35, 0.45, 0.42, 0.5, 0.07
"""In inches."""
_UNDATED = {".png": {"Software": None}, ".svg": {"Date": None}, ".pdf": {"CreationDate": None}}
_STYLE = {
    "font.size": 9,
    "text.color": INK,
    "text.parse_math": False,
    "axes.edgecolor": FAINT,
    "xtick.color": FAINT,
    "xtick.labelcolor": INK,
    "svg.hashsalt": "loop-weaver",
    "svg.fonttype": "none",
    "pdf.fonttype": 42,
}


@dataclass(frozen=True)
class Panel:
    label: str
    height: float
    """In inches."""
    draw: Callable[[Axes, Region], None]
    """Draws on bare axes whose x is in bases."""


def check_picture_name(path: Path) -> None:
    if path.suffix.lower() not in _UNDATED:
        raise InputError("a picture's name must end in .png, .svg or .pdf.", path)


def save_panels(
    panels: Sequence[Panel],
    region: Region,
    path: Path,
    title: str = "",
    shaded: pd.DataFrame | None = None,
) -> None:
    """Draw panels from top to bottom. `shaded` are `REGIONS` to mark across all of them."""
    check_picture_name(path)
    with style.context(["default", _STYLE]), whole(path) as draft:
        figure = _stack(panels, region, title)
        if shaded is not None:
            _shade(figure, inside(shaded, region))
        figure.savefig(draft, dpi=150, metadata=_UNDATED[path.suffix.lower()])


def inside(
    table: pd.DataFrame, region: Region, start: str = "start", end: str = "end"
) -> pd.DataFrame:
    """The rows that reach into the region."""
    there = (table["chrom"] == region.chrom) & (table[end] > region.start)
    return table[there & (table[start] < region.end)]


def _stack(panels: Sequence[Panel], region: Region, title: str) -> Figure:
    height = TOP + sum(panel.height + GAP for panel in panels) + BOTTOM
    figure = Figure(figsize=(WIDTH, height))
    place = f"{region.chrom}:{region.start + 1:,}-{region.end:,}"
    figure.text(LEFT / WIDTH, 1 - 0.27 / height, title, size=12, weight="bold")
    figure.text(1 - RIGHT / WIDTH, 1 - 0.27 / height, place, size=10, ha="right")
    floor = height - TOP
    for panel in [*panels, Panel("", 0.001, _ruler)]:
        floor -= panel.height + GAP
        box = LEFT / WIDTH, floor / height, 1 - (LEFT + RIGHT) / WIDTH, panel.height / height
        axes = figure.add_axes(box, xticks=[], yticks=[], xlim=region[1:], facecolor="none")
        axes.spines[:].set_visible(False)
        axes.text(-0.012, 0.5, panel.label, transform=axes.transAxes, ha="right", va="center")
        panel.draw(axes, region)
    return figure


def _ruler(axes: Axes, region: Region) -> None:
    size, unit = (1e6, "Mb") if region.end - region.start > 200_000 else (1e3, "kb")
    axes.spines["bottom"].set_visible(True)
    axes.xaxis.set_major_locator(MaxNLocator(7, steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter(FuncFormatter(lambda at, _: f"{at / size:,.10g} {unit}"))


def _shade(figure: Figure, regions: pd.DataFrame) -> None:
    top, bottom = figure.axes[0].get_position(), figure.axes[-1].get_position()
    box = top.x0, bottom.y0, top.width, top.y1 - bottom.y0
    axes = figure.add_axes(box, xlim=figure.axes[0].get_xlim(), zorder=-1)
    axes.set_axis_off()
    for start, end in regions[["start", "end"]].to_numpy():
        axes.axvspan(start, end, color="#fde9b8", linewidth=2)
