"""Writing outputs so that they appear whole or not at all."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO

import pandas as pd
import pyarrow as pa
from pyarrow import csv


@contextmanager
def whole(path: Path) -> Iterator[Path]:
    """Yield a place to write a file or a new folder, and move it to `path` on success."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=path.parent, prefix=".partial-") as scratch:
        draft = Path(scratch) / path.name
        yield draft
        draft.replace(path)


def write_tsv(table: pd.DataFrame, path: Path, header: bool = True) -> None:
    """Write a table with six significant digits; missing values are empty."""
    with whole(path) as draft:
        table.to_csv(draft, sep="\t", index=False, header=header, float_format="%.6g")


def write_rows(rows: pa.Table, file: BinaryIO | pa.NativeFile) -> None:
    """Add many rows to an open file: tab-separated, unquoted, and with every digit."""
    plain = csv.WriteOptions(include_header=False, delimiter="\t", quoting_style="none")
    csv.write_csv(rows, file, plain)


def write_long(table: pd.DataFrame, path: Path, header: bool = True) -> None:
    """A table with a row per loop or site, on which `write_tsv` is slow."""
    with whole(path) as draft, draft.open("wb") as file:
        if header:
            file.write("\t".join(table.columns).encode() + b"\n")
        write_rows(pa.Table.from_pandas(table.round(6), preserve_index=False), file)


def write_json(content: Any, path: Path) -> None:
    with whole(path) as draft:
        draft.write_text(json.dumps(content, indent=1) + "\n")
