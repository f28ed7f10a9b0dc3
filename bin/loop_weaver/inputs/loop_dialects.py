"""Every layout of loop files. To add one, add an entry. Headers are tried from the top."""

import pandas as pd

from loop_weaver.inputs.dialects import Column, Dialect

ANCHORS: dict[str, Column] = {
    "chrom1": 1, "start1": 2, "end1": 3, "chrom2": 4, "start2": 5, "end2": 6,
}  # fmt: skip
BEDPE = "tiitii"


def _region(side: int, dash: str = "-") -> str:
    return rf"(?P<chrom{side}>[^:]+):(?P<start{side}>-?\d+){dash}(?P<end{side}>\d+)"


def _counts_if_whole(rows: pd.DataFrame) -> pd.DataFrame:
    """Browser tracks carry one value, which only some writers make a count."""
    whole = (rows["count"] % 1 == 0).all() and rows["count"].any()
    return rows if whole else rows.drop(columns="count")


def _with_chr(rows: pd.DataFrame) -> pd.DataFrame:
    """Juicer took the prefix off."""
    sides = ("chrom1", "chrom2")
    return rows.assign(**{x: "chr" + rows[x].str.removeprefix("chr") for x in sides})


def _bedpe(name: str, shape: str = "", header: str = "", **columns: Column) -> Dialect:
    """A dialect that starts with the six BEDPE columns, and goes on as `shape`."""
    return Dialect(name, {**ANCHORS, **columns}, header, BEDPE + shape if shape else "")


_P, _Q = ("p-value_bias", "p-value"), ("q-value_bias", "q-value")
_DOTS = r"\.\."

LOOP_DIALECTS = (
    Dialect("bedpe6", ANCHORS, shape=BEDPE, evident=True),
    _bedpe("bedpe", "t+"),
    _bedpe("chiapet2_intra", "ttiii", count=11),
    _bedpe("chiapet2_micc", "ttiiinn", "cab,fdr", count=("cab", 11), fdr=("fdr", 13)),
    _bedpe("chiapet_tool_v3", "iiiiinnnn", count=7, pvalue=12, fdr=13),
    _bedpe("chiapipe", "i", count=7),
    _bedpe("chiapipe_peak_annot", "ii", count=7),
    _bedpe("mango", "in", count=7, fdr=8),
    _bedpe("hichipper", "wi", count=8),
    _bedpe("peakachu", "nn"),
    _bedpe("mango_verbose", "", "pets,p_binom,p,q", count="pets", pvalue="p", fdr="q"),
    _bedpe("lollipop_input", "inss", "iab,fdr", count=("iab", 7), fdr=("fdr", 8)),
    Dialect(
        "hiccups_2014",
        ANCHORS | {"count": "o", "fdr": "fdr_donut"},
        "o,fdr_donut",
        finish=_with_chr,
    ),
    _bedpe("hiccups_bedpe", "", "strand1,observed,fdrdonut", count="observed", fdr="fdrdonut"),
    _bedpe("hiccups_20col", "", "observed,fdrdonut", count="observed", fdr="fdrdonut"),
    _bedpe("fithichip_merged", "", "cc,sumcc", count="cc", pvalue=_P, fdr=_Q),
    _bedpe("fithichip", "", "cc,ispeak1,dist", count="cc", pvalue=_P, fdr=_Q),
    _bedpe("fithichip_25col", "", "cc,ispeak1", count="cc", pvalue=_P, fdr=_Q),
    _bedpe("maps", "", "count,expected,fdr,clusterlabel", count="count", fdr="fdr"),
    _bedpe("mustache", "", "bin1_chr,fdr", fdr="fdr"),
    _bedpe("cooltools_dots", "", "count,la_exp.donut.qval", count="count", fdr="la_exp.donut.qval"),
    Dialect(
        "cloops",
        {
            "region": "iva",
            "region2": "ivb",
            "count": "rab",
            "pvalue": "poisson_p-value",
            "fdr": "fdr",
            "significant": "significant",
        },
        header="iva,ivb,rab",
        patterns={"region": f"^{_region(1)}$", "region2": f"^{_region(2)}$"},
        finish=lambda rows: rows[rows["significant"] == 1],
    ),
    Dialect(
        "encode_bed12",
        {"region": 4},
        shape="tiirnsiititt",
        evident=True,
        patterns={"region": rf"^{_region(1, _DOTS)}-{_region(2, _DOTS)},(?P<count>\d+)$"},
    ),
    Dialect(
        "ucsc_interact",
        {"count": 6, "chrom1": 9, "start1": 10, "end1": 11, "chrom2": 14, "start2": 15, "end2": 16},
        shape="tiitnntttiitstiits",
        evident=True,
        finish=_counts_if_whole,
    ),
    Dialect(
        "washu_longrange",
        {"chrom1": 1, "start1": 2, "end1": 3, "region": 4},
        shape="tiir+",
        evident=True,
        test=lambda cells: ".." not in cells[3],
        patterns={"region": rf"^{_region(2)},(?P<count>-?\d+\.?\d*(?:[eE][-+]?\d+)?)$"},
        finish=_counts_if_whole,
    ),
    Dialect(
        "table",
        ANCHORS | {name: name for name in ("count", "pvalue", "fdr")},
        header="chrom1,count,pvalue,fdr",
    ),
)
