"""One input file, with the record of what was read from it and what was dropped."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

import pandas as pd

from loop_weaver.core.errors import InputError
from loop_weaver.core.tables import LEDGER
from loop_weaver.inputs.samplesheet import Row


@dataclass
class Source:
    path: Path
    type: str
    format: str = ""
    assay: str = ""
    label: str = ""
    """The path as the user typed it, if that differs from where the file is read."""
    events: dict[str, int] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, row: Row) -> "Source":
        return cls(Path(row.path), row.type, row.format, row.assay, row.label or row.path)

    @property
    def name(self) -> str:
        """What results call the file. They do not depend on where it was staged."""
        if "://" in self.label:  # Results are passed on, and a URL may hold a password or token.
            return re.sub(r"(?<=://)[^/?#]*@|[?#].*", "", self.label)
        return self.label or self.path.name

    def count(self, event: str, rows: int) -> None:
        if rows:
            self.events[event] = self.events.get(event, 0) + int(rows)

    def note(self, sentence: str) -> None:
        self.notes.append(f"{self.name}: {sentence}")

    def problem(self, message: str, line: int | None = None) -> InputError:
        return InputError(message, self.label or self.path, line)

    def damaged(self, why: object) -> InputError:
        return self.problem(
            f"this file is truncated or damaged ({why}). Copy or download it again."
        )

    def last_bytes(self, count: int) -> bytes:
        with self.path.open("rb") as file:
            file.seek(max(self.path.stat().st_size - count, 0))
            return file.read()

    def require_file(self) -> None:
        if "://" in self.label and not self.path.exists():
            raise self.problem(
                "this URL could not be read. Check it; outside the pipeline, download the file."
            )
        if not self.path.exists():
            hint = " Paths count from the samplesheet's folder." if self.label else ""
            raise self.problem(f"there is no such file.{hint}")
        if self.path.is_dir():
            raise self.problem("this is a folder. Name a file.")


def ledger(sources: Iterable[Source]) -> pd.DataFrame:
    entries = [
        (source.name, source.type, source.assay, event, rows)
        for source in sources
        for event, rows in source.events.items()
    ]
    return pd.DataFrame(entries, columns=list(LEDGER)).astype(LEDGER)


def notes(sources: Iterable[Source]) -> list[str]:
    return [note for source in sources for note in source.notes]
