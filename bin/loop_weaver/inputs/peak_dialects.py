"""Every layout of peak files. To add one, add an entry. Headers are tried from the top.

`score` is a measure of strength that stands in where a file has no `signal`.
"""

import numpy as np
import pandas as pd

from loop_weaver.inputs.dialects import Column, Dialect, two_anchors

INTERVAL: dict[str, Column] = {"chrom": 1, "start": 2, "end": 3}
_STATISTICS = ("signal", "neglog10_p", "neglog10_q")
_ENCODE = INTERVAL | {"score": 5, "signal": 7, "neglog10_p": 8, "neglog10_q": 9}
_MACS = INTERVAL | {
    "signal": "fold_enrichment", "neglog10_p": "-log10(pvalue)", "neglog10_q": "-log10(qvalue)",
}  # fmt: skip
_SICER = {"end": 1}  # its ends are inclusive


def _encode(rows: pd.DataFrame) -> pd.DataFrame:
    """In ENCODE's formats -1 is a missing value, and the summit counts from the start."""
    given = {name: rows[name].to_numpy() for name in (*_STATISTICS, "summit") if name in rows}
    known = {name: np.where(values == -1, np.nan, values) for name, values in given.items()}
    if "summit" in known:
        known["summit"] += rows["start"].to_numpy()
    return rows.assign(**known)


def _logarithms(rows: pd.DataFrame) -> pd.DataFrame:
    """A p-value that was printed as 0 becomes the smallest that a float can hold."""
    tiny = np.finfo(float).smallest_subnormal
    linear = [name for name in "pq" if name in rows]
    return rows.assign(**{f"neglog10_{x}": 0 - np.log10(rows[x].clip(tiny)) for x in linear})


def _no_loop(cells: list[str]) -> bool:
    return not two_anchors(cells)


def _one_base(cells: list[str]) -> bool:
    return cells[1].isdecimal() and cells[2] == str(int(cells[1]) + 1)


PEAK_DIALECTS = (
    Dialect("bed3", INTERVAL, shape="tii", evident=True),
    Dialect("bed", INTERVAL, shape="tiit", evident=True, test=_no_loop),
    Dialect("bed", INTERVAL | {"score": 5}, shape="tiitn", evident=True),
    Dialect("bed", INTERVAL | {"score": 5}, shape="tiitns", evident=True, test=_no_loop),
    Dialect(
        "narrowpeak", _ENCODE | {"summit": 10}, shape="tiitnsnnni", evident=True, finish=_encode
    ),
    Dialect("narrowpeak", _ENCODE | {"summit": 10}, shape="tiitnsnnnin+", finish=_encode),
    Dialect("broadpeak", _ENCODE, shape="tiitnsnnn", evident=True, finish=_encode),
    Dialect(
        "gappedpeak",
        _ENCODE | {"signal": 13, "neglog10_p": 14, "neglog10_q": 15},
        shape="tiitnsiitittnnn",
        evident=True,
        finish=_encode,
    ),
    Dialect(
        "macs_xls",
        _MACS | {"summit": "abs_summit"},
        header="abs_summit,fold_enrichment",
        shifts={"start": -1, "summit": -1},
    ),
    Dialect("macs_xls_broad", _MACS, header="pileup,fold_enrichment", shifts={"start": -1}),
    Dialect(
        "macs_summits", INTERVAL | {"summit": 2, "neglog10_q": 5}, shape="tiitn", test=_one_base
    ),
    Dialect(
        "sicer_summary",
        INTERVAL | {"p": 6, "signal": 7, "q": 8},
        shape="tiinnnnn",
        shifts=_SICER,
        finish=_logarithms,
    ),
    Dialect("sicer_island", INTERVAL | {"score": 4}, shape="tiii", shifts=_SICER),
    Dialect("sicer_scoreisland", INTERVAL | {"score": 4}, shape="tiin", shifts=_SICER),
    Dialect(
        "seacr",
        INTERVAL | {"score": 5, "region": 6},
        shape="tiinnr",
        evident=True,
        patterns={"region": r":(?P<low>\d+)-(?P<high>\d+)$"},
        finish=lambda rows: rows.assign(summit=(rows["low"] + rows["high"]) // 2),
    ),
    Dialect(
        "homer",
        {"chrom": "chr", "start": "start", "end": "end"},
        header="peakid,chr,start,end",
        optional={
            "score": "normalized tag count",
            "signal": ("fold change vs control", "fold change vs local"),
            "p": ("p-value vs control", "p-value vs local"),
        },
        shifts={"start": -1},
        finish=_logarithms,
    ),
    Dialect("bed", INTERVAL | {"score": 5}, shape="tiitns+", test=_no_loop),
    Dialect("bed", INTERVAL, shape="tii+", test=_no_loop),
    Dialect(
        "table",
        INTERVAL | {name: name for name in ("summit", *_STATISTICS)},
        header="chrom,summit,signal,neglog10_p,neglog10_q",
    ),
)
