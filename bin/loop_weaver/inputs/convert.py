"""Writing one input file as a plain table."""

import sys
from collections.abc import Callable
from pathlib import Path

import pandas as pd
import pyarrow as pa

from loop_weaver.core.errors import InputError
from loop_weaver.core.files import whole, write_rows
from loop_weaver.inputs.source import Source


def convert(source: Source, read: Callable[[Source], pd.DataFrame], output: Path) -> None:
    """Numbers keep every digit, and missing values are empty. A name in `.gz` is compressed."""
    source.require_file()
    if output.is_dir() or (output.exists() and output.samefile(source.path)):
        raise InputError("this is the input or a folder. Name another file to write.", output)
    rows = read(source)
    if any(rows[name].str.contains(r'["\t]').any() for name in rows if name.startswith("chrom")):
        raise source.problem("a chromosome's name holds a quotation mark or a tab. Remove it.")
    with whole(output) as draft, pa.output_stream(draft) as file:
        file.write(("\t".join(rows.columns) + "\n").encode())
        write_rows(pa.Table.from_pandas(rows, preserve_index=False), file)
    print(f"Wrote {len(rows):,} {source.type}, read as {source.format}.", file=sys.stderr)
