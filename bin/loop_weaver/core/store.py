"""Handing a dataclass from one process to the next: a folder of Parquet files and one JSON.

This is a working format for one run. Only the model file is kept across releases.
"""

import json
from dataclasses import fields
from pathlib import Path
from typing import Any, TypeVar

import pandas as pd

from loop_weaver.core.errors import InputError
from loop_weaver.core.files import whole
from loop_weaver.core.track import Track

Record = TypeVar("Record")


def save(record: Any, folder: Path) -> None:
    """Store a dataclass whose fields are tables, tracks, JSON values or dicts of these."""
    if folder.exists():
        raise InputError("this folder exists already. Remove it or name another.", folder)
    with whole(folder) as draft:
        draft.mkdir()
        content = {field.name: getattr(record, field.name) for field in fields(record)}
        index = json.dumps(content, default=lambda value: _put(value, draft), indent=1)
        (draft / f"{type(record).__name__}.json").write_text(index)


def load(kind: type[Record], folder: Path) -> Record:
    index = (folder / f"{kind.__name__}.json").read_text()
    return kind(**json.loads(index, object_hook=lambda entry: _get(entry, folder)))


def _put(value: pd.DataFrame | Track, folder: Path) -> dict[str, str]:
    path = folder / f"{len(list(folder.iterdir()))}.parquet"
    if isinstance(value, Track):
        value.save(path)
        return {"stored track": path.name}
    value.to_parquet(path, index=False)
    return {"stored table": path.name}


def _get(entry: dict[str, Any], folder: Path) -> Any:
    if "stored track" in entry:
        return Track.load(folder / entry["stored track"])
    if "stored table" in entry:
        return pd.read_parquet(folder / entry["stored table"])
    return entry
