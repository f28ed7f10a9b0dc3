"""Super-enhancers, and the specific loops that lie over them."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from loop_weaver.report.results import Results
from loop_weaver.report.section import Chapter, Lines, Section
from loop_weaver.report.sections._biology import compared, contrast

POINTS = 60
X, Y = "enhancers from weakest to strongest", "signal, relative to the strongest"
KINDS = ("shared", "specific")
CURVE = """
H3K27ac peaks within 12.5 kb of each other are joined, and ranked by their summed signal.
Super-enhancers are those past the bend, where the curve's slope passes 1. The legend counts them,
and biology/samples/SAMPLE/super_enhancers.bed lists them.
"""
LOOPS = """
Do loops and super-enhancers change together? Each super-enhancer of A is specific to it or shared
with B. Of the loops over it that only A or only B has, the bars give the share that is A's. The
answer is yes if that share is higher over the specific super-enhancers.
"""


def sections(results: Results) -> Iterator[Section]:
    enhancers = results.table("biology/samples/*/enhancers.tsv")
    curves = pd.concat(_curve(str(name), rows) for name, rows in enhancers.groupby("sample"))
    lines = Lines(curves, x=X, y=Y, series="sample")
    yield Section(Chapter.BIOLOGY, 40, "Super-enhancers", CURVE, lines)

    chart = contrast(
        compared(results, "super_enhancers"),
        "A's share of the specific loops",
        {f"over {kind} super-enhancers": (kind, "share of own loops") for kind in KINDS},
        ("specific against shared", "p"),
    )
    yield Section(Chapter.BIOLOGY, 41, "Super-enhancers and specific loops", LOOPS, chart)


def _curve(sample: str, rows: pd.DataFrame) -> pd.DataFrame:
    """Few points, most of them where the curve is steep."""
    signal = np.sort(rows["signal"].to_numpy())
    at = np.unique(len(signal) - np.geomspace(1, len(signal), POINTS).round().astype(int))
    points = {
        X: (at + 1) / len(signal),
        Y: signal[at] / (signal[-1] or 1),
    }
    return pd.DataFrame(points).assign(sample=f"{sample} ({rows['super'].sum():,})")
