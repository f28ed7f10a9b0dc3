"""The files that the analyses write for people and for enrichment tools."""

from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from loop_weaver.calls.annotate import region_names
from loop_weaver.core.files import whole, write_long, write_tsv
from loop_weaver.core.tables import REGIONS

Skipped = tuple[str, str, str]
"""An analysis, a sample and the reason."""


def write_bed(regions: pd.DataFrame, path: Path) -> None:
    """Each region is named by its place, as GREAT needs to match it with its background."""
    write_long(regions[list(REGIONS)].assign(name=region_names(regions)), path, header=False)


def write_genes(genes: pd.DataFrame, path: Path) -> None:
    """One name a line."""
    with whole(path) as draft:
        draft.write_text("".join((genes["name"].drop_duplicates() + "\n").tolist()), "utf-8")


def write_skipped(skipped: Iterable[Skipped], folder: Path) -> None:
    rows = pd.DataFrame(sorted(set(skipped)), columns=["analysis", "sample", "reason"])
    rows = rows.assign(method=None)[["analysis", "sample", "method", "reason"]]
    write_tsv(rows, folder / "biology.skipped.tsv")
