"""Reading the files that earlier steps wrote."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from loop_weaver.methods import NAMES

_TEXT = dict.fromkeys(["sample", "other", "method", "file", "note"], "str")


class Absent(Exception):
    """The run made no such file. A section that asks for one is left out of the report."""


def _order(path: Path) -> tuple[Path, int, str]:
    """By folder, and in it by method, so that weaver's rows and tabs come first."""
    method = path.name.partition(".")[0]
    return path.parent, NAMES.index(method) if method in NAMES else len(NAMES), path.name


class Results:
    """Several results folders, seen as one. Patterns are globs, such as `hic/*/*.apa.tsv`."""

    def __init__(self, folders: Sequence[Path]) -> None:
        self.folders = folders

    def has(self, pattern: str) -> bool:
        return any(any(folder.glob(pattern)) for folder in self.folders)

    def files(self, pattern: str) -> list[Path]:
        found = {
            path.relative_to(folder): path
            for folder in self.folders
            for path in folder.glob(pattern)
        }
        if not found:
            raise Absent(pattern)
        return [found[name] for name in sorted(found, key=_order)]

    def table(self, pattern: str, text: Sequence[str] = ()) -> pd.DataFrame:
        """The rows of all matching TSV files.

        Names stay as typed, even `007` or `NA`, in the columns `sample` and `other` and in `text`.
        """
        kinds = _TEXT | dict.fromkeys(text, "str")
        parts = [
            pd.read_csv(path, sep="\t", dtype=kinds, keep_default_na=False, na_values=[""])
            for path in self.files(pattern)
        ]
        if not (filled := [part for part in parts if len(part)]):
            raise Absent(pattern)
        return pd.concat(filled, ignore_index=True)

    def records(self, pattern: str) -> list[Any]:
        """The content of each matching JSON file."""
        return [json.loads(path.read_bytes()) for path in self.files(pattern)]
