"""What a section of the report is made of. All text is plain: the renderer escapes it.

A chart takes a table with one row per point and names its columns. Those names, with spaces for
underscores, label the axes. `tabs` names a column whose values get a button each.
"""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from enum import Enum
from pathlib import Path

import pandas as pd


class Chapter(Enum):
    SUMMARY = "Summary"
    CALLS = "Predictions"
    ACCURACY = "Accuracy"
    HIC = "Hi-C"
    BIOLOGY = "Biology"
    PAPERS = "The model in depth"
    INPUTS = "Inputs"


INTRODUCTIONS = {
    Chapter.ACCURACY: "The predictions against measured loops that the model had not seen.",
    Chapter.HIC: (
        "Hi-C counts the contacts between every two bins of a chromosome; each such pair is a "
        "pixel. Calls are the predictions. Observed over expected is a pixel's contacts relative "
        "to others at the same distance, so 1 is ordinary."
    ),
    Chapter.BIOLOGY: (
        "What the loops say about the samples. A comparison of two is labelled A vs B; among many, "
        "each sample's comparisons are shown as their median. Measured loops are compared with "
        "measured ones, and predicted with predicted. Predictions are made from the assays, so "
        "their agreement with those assays is no new evidence. PETs are the read pairs that "
        "support a measured loop."
    ),
    Chapter.PAPERS: (
        "The analyses of two published predictors, Lollipop (Kai et al. 2018) and 3DEpiLoop "
        "(Al Bkhetan and Plewczynski 2018), applied to this run. They show what the model relies "
        "on. For how far to trust the predictions, see Accuracy. Calls are the predicted "
        "loops, features the numbers that a model reads, negatives the pairs that are no loop, and "
        "PETs the read pairs that support a measured loop. A perfect AUROC or AUPR is 1. To save "
        "time, the models here learn from at most --analysis_rows pairs, so they do somewhat worse "
        "than the run's own."
    ),
}


@dataclass(frozen=True)
class Table:
    rows: pd.DataFrame
    formats: Mapping[str, str] = field(default_factory=dict)
    """By column, such as `{:.0%}`. Others show whole numbers or three significant digits.

    A column named `p_value` needs none.
    """

    @classmethod
    def titled(cls, rows: pd.DataFrame, shown: Mapping[str, tuple[str, str]]) -> "Table":
        """With a new title and a format for each column of `shown`."""
        titles = {column: title for column, (title, _) in shown.items()}
        return cls(rows.rename(columns=titles), dict(shown.values()))


@dataclass(frozen=True)
class Lines:
    """One line per value of `series`. A series of one row is a marker."""

    rows: pd.DataFrame
    _: KW_ONLY
    x: str
    y: str
    series: str
    tabs: str | None = None
    dashed: Sequence[str] = ()
    """The series that are baselines or controls."""
    xlog: bool = False
    ylog: bool = False
    ymin: float | None = None
    ymax: float | None = None


@dataclass(frozen=True)
class Bars:
    """A horizontal bar per value of `bar`, split by `part`. Both keep the table's order."""

    rows: pd.DataFrame
    _: KW_ONLY
    bar: str
    value: str
    part: str | None = None
    tabs: str | None = None
    stacked: bool = True
    """If not, parts stand side by side."""


@dataclass(frozen=True)
class Boxes:
    """A box per row, from its columns `min`, `q1`, `median`, `q3` and `max`.

    `min` and `max` are the 5th and 95th percentiles, and the page says so under the section's text.
    """

    rows: pd.DataFrame
    _: KW_ONLY
    box: str
    label: str
    tabs: str | None = None


@dataclass(frozen=True)
class Heatmap:
    rows: pd.DataFrame
    _: KW_ONLY
    row: str
    column: str
    value: str
    min: float | None = None
    max: float | None = None


@dataclass(frozen=True)
class Pictures:
    files: Mapping[str, Path]
    """PNG files by caption."""


@dataclass(frozen=True)
class Cards:
    sentences: Mapping[str, Sequence[str]]
    """A few paragraphs under each heading."""


Plot = Lines | Bars | Boxes | Heatmap
Chart = Plot | Table | Pictures | Cards


@dataclass(frozen=True)
class Section:
    chapter: Chapter
    order: int
    """The lowest comes first in its chapter."""
    title: str
    how_to_read: str
    """A blank line starts a paragraph."""
    chart: Chart


def names(rows: pd.DataFrame) -> pd.Series:
    """Each row's `sample`, with its `method` if the table has several: for bars and tabs."""
    several = rows["method"].nunique() > 1
    return rows["sample"] + ", " + rows["method"] if several else rows["sample"]
