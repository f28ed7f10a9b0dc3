"""How a tool's way of writing a table is declared, recognised and read."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from loop_weaver.inputs.source import Source
from loop_weaver.inputs.text import CATEGORY, MISSING, NUMBER, NUMERAL, TEXT, TextTable

Column = int | str | tuple[int | str, ...]
"""A position from 1 or a header name. Of several, the first name that the header has counts,
and the position only when the file has no header."""

_ABSENT = "|".join(map(re.escape, MISSING))
_CELLS = {
    "t": ".*",  # any text
    "w": f"(?!{NUMERAL}$).*",  # text that is not a number
    "n": rf"{NUMERAL}|{_ABSENT}|-?\d+,\d+",  # a number; reading refuses a decimal comma by name
    "i": r"[-+]?\d[\d,]*(\.0*)?|\d(\.\d+)?[eE]\+?\d+",  # a whole number
    "s": r"[-+.*]?",  # a strand
    "r": r".+:-?\d+(-|\.\.)\d+.*",  # a region, as in chr1:100-200
}
_EXPECTED = {
    "sizes": "It needs a name and a length on each line.",
    "motifs": "It needs BED6 or a table from FIMO.",
    "expression": "A plain table needs a column of genes and one named TPM, FPKM or RPKM.",
    "predictions": "If it is BEDPE, give it a header and name the one to rank by 'score'.",
}
_CATEGORIES = ("chrom", "chrom1", "chrom2", "strand", "feature")
_TEXTS = ("name", "gene_id", "transcript_id", "region", "region2", "action")


@dataclass(frozen=True)
class Dialect:
    name: str
    """What users write as `format`."""
    columns: Mapping[str, Column]
    header: str = ""
    """Header names, in lower case and parted by commas, that together identify it."""
    shape: str = ""
    """For files without a header, a letter of `_CELLS` per column. `+` allows further columns."""
    evident: bool = False
    """Whether a file that has this shape and no other dialect's needs no `format`."""
    optional: Mapping[str, Column] = field(default_factory=dict)
    patterns: Mapping[str, str] = field(default_factory=dict)
    """For a text column, a regular expression whose named groups become columns."""
    shifts: Mapping[str, int] = field(default_factory=dict)
    """What to add to a column to make it 0-based and half-open."""
    finish: Callable[[pd.DataFrame], pd.DataFrame] | None = None
    test: Callable[[list[str]], bool] | None = None
    """What else holds for the cells of each row."""

    @property
    def meaning(self) -> str:
        """What it takes from a file besides the coordinates."""
        taken = [f"{name} in column {at}" for name, at in self.columns.items()
                 if not name.startswith(("chrom", "start", "end"))]  # fmt: skip
        return ", ".join(taken) or "coordinates only"

    def names(self, table: TextTable) -> bool:
        return bool(self.header) and set(self.header.split(",")) <= set(table.header)

    def spans(self, width: int) -> bool:
        letters = len(self.shape.rstrip("+"))
        return width == letters or (width > letters and self.shape.endswith("+"))

    def fits(self, table: TextTable) -> bool:
        """Whether most of the first rows have its shape. Reading names the line of any other."""
        letters = self.shape.rstrip("+")
        rows = table.rows[:20]
        fitting = (
            all(re.fullmatch(_CELLS[kind], cell) for kind, cell in zip(letters, row, strict=False))
            and (self.test is None or (len(row) >= len(letters) and self.test(row)))
            for row in rows
        )
        return self.spans(table.width) and 2 * sum(fitting) > len(rows)


def two_anchors(cells: list[str]) -> bool:
    """Whether a row is a loop on one chromosome, as BEDPE or a browser track writes it."""
    if len(cells) > 3 and re.fullmatch(rf"{_CELLS['r']},{NUMERAL}", cells[3]):
        return True
    return len(cells) >= 6 and cells[0] == cells[3] and cells[1:3] != cells[4:6]


def read_dialect(
    source: Source, dialects: Sequence[Dialect], max_rows: int | None = None, ragged: bool = False
) -> tuple[pd.DataFrame, TextTable]:
    """The file's rows under the dialect's column names. Sets `source.format`."""
    table = TextTable(source, ragged)
    dialect = _stated(table, dialects) if source.format else _recognised(table, dialects)
    source.format = dialect.name
    columns = {}
    for name, column in {**dialect.columns, **dialect.optional}.items():
        position = _position(column, table)
        if position is not None:
            columns[name] = (position, _type(name))
        elif name in dialect.columns:
            wanted = column[0] if isinstance(column, tuple) else column
            raise source.problem(f"as {dialect.name} it needs a column {wanted!r}, but has none.")
    rows = table.read(columns, max_rows)
    source.count("read", len(rows))
    words = [name for name in (*_TEXTS, *_CATEGORIES) if name in rows]
    rows = rows.assign(**{name: _stripped(rows[name]) for name in words})
    for name, pattern in dialect.patterns.items():
        rows = rows.assign(**_extracted(rows[name], pattern, table))
    rows = rows.assign(**{name: rows[name] + by for name, by in dialect.shifts.items()})
    return (dialect.finish(rows) if dialect.finish else rows), table


def _type(name: str) -> pa.DataType:
    return CATEGORY if name in _CATEGORIES else TEXT if name in _TEXTS else NUMBER


def _stripped(cells: pd.Series) -> pd.Series:
    if cells.dtype != "category":
        return cells.str.strip()
    is_clean = all(word == word.strip() for word in cells.cat.categories.tolist())
    return cells if is_clean else cells.map(str.strip)


def _position(column: Column, table: TextTable) -> int | None:
    choices = column if isinstance(column, tuple) else (column,)
    for choice in choices:
        if isinstance(choice, str):
            if choice in table.header:
                return table.header.index(choice)
        elif choice <= table.width and (len(choices) == 1 or not table.header):
            return choice - 1
    return None


def _extracted(cells: pd.Series, pattern: str, table: TextTable) -> dict[str, pd.Series]:
    parts = pc.extract_regex(pa.array(cells), pattern)
    table.require(
        pd.Series(pc.is_valid(parts).to_pandas()),
        f"this row does not write its region as {table.source.format} does.",
    )
    return {
        part.name: pc.struct_field(parts, part.name).cast(_type(part.name)).to_pandas()
        for part in parts.type
    }


def _stated(table: TextTable, dialects: Sequence[Dialect]) -> Dialect:
    source = table.source
    layouts = [known for known in dialects if known.name == source.format.lower()]
    if not layouts:
        raise source.problem(
            f"{source.format!r} is not a format of {source.type}. Use one of {_listed(dialects)}."
        )
    named = [known for known in dialects if known.names(table)]
    for layout in layouts:
        if layout in named or (not named and layout.fits(table)):
            return layout
    others = named[:1] or [known for known in dialects if known.fits(table)]
    advice = f"It looks like {_listed(others, 'or')}." if others else "Check its type and format."
    raise source.problem(f"its {table.width} columns are not those of {source.format}. {advice}")


def _recognised(table: TextTable, dialects: Sequence[Dialect]) -> Dialect:
    if named := next((known for known in dialects if known.names(table)), None):
        return named
    fitting = [known for known in dialects if known.fits(table)]
    closest = [known for known in fitting if not known.shape.endswith("+")] or fitting
    if len(closest) == 1 and closest[0].evident:
        return closest[0]
    source = table.source
    if not fitting:
        raise source.problem(
            f"this does not look like {source.type}: no known format has the {table.width} "
            f"columns of {' '.join(table.rows[0])[:120]!r}. "
            + _EXPECTED.get(source.type, "Check its type, and the formats in docs/inputs.md."),
            table.line(0),
        )
    alike = [known for known in dialects if len(known.shape) == table.width and not known.header]
    meanings = {known.name: known.meaning for known in reversed(closest + fitting + alike)}
    offered = dict.fromkeys(known.name for known in closest + alike + fitting)
    raise source.problem(
        f"nothing in it says what its {table.width} columns mean. State its format, in the "
        "samplesheet's format column or with --format: "
        + ", ".join(f"{name} ({meanings[name]})" for name in offered)
        + "."
    )


def _listed(dialects: Sequence[Dialect], last: str = "and") -> str:
    *names, final = dict.fromkeys(dialect.name for dialect in dialects)
    return f"{', '.join(names)} {last} {final}" if names else final
