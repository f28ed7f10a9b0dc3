"""A table in a text file. Arrow parses it; Python looks only at blocks that Arrow refuses."""

import csv
import io
import re
from collections.abc import Iterator, Mapping
from itertools import chain, islice, takewhile

import numpy as np
import pandas as pd
import pyarrow as pa
from pyarrow import csv as arrow_csv

from loop_weaver.inputs.lines import blocks, filled_lines, without_comments
from loop_weaver.inputs.source import Source

NUMBER, TEXT, CATEGORY = pa.float64(), pa.string(), pa.dictionary(pa.int32(), pa.string())
MISSING = ["", ".", "NA", "N/A", "#N/A", "n/a", "na", "nan", "NaN", "None", "null"]
NUMERAL = r"[-+]?(?:(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?|[iI]nf(?:inity)?)"
_SAMPLED_ROWS = 100

Columns = Mapping[str, tuple[int, pa.DataType]]
"""For each column wanted, its position from 0 and its type."""


class TextTable:
    """Opens a file and looks at its top. With `ragged`, rows may lack their last cells."""

    def __init__(self, source: Source, ragged: bool = False) -> None:
        self.source, self._ragged = source, ragged
        self._blocks = blocks(source)
        self._first = next(self._blocks, b"")
        top = list(islice(filled_lines(self._first), _SAMPLED_ROWS))
        if not top:
            raise source.problem("this file is empty. Check the step that made it.")
        self._delimiter = _delimiter([line for _, line in top[:9]])
        self._quoted = any(re.search(f'(^|{self._delimiter})"', line) for _, line in top[:9])
        rows = [[cell[:1000] for cell in self._cells(line)] for _, line in top]
        titles = _count_titles(rows)
        top, rows = top[titles:], rows[titles:]
        named = _are_names(rows[0])
        if named and len(top) == 1:
            raise source.problem("this file has no rows of data. Check the step that made it.")
        self._skipped = top[named][0] - 1
        self.rows = rows[named:]
        """The first rows, without empty last cells, and with long cells cut short."""
        names = rows[0] if named else self._commented_header()
        self.width = max(len(names), *map(len, self.rows if ragged else self.rows[:1]))
        row_names = source.type == "expression" and len(names) == self.width - 1 > 0
        self.header = [""] * row_names + [name.lower() for name in names]
        """The names in lower case, if any. R leaves out that of the genes, which is then empty."""

    def read(self, columns: Columns, max_rows: int | None = None) -> pd.DataFrame:
        """The chosen columns, indexed by row number. Missing numbers are NaN."""
        return _frame(pa.concat_tables(self._parts(columns, max_rows)))

    def chunks(self, columns: Columns) -> Iterator[pd.DataFrame]:
        """What `read` gives, a block at a time."""
        before = 0
        for part in self._parts(columns):
            rows = _frame(part)
            yield rows.set_axis(rows.index + before)
            before += len(rows)

    def _parts(self, columns: Columns, max_rows: int | None = None) -> Iterator[pa.Table]:
        """The chosen columns, a block at a time. A table can be read only once."""
        rows = 0
        for block in self._data(chain([self._first], self._blocks)):
            try:
                part = self._parse(block, columns)
            except pa.ArrowInvalid:
                part = self._parse(self._mended(block, columns, rows), columns)
            rows += len(part)
            if max_rows and rows > max_rows:
                raise self.source.problem(
                    f"a file of {self.source.type} may have {max_rows:,} rows at most. "
                    "Check its type, or keep the stronger rows."
                )
            yield part

    def require(self, holds: pd.Series, message: str) -> None:
        """Refuse the file at the first row for which `holds` is false."""
        if not holds.all():
            raise self.source.problem(message, self.line(holds.index[np.argmin(holds)]))

    def line(self, row: int) -> int:
        """The line on which a row stands. Reads the file again."""
        before = 0
        for block in self._data(blocks(self.source)):
            for number, _ in filled_lines(block):
                if not row:
                    return before + number
                row -= 1
            before += block.count(b"\n")
        return before

    def _cells(self, line: str) -> list[str]:
        if self._quoted:
            cells = next(csv.reader([line], delimiter=self._delimiter, skipinitialspace=True))
        else:
            cells = line.split(None if self._delimiter == " " else self._delimiter)
        cells = [cell.strip() for cell in cells]
        while cells and not cells[-1]:
            cells.pop()
        return cells

    def _commented_header(self) -> list[str]:
        """The last `#` line above the rows that has a name for every column."""
        above = self._first.split(b"\n", self._skipped)[: self._skipped]
        for line in reversed(above):
            names = self._cells(line.decode(errors="replace").lstrip("# "))
            fits = line[:1] == b"#" and len(names) >= max(len(self.rows[0]), 2)
            fits &= self._delimiter == "\t" or len(names) == len(self.rows[0])
            if fits and _are_names(names):
                return names
        return []

    def _data(self, raw: Iterator[bytes]) -> Iterator[bytes]:
        """The blocks with everything but the rows blanked."""
        skipped = self._skipped
        for block in raw:
            if skipped:
                block, skipped = b"\n" * skipped + block.split(b"\n", skipped)[-1], 0
            yield without_comments(block)

    def _parse(self, block: bytes, columns: Columns) -> pa.Table:
        types = {str(position): kind for position, kind in columns.values()}
        names = [str(position) for position in range(self.width)]
        table = arrow_csv.read_csv(
            pa.BufferReader(block),
            arrow_csv.ReadOptions(column_names=names, use_threads=False, block_size=len(block)),
            arrow_csv.ParseOptions(delimiter=self._delimiter, quote_char=self._quoted and '"'),
            arrow_csv.ConvertOptions(
                column_types=types, include_columns=list(types), null_values=MISSING
            ),
        )
        return pa.table({name: table[str(position)] for name, (position, _) in columns.items()})

    def _mended(self, block: bytes, columns: Columns, rows_before: int) -> bytes:
        """The block without stray spaces and tabs. Any other fault is the user's to mend."""
        numeric = [position for position, kind in columns.values() if kind == NUMBER]
        mended = io.StringIO("\n")
        quote = '"' if self._quoted else None
        writer = csv.writer(mended, delimiter=self._delimiter, quotechar=quote)
        for row, (_, line) in enumerate(filled_lines(block), rows_before):
            cells = self._cells(line)
            ends_empty = line.count(self._delimiter) >= self.width - 1 and self._delimiter != " "
            if self._ragged or ends_empty:
                cells += [""] * (self.width - len(cells))
            if fault := _fault(cells, self.width, numeric):
                raise self.source.problem(fault, self.line(row))
            writer.writerow(cells)
        return mended.getvalue().encode()


def _frame(table: pa.Table) -> pd.DataFrame:
    return table.to_pandas(use_threads=False, split_blocks=True)


def _are_names(cells: list[str]) -> bool:
    """Whether a line is a header. One with a mistyped number is still a row."""
    return not any(re.fullmatch(rf"{NUMERAL}|\d[\d.,' ]*\w?", cell) for cell in cells)


def _count_titles(rows: list[list[str]]) -> int:
    """How many rows stand above the header, which is the fullest of those before any number."""
    filled = [sum(cell not in MISSING for cell in cells) for cells in takewhile(_are_names, rows)]
    return int(np.argmax(filled or [0]))


def _delimiter(lines: list[str]) -> str:
    """What parts the cells of most lines. Between spaces, commas belong to colours and lists."""

    def splits(line: str, mark: str) -> bool:
        return mark in line and (mark == "\t" or line.count(mark) >= len(line.split()) - 1)

    marks = (mark for mark in "\t;," if 2 * sum(splits(x, mark) for x in lines) >= len(lines))
    return next(marks, " ")


def _fault(cells: list[str], width: int, numeric: list[int]) -> str | None:
    if len(cells) != width:
        return (
            f"this row has {len(cells)} columns where the file has {width}. "
            "Is the file cut short, or were two files joined?"
        )
    for position in numeric:
        cell = cells[position]
        if cell not in MISSING and not re.fullmatch(NUMERAL, cell, re.ASCII):
            advice = " Use a decimal point and no thousands mark." if "," in cell else ""
            return f"column {position + 1} should be a number, but is {cell[:40]!r}.{advice}"
    return None
