"""The samplesheet: one row per file, as typed by hand or saved from a spreadsheet."""

import csv
import io
import json
import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from loop_weaver.core.errors import InputError
from loop_weaver.core.sample import CONSERVATION, EXPRESSION
from loop_weaver.core.targets import TARGETS
from loop_weaver.inputs.assays import CONTROL, assay_name
from loop_weaver.inputs.problems import Problems

TRACK_TYPES = ("peaks", "reads", "signal")
TYPES = (*TRACK_TYPES, "loops", "domains", "expression", "hic")
LOOP_ASSAYS = tuple(assay for target in TARGETS.values() for assay in target.loop_assays)
DIFFERENTIAL = "deseq2"
MAX_SHEET_BYTES = 10_000_000
_COLUMNS = ("sample", "type", "assay", "path", "format")
_HEADER = re.compile(r"^(?!#)(?=.*\bsample\b)(?=.*\bassay\b)(?=.*\bpath\b).*", re.I | re.M)
_SAMPLE_NAME = re.compile(r"[^\W_][\w .+-]{0,59}(?<!\.)")


@dataclass(frozen=True)
class Row:
    sample: str
    type: str
    assay: str
    """Its usual name, or empty for the types that have none."""
    path: str
    format: str = ""
    line: int = 0
    label: str = ""
    """The path as the user typed it, for messages."""


def read_samplesheet(path: Path) -> list[Row]:
    """The rows, with paths as typed. Opens no other file, and reports every bad row at once."""
    problems = Problems()
    rows = sound_rows(path, problems)
    problems.stop_if_any()
    return rows


def read_rows(path: Path) -> list[Row]:
    """Rows that the pipeline wrote as JSON, with paths that this task can read."""
    return [Row(**fields) for fields in json.loads(path.read_bytes())]


def located(rows: Iterable[Row], sheet: Path) -> list[Row]:
    """The rows with relative paths taken from the samplesheet's folder."""
    return [
        row if "://" in row.path else replace(row, path=str(sheet.parent / row.path))
        for row in rows
    ]


def by_sample(rows: Iterable[Row]) -> dict[str, list[Row]]:
    samples: dict[str, list[Row]] = {}
    for row in rows:
        samples.setdefault(row.sample, []).append(row)
    return samples


def sample_assays(rows: Iterable[Row], conservation: bool = False) -> dict[str, list[str]]:
    """What `Sample.assays` will be for each sample, given whether the run has conservation."""
    assays = {}
    for sample, own in by_sample(rows).items():
        found = {row.assay for row in own if row.type in TRACK_TYPES} - {CONTROL}
        if any(row.type == EXPRESSION and row.format != DIFFERENTIAL for row in own):
            found.add(EXPRESSION)
        assays[sample] = sorted(found | {CONSERVATION} if conservation else found)
    return assays


def check_protein(rows: Sequence[Row], target: str) -> None:
    """Refuse one sample's rows if nothing in them says where the target's protein binds."""
    protein = TARGETS[target].protein
    if not any(row.type in TRACK_TYPES and row.assay == protein for row in rows):
        raise InputError(
            f"sample '{rows[0].sample}' has no {protein} peaks, reads or signal, which the "
            f"target {target} needs. Add a row for them, or choose another target."
        )


def sound_rows(path: Path, problems: Problems) -> list[Row]:
    """The rows that make sense. The others go to `problems`."""
    (line, header), *records = _records(path)
    names = [name.lower() for name in header]
    if wrong := [name for name in _COLUMNS if names.count(name) != 1 and name != "format"]:
        raise InputError(
            f"the header needs exactly one column named {' and one named '.join(wrong)}. "
            f"The first line should be: {','.join(_COLUMNS)}",
            path,
            line,
        )
    rows: dict[tuple[str, ...], Row] = {}
    spellings: dict[str, str] = {}
    for line, cells in records:
        with problems.noted():
            row = _row(dict(zip(names, cells, strict=False)), line)
            key = (row.sample, row.type, row.assay, row.path)
            fault = _name_fault(row.sample, spellings) or _fault(row)
            if any(cells[len(names) :]):
                fault = "there are more cells than columns. Put a path with a comma in quotes."
            elif key in rows:
                fault = f"this row repeats line {rows[key].line}. Remove one of them."
            if fault:
                raise InputError(fault, path, line)
            rows[key] = row
    return _atac_as_dnase(list(rows.values()))


def _records(path: Path) -> list[tuple[int, list[str]]]:
    """The line number and cells of the header and each row below it."""
    try:
        if path.stat().st_size > MAX_SHEET_BYTES:
            raise InputError(f"a samplesheet may have {MAX_SHEET_BYTES:,} bytes at most.", path)
        text = path.read_text(encoding="utf-8-sig")
        header = _HEADER.search(text)
        delimiter = max(",\t;", key=(header[0] if header else text).count)
        reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
        lines = [(reader.line_num, [cell.strip() for cell in cells]) for cells in reader]
    except OSError as problem:
        raise InputError(f"cannot read the samplesheet: {problem.strerror}.", path) from None
    except (UnicodeError, csv.Error):
        raise InputError("this is not UTF-8 text. Save it as 'CSV UTF-8'.", path) from None
    titles = text.count("\n", 0, header.start()) if header else 0
    records = [
        (n, cells) for n, cells in lines if n > titles and any(cells) and cells[0][:1] != "#"
    ]
    if len(records) < 2:
        raise InputError(f"expected the header {','.join(_COLUMNS)} and a row per file.", path)
    return records


def _row(cells: dict[str, str], line: int) -> Row:
    sample, kind, assay, path, dialect = (cells.get(name, "") for name in _COLUMNS)
    kind = kind.lower()
    assay = assay_name(assay) if kind in (*TRACK_TYPES, "loops") else ""
    return Row(unicodedata.normalize("NFC", sample), kind, assay, path, dialect.lower(), line, path)


def _name_fault(name: str, spellings: dict[str, str]) -> str | None:
    if not _SAMPLE_NAME.fullmatch(name):
        return (
            f"{name!r} cannot name a sample. Use up to 60 letters, digits, spaces and . _ + -, "
            "with a letter or digit first and no full stop last."
        )
    if (first := spellings.setdefault(name.casefold(), name)) != name:
        return f"the samples {first!r} and {name!r} differ only by case. Spell them alike or apart."
    return None


def _fault(row: Row) -> str | None:
    if row.type not in TYPES:
        return f"{row.type!r} is not a type. Use one of {', '.join(TYPES)}."
    if not row.path or re.search(r"[\x00-\x1f]", row.path):
        return "the path is empty, or holds a control character."
    if row.type == "loops" and row.assay not in LOOP_ASSAYS:
        return f"the assay of loops must be one of {', '.join(LOOP_ASSAYS)}, not {row.assay!r}."
    if row.type in TRACK_TYPES and not re.fullmatch(r"[A-Za-z0-9]{1,40}", row.assay):
        return f"{row.type} need an assay of letters and digits, such as CTCF, not {row.assay!r}."
    if row.assay == CONTROL and row.type != "reads":
        return f"the assay {CONTROL} marks control reads, so its type must be reads."
    return None


def _atac_as_dnase(rows: list[Row]) -> list[Row]:
    """ATAC stands in for DNase in the samples that have no DNase."""
    with_dnase = {row.sample for row in rows if row.assay == "DNase"}
    return [
        replace(row, assay="DNase") if row.assay == "ATAC" and row.sample not in with_dnase else row
        for row in rows
    ]
