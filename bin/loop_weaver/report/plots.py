"""Charts as MultiQC's interactive plots."""

from collections.abc import Iterable
from html import escape
from itertools import cycle
from typing import Any

import numpy as np
import pandas as pd
from multiqc.plots import bargraph, box, heatmap, linegraph

from loop_weaver.report.markup import label
from loop_weaver.report.section import Bars, Boxes, Heatmap, Lines, Plot

Config = dict[str, Any]
COLOURS = (
    *("#2b6cb0", "#dd6b20", "#2f9e77", "#c2417a", "#7b5cc4"),
    *("#b7950b", "#3fb0d0", "#8c564b", "#718096", "#d53e3e"),
)
UNSIGNED = [[0, "#f7fbff"], [1, "#4292c6"]]
SIGNED = [[0, "#dd6b20"], [0.5, "#ffffff"], [1, "#4292c6"]]
FIVE_NUMBERS = ["min", "q1", "median", "q3", "max"]
MOST_MARKERS = 25


def draw(chart: Plot, name: str, title: str) -> Any:
    """MultiQC's plot of a chart, or None if it has no finite value."""
    config = {"id": name, "title": escape(title), "series_label": False, "cpswitch": False}
    match chart:
        case Lines():
            rows = _ready(chart.rows, [chart.x, chart.y], [chart.series, chart.tabs])
            return _lines(chart, rows, config) if len(rows) else None
        case Bars():
            rows = _ready(chart.rows, [chart.value], [chart.bar, chart.part, chart.tabs])
            return _bars(chart, rows, config) if len(rows) else None
        case Boxes():
            rows = _ready(chart.rows, FIVE_NUMBERS, [chart.box, chart.tabs])
            return _boxes(chart, rows, config) if len(rows) else None
        case Heatmap():
            rows = _ready(chart.rows, [chart.value], [chart.row, chart.column])
            return _heatmap(chart, rows, config) if len(rows) else None


def _ready(rows: pd.DataFrame, numbers: list[str], names: list[str | None]) -> pd.DataFrame:
    """The rows whose numbers are finite, with their names escaped."""
    rows = rows[np.isfinite(rows[numbers].astype(float)).all(axis=1)]
    text = {name: [escape(str(value), False) for value in rows[name]] for name in names if name}
    return rows.assign(**text).astype(dict.fromkeys(numbers, float))


def _tabs(rows: pd.DataFrame, column: str | None) -> tuple[list[pd.DataFrame], Config]:
    if column is None:
        return [rows], {}
    tabs = dict(list(rows.groupby(column, sort=False)))
    if len(tabs) == 1:
        return [rows], {"subtitle": next(iter(tabs))}
    return list(tabs.values()), {"data_labels": [{"name": name} for name in tabs]}


def _colours(names: Iterable[str]) -> dict[str, str]:
    return dict(zip(names, cycle(COLOURS)))


def _height(rows: int) -> int:
    return min(max(170 + 24 * rows, 260), 1200)


def _lines(chart: Lines, rows: pd.DataFrame, config: Config) -> Any:
    tabs, buttons = _tabs(rows, chart.tabs)
    data = [
        {
            name: dict(zip(line[chart.x], line[chart.y], strict=True))
            for name, line in tab.groupby(chart.series, sort=False)
        }
        for tab in tabs
    ]
    axes = {"xlab": label(chart.x), "ylab": label(chart.y), "xlog": chart.xlog, "ylog": chart.ylog}
    look = {
        "dash_styles": {escape(name, False): "dash" for name in chart.dashed},
        "showlegend": True,
        "style": "lines",
        "hide_empty": False,
        "tt_label": "%{x:.4~g}: %{y:.3~g}",
        "height": 450,
    }
    limits = {"ymin": chart.ymin, "ymax": chart.ymax}
    plot: Any = linegraph.plot(data, config | buttons | axes | look | limits)
    for axis, log in (("xaxis", chart.xlog), ("yaxis", chart.ylog)):
        if log:  # or 200 is labelled 2
            plot.layout[axis].update(tickformat=",~r", dtick="D2")
    order = list(rows[chart.series].unique())
    for tab in plot.datasets:
        _style(tab.lines, order)
    return plot


def _style(lines: list[linegraph.Series], order: list[str]) -> None:
    """Put one tab's lines in order. A series has one colour in all tabs, if there are enough."""
    lines.sort(key=lambda line: order.index(line.name))
    colours = _colours(order if len(order) <= len(COLOURS) else [line.name for line in lines])
    sparse = max(len(line.pairs) for line in lines) <= MOST_MARKERS
    for line in lines:
        line.color = colours[line.name]
        if len(line.pairs) == 1:
            line.marker = linegraph.Marker(symbol="diamond", width=5)
        elif sparse and not line.dash:
            line.marker = linegraph.Marker()


def _bars(chart: Bars, rows: pd.DataFrame, config: Config) -> Any:
    rows = rows.assign(_part=rows[chart.part] if chart.part else label(chart.value))
    tabs, buttons = _tabs(rows, chart.tabs)
    data = [
        {
            name: dict(zip(bar["_part"], bar[chart.value], strict=True))
            for name, bar in tab.groupby(chart.bar, sort=False)
        }
        for tab in tabs
    ]
    colours = _colours(rows["_part"].unique())
    parts = [
        {name: {"name": name, "color": colours[name]} for name in colours if name in present}
        for present in (set(tab["_part"]) for tab in tabs)
    ]
    whole = bool((rows[chart.value] % 1 == 0).all())
    look = {
        "ylab": label(chart.value),
        "stacking": "relative" if chart.stacked else "group",
        "cpswitch": chart.stacked and whole and len(colours) > 1,
        "sort_samples": False,
        "hide_zero_cats": False,
        "use_legend": chart.part is not None,
        "tt_decimals": 0 if whole else 3,
        "height": _height(max(map(len, data if chart.stacked else tabs))),
    }
    return bargraph.plot(data, parts, config | buttons | look)


def _boxes(chart: Boxes, rows: pd.DataFrame, config: Config) -> Any:
    tabs, buttons = _tabs(rows, chart.tabs)
    data = [tab.set_index(chart.box)[FIVE_NUMBERS].to_dict("index") for tab in tabs]
    look = {
        "xlab": label(chart.label),
        "sort_samples": False,
        "height": _height(max(map(len, data)) + 2),
    }
    return box.plot(data, config | buttons | look)


def _heatmap(chart: Heatmap, rows: pd.DataFrame, config: Config) -> Any:
    down, across = (list(rows[name].unique()) for name in (chart.row, chart.column))
    grid = rows.pivot(index=chart.row, columns=chart.column, values=chart.value).loc[down, across]
    look = {
        "xlab": label(chart.column),
        "ylab": label(chart.row),
        "zlab": label(chart.value),
        "min": chart.min,
        "max": chart.max,
        "colstops": SIGNED if (chart.min or 0) < 0 else UNSIGNED,
        "cluster_rows": False,
        "cluster_cols": False,
        "square": False,
        "height": _height(len(down)) - 100,  # MultiQC adds room for the labels
    }
    cells = grid.astype(object).where(grid.notna(), None).to_numpy().tolist()
    return heatmap.plot(cells, across, down, config | look)
