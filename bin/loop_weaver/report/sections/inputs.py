"""What was read, what was dropped, and what a reader should know about it."""

from collections.abc import Iterator

import pandas as pd

from loop_weaver.report.results import Results
from loop_weaver.report.section import Chapter, Section, Table
from loop_weaver.report.sections._remarks import short_name, short_notes

NOTES = "What was assumed, changed or left unused. None of it stopped the run."
LEDGER = """Each file's rows, and what became of them. Losing a few to the blacklist or to unplaced
contigs is usual, and filters take most rows of a raw loop file. Many rows on chromosomes that the
genome lacks point to another assembly."""


def sections(results: Results) -> Iterator[Section]:
    overviews = results.records("evaluation/*/summary.json")
    ledger = results.table("evaluation/*/ledger.tsv", text=["assay"]).fillna({"assay": ""})
    notes = [
        (one["sample"], note)
        for one in overviews
        for note in short_notes(one["notes"], ledger["file"])
    ]
    rows = _once(pd.DataFrame(notes, columns=["sample", "note"]), len(overviews))
    yield Section(Chapter.INPUTS, 10, "Notes on the inputs", NOTES, Table(rows))

    read = ledger["event"] == "read"
    ledger["told"] = (ledger["event"] + ledger["rows"].map(": {:,}".format)).mask(read)
    ledger["read"] = ledger["rows"].where(read)
    files = ledger.groupby(["sample", "file", "type", "assay"], sort=False, as_index=False).agg(
        rows_read=("read", "max"), what_became_of_them=("told", lambda told: told.str.cat(sep="; "))
    )
    rows = _once(files, len(overviews))
    rows["file"] = rows["file"].map(short_name)
    yield Section(Chapter.INPUTS, 20, "What was read and dropped", LEDGER, Table(rows))


def _once(rows: pd.DataFrame, samples: int) -> pd.DataFrame:
    """The rows that all of several samples have stand once, at the end."""
    same = rows.groupby(list(rows.columns.drop("sample")), dropna=False)["sample"]
    common = (same.transform("nunique") == samples) & (samples > 1)
    return pd.concat([rows[~common], rows[common].assign(sample="(all)").drop_duplicates()])
