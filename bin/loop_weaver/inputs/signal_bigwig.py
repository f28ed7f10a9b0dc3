"""bigWig files, read from their records and never from their rounded zoom levels."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from loop_weaver.inputs.chromosomes import Chromosomes
from loop_weaver.inputs.lines import opened
from loop_weaver.inputs.source import Source
from loop_weaver.inputs.streaming import check_lengths

_SIGNATURES = (b"\x26\xfc\x8f\x88", b"\x88\x8f\xfc\x26")
_FIRST_VERSION_WITH_END_MARKER = 4


def is_bigwig(source: Source) -> bool:
    with opened(source) as file:
        return file.read(4) in _SIGNATURES


@contextmanager
def bigwig(source: Source, chromosomes: Chromosomes) -> Iterator[Any]:
    """A pybigtools reader, once the file's header and its end have been checked."""
    import pybigtools

    with source.path.open("rb") as raw:
        if raw.read(4) not in _SIGNATURES:
            raise source.problem("this bigWig is gzipped, which hides its index. Run gunzip on it.")
        raw.seek(0)
        try:
            with pybigtools.open(raw) as file:
                marked = file.info()["version"] >= _FIRST_VERSION_WITH_END_MARKER
                if marked and source.last_bytes(4) not in _SIGNATURES:
                    raise source.damaged("it has no end marker")
                check_lengths(file.chroms(), source, chromosomes)
                yield file
        except (pybigtools.BBIReadError, OSError, ValueError) as problem:
            raise source.damaged(problem) from None
        except BaseException as problem:
            # What pybigtools raises for a block that does not decompress. It cannot be imported.
            if type(problem).__name__ == "PanicException":
                raise source.damaged("a block cannot be unpacked") from None
            raise
