"""A text file as blocks of whole lines. Comments are blanked, so that line numbers hold."""

import io
import re
import zlib
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, BinaryIO

import numpy as np
from isal.igzip_lib import IsalError
from xopen import xopen

from loop_weaver.inputs.source import Source

MAX_LINE_BYTES = 100_000
_BLOCK_BYTES = 8_000_000
_NO_ROW = re.compile(rb'(?m)^(?:[ \t"]*(?:#|(?:track|browser)(?!\S)).*|[ \t,;]+)$')
_MAY_START_NO_ROW = np.isin(np.arange(256), list(b' \t"#tb,;'))
_DAMAGED: tuple[Any, ...] = (EOFError, OSError, zlib.error, IsalError)


@contextmanager
def opened(source: Source) -> Iterator[BinaryIO]:
    """The file's bytes, decompressed if need be."""
    source.require_file()
    try:
        with xopen(source.path, "rb", threads=0) as file:
            yield file
    except PermissionError:
        raise source.problem("you have no permission to read this file.") from None
    except _DAMAGED as problem:
        raise source.damaged(problem) from None


def blocks(source: Source) -> Iterator[bytes]:
    """The file's lines, several megabytes at a time, each ending in a line feed."""
    with opened(source) as file:
        before = 0
        while block := file.read(_BLOCK_BYTES) + file.readline(MAX_LINE_BYTES + 2):
            if b"\0" in block:
                raise source.problem(
                    "this is not a text table. Check its type, or save it as UTF-8 text."
                )
            if b"\r" in block:
                block = block.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
            _check_line_length(block, source, before)
            block = block.removeprefix(BOM_UTF8)
            yield block if block.endswith(b"\n") else block + b"\n"
            before += int(np.count_nonzero(np.frombuffer(block, np.uint8) == ord("\n")))


def without_comments(block: bytes) -> bytes:
    """The block with its `#`, `track` and `browser` lines, and rows of empty cells, left empty."""
    text = np.frombuffer(block, np.uint8)
    starts = np.append(0, np.flatnonzero(text[:-1] == ord("\n")) + 1)
    return _NO_ROW.sub(b"", block) if _MAY_START_NO_ROW[text[starts]].any() else block


def filled_lines(block: bytes) -> Iterator[tuple[int, str]]:
    """The number and text of each line that `without_comments` leaves."""
    for number, line in enumerate(io.BytesIO(block), 1):
        if line != b"\n" and not _NO_ROW.match(line):
            yield number, line.decode(errors="replace").rstrip("\n")


def _check_line_length(block: bytes, source: Source, before: int) -> None:
    start = 0
    while len(block) - start > MAX_LINE_BYTES:
        end = block.rfind(b"\n", start, start + MAX_LINE_BYTES + 1)
        if end < 0:
            line = before + block.count(b"\n", 0, start) + 1
            message = f"a line may have {MAX_LINE_BYTES:,} bytes at most. Is this a text table?"
            raise source.problem(message, line)
        start = end + 1
