"""Signal and conservation tracks, with the exact values of their files."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, islice

import numpy as np
import pandas as pd

from loop_weaver.core.intervals import around, merge
from loop_weaver.core.tables import rows_by_chrom
from loop_weaver.core.track import Steps, Track
from loop_weaver.inputs.chromosomes import Chromosomes
from loop_weaver.inputs.signal_bigwig import bigwig, is_bigwig
from loop_weaver.inputs.source import Source
from loop_weaver.inputs.spool import Spool
from loop_weaver.inputs.streaming import Parts, bed_parts
from loop_weaver.inputs.text import MISSING, NUMBER, NUMERAL, TextTable

CONSERVATION_REACH = 50
"""Conservation is kept for this many bases to either side of a summit."""
_RECORD = np.dtype([("start", "i8"), ("end", "i8"), ("value", "f8")])
_BATCH = 1_000_000


def read_signal(sources: Sequence[Source], chromosomes: Chromosomes) -> Track:
    """The mean of the replicates. Its `total` is the area under it, negative parts counted too."""
    return _mean([(source, _parts(source, chromosomes)) for source in sources], chromosomes)


def read_conservation(source: Source, chromosomes: Chromosomes, summits: pd.DataFrame) -> Track:
    """The bigWig's values near each `chrom` and `summit`, and 0 elsewhere."""
    check_conservation(source, chromosomes)
    windows = merge(around(summits, "summit", CONSERVATION_REACH))
    return _mean([(source, _bigwig_parts(source, chromosomes, windows))], chromosomes)


def check_signal(source: Source, chromosomes: Chromosomes) -> None:
    """Raise what the first rows, the header and the end of the file show to be wrong."""
    if next(_parts(replace(source, events={}), chromosomes), None) is None:
        raise source.problem("it has no value on the chromosomes in use. Check the file.")


def check_conservation(source: Source, chromosomes: Chromosomes) -> None:
    if not is_bigwig(source):
        raise source.problem("conservation must be a bigWig, such as UCSC's phastCons.")
    check_signal(source, chromosomes)


def _mean(files: Sequence[tuple[Source, Parts]], chromosomes: Chromosomes) -> Track:
    spools, total = [], 0.0
    for source, parts in files:
        spool = Spool(_RECORD)
        for chrom, records in parts:
            known = np.isfinite(records["value"])
            source.count("without a finite value", int(np.count_nonzero(~known)))
            filled = known & (records["value"] != 0) & (records["start"] < records["end"])
            spool.add(chrom, records.compress(filled))
        if not spool.chroms:
            raise source.problem("it has no value but 0 where it is needed. Check the file.")
        total += sum(_area(source, spool, chrom) for chrom in sorted(spool.chroms))
        spools.append(spool)
    held = [chrom for chrom in chromosomes.sizes if any(chrom in s.chroms for s in spools)]
    return Track({chrom: partial(_steps, spools, chrom) for chrom in held}, total / len(files))


def _sorted(spool: Spool, chrom: str) -> np.ndarray:
    records = spool.get(chrom)
    if np.any(records["start"][1:] < records["start"][:-1]):
        return records.take(np.argsort(records["start"], kind="stable"))
    return records


def _area(source: Source, spool: Spool, chrom: str) -> float:
    """The area under one file's chromosome, whose intervals may not overlap."""
    records = _sorted(spool, chrom)
    starts, ends = records["start"], records["end"]
    if len(clashes := np.flatnonzero(starts[1:] < ends[:-1])):
        raise source.problem(
            f"two of its intervals overlap at {chrom}:{starts[clashes[0] + 1]}, which a signal's "
            "may not. Is its type peaks or reads, or were two files joined?"
        )
    return float(((ends - starts) * np.abs(records["value"])).sum())


def _steps(spools: Sequence[Spool], chrom: str) -> Steps:
    files = [_sorted(spool, chrom) for spool in spools]
    starts, ends, values = (
        np.concatenate([records[name] for records in files]) for name in ("start", "end", "value")
    )
    return Steps.piled(starts, ends, values / len(files))


def _parts(source: Source, chromosomes: Chromosomes) -> Parts:
    if not is_bigwig(source):
        return _bed_graph_parts(TextTable(source), chromosomes)
    sizes = chromosomes.sizes
    whole = pd.DataFrame({"chrom": list(sizes), "start": 0, "end": list(sizes.values())})
    return _bigwig_parts(source, chromosomes, whole)


def _bigwig_parts(source: Source, chromosomes: Chromosomes, windows: pd.DataFrame) -> Parts:
    """The records within sorted, disjoint windows, cut to them."""
    bounds = windows[["start", "end"]].clip(lower=0).to_numpy()
    with bigwig(source, chromosomes) as file:
        names = {chromosomes.resolve(name): name for name in file.chroms()}
        for chrom, rows in rows_by_chrom(windows).items():
            if chrom in names:
                found = map(partial(file.records, names[chrom]), *bounds[rows].T.tolist())
                records = chain.from_iterable(found)
                while len(part := np.fromiter(islice(records, _BATCH), _RECORD)):
                    source.count("read", len(part))
                    yield chrom, part


def _bed_graph_parts(table: TextTable, chromosomes: Chromosomes) -> Parts:
    value = table.rows[0][-1]
    if table.width != 4 or not (value in MISSING or re.fullmatch(NUMERAL, value)):
        raise table.source.problem(
            "this does not look like signal, which is a bigWig or a bedGraph of chromosome, "
            "start, end and value. Check its type.",
            table.line(0),
        )
    return bed_parts(table, {"value": (3, NUMBER)}, _records, chromosomes)


def _records(rows: pd.DataFrame) -> np.ndarray:
    return np.rec.fromarrays([rows["start"], rows["end"], rows["value"]], _RECORD)
