"""Super-enhancers, and the specific loops that lie over them."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from loop_weaver.report.results import Results
from loop_weaver.report.section import Chapter, Lines, Section, Table
from loop_weaver.report.sections._biology import columns, compared

POINTS = 60
KINDS = ("specific", "shared")
CURVE = """
H3K27ac peaks within 12.5 kb of each other are joined, and ranked by their summed signal.
Super-enhancers are those past the bend, where the curve's slope passes 1. The legend counts them,
and biology/samples/SAMPLE/super_enhancers.bed lists them.
"""
LOOPS = """
The first sample's super-enhancers are specific to it or shared with the second. Of the specific
loops of either sample that overlap them, the table gives the share that is the first sample's
own. A higher share at specific super-enhancers means that loops and enhancers change together.
"""


def sections(results: Results) -> Iterator[Section]:
    enhancers = results.table("biology/samples/*/enhancers.tsv")
    curves = pd.concat(_curve(str(name), rows) for name, rows in enhancers.groupby("sample"))
    lines = Lines(curves, x="share_of_enhancers", y="signal_over_the_highest", series="sample")
    yield Section(Chapter.BIOLOGY, 40, "Super-enhancers", CURVE, lines)
    if results.has("biology/between/super_enhancers.tsv"):
        table = columns(
            compared(results, "super_enhancers"),
            **{f"{kind} super-enhancers": (kind, "super-enhancers") for kind in KINDS},
            own_loops_at_specific=("specific", "share of own loops"),
            own_loops_at_shared=("shared", "share of own loops"),
            p_value=("specific against shared", "p"),
        )
        formats = dict.fromkeys(["own_loops_at_specific", "own_loops_at_shared"], "{:.0%}")
        chart = Table(table, formats)
        yield Section(Chapter.BIOLOGY, 41, "Super-enhancers and specific loops", LOOPS, chart)


def _curve(sample: str, rows: pd.DataFrame) -> pd.DataFrame:
    """Few points, most of them where the curve is steep."""
    signal = np.sort(rows["signal"].to_numpy())
    at = np.unique(len(signal) - np.geomspace(1, len(signal), POINTS).round().astype(int))
    points = {
        "share_of_enhancers": (at + 1) / len(signal),
        "signal_over_the_highest": signal[at] / (signal[-1] or 1),
    }
    return pd.DataFrame(points).assign(sample=f"{sample} ({rows['super'].sum():,})")
