"""Small tables, written by position in kb on chr1."""

import numpy as np
import pandas as pd

from loop_weaver.core import tables
from loop_weaver.core.sample import Sample


def peaks(*at, signal=None, half=100):
    summit = np.array(at, np.int64) * 1000
    columns = {"chrom": "chr1", "start": summit - half, "end": summit + half, "summit": summit}
    return pd.DataFrame(columns | {"signal": signal or np.arange(len(at)) + 1}).astype(tables.PEAKS)


def motifs(strands):
    at = np.array(list(strands)) * 1000
    columns = {"chrom": "chr1", "start": at - 10, "end": at + 9, "score": 10}
    return pd.DataFrame(columns | {"strand": list(strands.values())}).astype(tables.MOTIFS)


def loops(*pairs, count=5, passed=True, chrom="chr1"):
    left, right = np.array(pairs).T * 1000
    spans = {"start1": left - 500, "end1": left + 500, "start2": right - 500, "end2": right + 500}
    rest = {"assay": "CTCF", "count": count, "fdr": np.nan, "passed": passed}
    return pd.DataFrame({"chrom": chrom} | spans | rest).astype(tables.LOOPS)


def genes(starts, **columns):
    tss = np.array(list(starts.values())) * 1000
    place = {"chrom": "chr1", "start": tss, "end": tss + 1, "tss": tss, "strand": 1}
    names = {"gene_id": list(starts), "name": list(starts), "expression": np.nan}
    return pd.DataFrame(place | names).astype(tables.GENES).assign(**columns)


def sample(name="one", ctcf=(100,), **given):
    assays = {"CTCF": peaks(*ctcf)} | given.pop("peaks", {})
    return Sample(name, {"chr1": 10**8, "chr2": 10**8}, assays, **given)
