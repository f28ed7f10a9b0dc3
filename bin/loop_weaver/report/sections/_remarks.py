"""What the report says of the input files."""

from collections.abc import Sequence
from pathlib import PurePosixPath
from urllib.parse import urlsplit

import pandas as pd

NOTABLE_SHARE = 0.05
MOST_REMARKS = 3
_ROUTINE = "read|kept|called|found|left after|in peaks|contigs left out"


def short_name(file: str) -> str:
    """A file with its folder alone. The page is sent on, and a path or URL may be private."""
    return "/".join(PurePosixPath(urlsplit(file).path if "://" in file else file).parts[-2:])


def short_notes(notes: Sequence[str], files: pd.Series) -> list[str]:
    short = pd.Series(notes, dtype="str")
    for file in sorted(files.unique(), key=len, reverse=True):
        short = short.str.replace(file, short_name(file))
    return list(short)


def what_was_wrong(notes: Sequence[str], ledger: pd.DataFrame) -> list[str]:
    """Whatever befell a notable share of a file's rows, and then the notes."""
    read = ledger["rows"].where(ledger["event"] == "read").groupby(ledger["file"]).transform("max")
    ledger = ledger.assign(share=ledger["rows"] / read).sort_values("share", ascending=False)
    notable = ledger[(ledger["share"] >= NOTABLE_SHARE) & ~ledger["event"].str.contains(_ROUTINE)]
    remarks = [
        *(
            f"{short_name(one.file)}: {one.share:.0%} of rows {one.event}."
            for one in notable.itertuples()
        ),
        *short_notes(notes, ledger["file"]),
    ]
    if not remarks:
        return ["The inputs raised no concern."]
    more = len(remarks) - MOST_REMARKS
    rest = [f"{more} more: see Inputs, at the end."] * (more > 0)
    return ["About the inputs:", *(f"• {one}" for one in remarks[:MOST_REMARKS] + rest)]
