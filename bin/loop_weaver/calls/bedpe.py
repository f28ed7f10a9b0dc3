"""Writing scored pairs and calls as BEDPE."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from isal import igzip

from loop_weaver.calls.prediction import Prediction
from loop_weaver.core.files import whole, write_rows
from loop_weaver.core.progress import progress

LEADING = [
    *("chrom1", "start1", "end1", "chrom2", "start2", "end2"),
    *("name", "probability", "strand1", "strand2", "model"),
]
ROWS_AT_ONCE = 100_000
_STRANDS = pa.array(["-", ".", "+"])


def pair_names(rows: np.ndarray) -> pa.Array:
    """A pair has the same name in every file of its prediction."""
    return pc.binary_join_element_wise("pair", pa.array(rows + 1).cast(pa.string()), "")


def _leading(scores: pd.DataFrame, names: pa.Array) -> dict[str, pa.Array]:
    columns = {name: pa.array(scores[name]) for name in LEADING if name in scores}
    strands = {name: _STRANDS.take(scores[name].to_numpy() + 1) for name in ("strand1", "strand2")}
    chrom = pa.array(scores["chrom"])
    columns |= strands | {"chrom1": chrom, "chrom2": chrom, "name": names}
    return {name: columns[name] for name in LEADING}


def _lines(scores: pd.DataFrame, names: pa.Array) -> bytes:
    text = pa.BufferOutputStream()
    write_rows(pa.table(_leading(scores, names)), text)
    return igzip.compress(text.getvalue(), compresslevel=1, mtime=0)


def write_scores(prediction: Prediction, path: Path, threads: int) -> None:
    """Every scored pair, and then the user's own; blocks are compressed side by side."""
    count = len(prediction.pairs)

    def block(first: int) -> bytes:
        rows = np.arange(first, min(first + ROWS_AT_ONCE, count))
        return _lines(prediction.scores(rows), pair_names(rows))

    firsts = range(0, count, ROWS_AT_ONCE)
    own = prediction.user_pairs.dropna(subset="probability")
    with whole(path) as draft, draft.open("wb") as file, ThreadPoolExecutor(threads) as pool:
        file.write(igzip.compress(("#" + "\t".join(LEADING) + "\n").encode(), mtime=0))
        file.writelines(progress(pool.map(block, firsts), "Writing", len(firsts)))
        file.write(_lines(own, pa.array(own["name"].str.replace('"', "'"))))


def write_bedpe(scores: pd.DataFrame, names: pa.Array, path: Path) -> None:
    """The leading columns, then the table's further ones. A missing value is `.`."""
    leading = pa.table(_leading(scores, names)).to_pandas()
    further = scores.drop(columns=[*LEADING, "chrom", "pair"], errors="ignore")
    table = pd.concat([leading, further.reset_index(drop=True)], axis=1)
    with whole(path) as draft:
        table.rename(columns={"chrom1": "#chrom1"}).to_csv(draft, sep="\t", index=False, na_rep=".")
