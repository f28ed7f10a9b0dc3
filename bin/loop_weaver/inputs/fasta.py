"""A genome's sequences, streamed from a plain, gzipped or bgzipped FASTA. No index is needed."""

import re
from collections.abc import Iterator

from loop_weaver.core.progress import progress
from loop_weaver.inputs.chromosomes import Chromosomes
from loop_weaver.inputs.lines import opened
from loop_weaver.inputs.source import Source
from loop_weaver.inputs.streaming import check_lengths

BLOCK_BYTES = 1_000_000
_MAX_HEADER_BYTES = 100_000
_HEADER = re.compile(rb">([^\r\n]*)")
_BGZF_END = bytes.fromhex("1f8b08040000000000ff0600424302001b0003000000000000000000")


def pieces(source: Source, sizes: dict[str, int]) -> Iterator[tuple[str, int, bytes]]:
    """Each sequence in pieces of up to a megabase: its name, the piece's start and its letters.

    `sizes`, empty at first, is kept up to date with the length of all that has been read.
    """
    _check_ends(source)
    name = ""
    with opened(source) as file:
        while block := file.read(BLOCK_BYTES):
            if block.rfind(b">") > block.rfind(b"\n"):
                block += file.readline(_MAX_HEADER_BYTES)
            parts = _HEADER.split(block) if b">" in block else [block]
            for header, text in zip([None, *parts[1::2]], parts[::2], strict=True):
                if header is not None:
                    name = _name(header, sizes, source)
                    sizes[name] = 0
                if name and (letters := text.translate(None, b" \t\r\n")):
                    yield name, sizes[name], letters
                    sizes[name] += len(letters)


def fasta_sizes(source: Source) -> dict[str, int]:
    """The length of each sequence that has any."""
    sizes: dict[str, int] = {}
    for _ in progress(pieces(source, sizes), "Reading the genome"):
        pass
    if not any(sizes.values()):
        raise source.problem("this FASTA holds no sequence. Check the step that made it.")
    return {name: size for name, size in sizes.items() if size}


def check_fasta(source: Source, chromosomes: Chromosomes | None = None) -> None:
    """Raise what the end of the file and its first chromosome in use show to be wrong."""
    if chromosomes is None:
        return _check_ends(source)
    sizes, first = dict[str, int](), ""
    for name, _, _ in pieces(source, sizes):
        if first and name != first:
            return check_lengths({first: sizes[first]}, source, chromosomes)
        first = name if chromosomes.resolve(name) else ""
    return check_lengths(sizes, source, chromosomes)


def _check_ends(source: Source) -> None:
    with opened(source) as file:
        top = file.read(1_000).removeprefix(b"\xef\xbb\xbf").lstrip()
    if not top.startswith(b">"):
        raise source.problem(
            "this is not a FASTA, whose first line starts with '>'. It may be plain or gzipped."
        )
    with source.path.open("rb") as raw:
        is_bgzf = raw.read(16)[12:] == _BGZF_END[12:16]
    if is_bgzf and source.last_bytes(len(_BGZF_END)) != _BGZF_END:
        raise source.damaged("it has no end marker")


def _name(header: bytes, seen: dict[str, int], source: Source) -> str:
    """The header's first word."""
    if not header.strip():
        raise source.problem("one of its sequences has no name after the '>'.")
    name = header.split()[0].decode(errors="replace")
    if name in seen:
        raise source.problem(f"it has two sequences named {name[:60]}. Keep one.")
    return name
