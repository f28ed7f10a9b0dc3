"""Analyses that the data do not allow. The run goes on, and the report says why."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pandas as pd

from loop_weaver.core.files import write_tsv


class CannotRun(Exception):
    """The message is a plain sentence on what an analysis lacks."""


@contextmanager
def attempt(analysis: str, folder: Path, sample: str = "", method: str = "") -> Iterator[None]:
    """Turn `CannotRun` into `folder`/METHOD.ANALYSIS.skipped.tsv. `analysis` is a short title."""
    stem = re.sub(r"\W+", "_", analysis.lower())
    path = folder / f"{method}.{stem}.skipped.tsv".lstrip(".")
    try:
        yield
    except CannotRun as reason:
        record = {"analysis": analysis, "sample": sample, "method": method, "reason": str(reason)}
        write_tsv(pd.DataFrame([record]), path)
    else:
        path.unlink(missing_ok=True)
