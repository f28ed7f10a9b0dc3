import numpy as np
import pandas as pd
import pytest
from biology import made
from hypothesis import given
from hypothesis import strategies as st

from loop_weaver.calls.annotate import annotate
from loop_weaver.core.settings import DEFAULTS


def annotated(calls, strands=(1, -1), **sample):
    calls = calls.assign(strand1=strands[0], strand2=strands[1])
    return annotate(calls, made.sample(**sample), DEFAULTS).astype(object).fillna(".")


def test_every_orientation():
    strands = [1, 1, -1, -1, 0, 1, 0], [-1, 1, -1, 1, -1, 0, 0]
    found = annotated(made.loops(*[(100, 200)] * 7), strands)["orientation"].tolist()
    assert found == ["convergent", "tandem", "tandem", "divergent", *["one motif"] * 2, "no motif"]


def test_support_is_missing_where_nothing_was_measured():
    evidence = made.loops((100, 200), (100, 200), (100, 300), passed=[False, True, False])
    calls = made.loops(
        (101, 199), (100, 300), (100, 204), (100, 200), chrom=["chr1"] * 3 + ["chr2"]
    )
    found = annotated(calls, loops=evidence)["support"].tolist()
    assert found == ["significant", "with evidence", "unsupported", "."]
    assert set(annotated(calls, loops=evidence.assign(assay="POLR2A"))["support"]) == {"."}


def test_a_domain_must_hold_both_anchors():
    domains = pd.DataFrame({"chrom": "chr1", "start": [50_000, 250_000], "end": [250_000, 400_000]})
    found = annotated(made.loops((100, 200), (100, 300), (10, 100)), domains=domains)
    assert found["domain"].tolist() == ["chr1:50000-250000", ".", "."]


@pytest.mark.parametrize(
    ("known", "kinds"),
    [
        ("genes H3K27ac", ["promoter", "enhancer", "other"]),
        ("H3K4me3 H3K27ac", ["promoter", "enhancer", "other"]),
        ("genes", ["promoter", "distal", "distal"]),
        ("H3K27ac", ["active", "active", "other"]),
        ("", [".", ".", "."]),
    ],
)
def test_anchor_kinds_claim_only_what_is_known(known, kinds):
    marks = {"H3K27ac": made.peaks(100, 200), "H3K4me3": made.peaks(100)}
    given = {"genes": made.genes({"A": 102})} if "genes" in known else {}
    peaks = {name: rows for name, rows in marks.items() if name in known}
    calls = made.loops((100, 900), (200, 900), (300, 900))
    assert annotated(calls, peaks=peaks, **given)["anchor1"].tolist() == kinds


@given(
    st.lists(st.tuples(st.integers(1, 40), st.integers(1, 20)), min_size=1, max_size=8),
    st.lists(st.integers(1, 60), min_size=1, max_size=12, unique=True),
)
def test_genes_match_brute_force(spans, starts):
    pairs = [(left, left + length) for left, length in spans]
    found = annotated(made.loops(*pairs), genes=made.genes({f"G{at}": at for at in starts}))

    def listed(rule):
        return [",".join(f"G{at}" for at in np.sort(starts) if rule(at, *p)) or "." for p in pairs]

    assert found["genes_inside"].tolist() == listed(lambda at, a, b: a <= at - 2 and at + 2 <= b)
    assert found["genes1"].tolist() == listed(lambda at, a, b: abs(at - a) <= 2)
    assert found["genes2"].tolist() == listed(lambda at, a, b: abs(at - b) <= 2)


def test_no_calls():
    found = annotated(made.loops((1, 20))[:0], genes=made.genes({"A": 5}))
    assert found.empty and "genes_inside" in found
