"""What the sections on the papers' protocols share."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from loop_weaver.report.section import Lines, Table

SAMPLED = """

Each loop is set against five other pairs, as in the paper. The genome has many more, so precision
here is far above that of the calls. Methods have different candidate pairs: compare them in the
Accuracy chapter."""
TITLES = {"auroc": "AUROC", "aupr": "AUPR", "recall": "recall (sensitivity)"}
_AXES = {"PR": ("recall", "precision"), "ROC": ("false positive rate", "recall")}


def measures(rows: pd.DataFrame) -> Table:
    """A table whose shares and areas have three decimals."""
    rows = rows.rename(columns=TITLES)
    return Table(rows, dict.fromkeys(rows.select_dtypes("float").columns, "{:.3f}"))


def intervals(rows: pd.DataFrame, values: Sequence[str]) -> dict[str, pd.Series]:
    """Each value as text, with its confidence interval."""

    def text(value: str) -> pd.Series:
        half = np.maximum(rows[f"{value}_high"] - rows[value], rows[value] - rows[f"{value}_low"])
        shown = [f"{mean:.3f}±{way:.3f}" for mean, way in zip(rows[value], half, strict=True)]
        return pd.Series(shown, rows.index).where(half.notna())

    return {value: text(value) for value in values}


def curve_charts(
    lines: pd.DataFrame, marks: pd.DataFrame, dashed: Sequence[str] = ()
) -> Iterator[tuple[str, Lines]]:
    """The PR and the ROC chart, of `lines` and of the baselines' `marks`, by `tab` and `series`."""
    marks = marks.assign(**{"false positive rate": 1 - marks["specificity"]})
    for curve, (x, y) in _AXES.items():
        own = lines[lines["curve"] == curve].rename(columns={"x": x, "y": y})
        rows = pd.concat([part[["tab", "series", x, y]] for part in (own, marks)])
        yield (
            curve,
            Lines(rows, x=x, y=y, series="series", tabs="tab", dashed=dashed, ymin=0, ymax=1),
        )
