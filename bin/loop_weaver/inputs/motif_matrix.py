"""The CTCF motif: the built-in matrix, or the user's in JASPAR or MEME format."""

import re
from itertools import takewhile

import numpy as np

from loop_weaver.inputs.lines import opened
from loop_weaver.inputs.source import Source
from loop_weaver.inputs.text import NUMERAL

# The counts of MA0139.1 in JASPAR (jaspar.elixir.no, CC BY 4.0). One row each for A, C, G and T.
CTCF_COUNTS = np.array([
    [87, 167, 281, 56, 8, 744, 40, 107, 851, 5, 333, 54, 12, 56, 104, 372, 82, 117, 402],
    [291, 145, 49, 800, 903, 13, 528, 433, 11, 0, 3, 12, 0, 8, 733, 13, 482, 322, 181],
    [76, 414, 449, 21, 0, 65, 334, 48, 32, 903, 566, 504, 890, 775, 5, 507, 307, 73, 266],
    [459, 187, 134, 36, 2, 91, 11, 324, 18, 3, 9, 341, 8, 71, 67, 17, 37, 396, 59],
])  # fmt: skip
BACKGROUND = np.array([0.274552, 0.225448, 0.225448, 0.274552])
"""FIMO's default base frequencies, averaged over both strands."""
PSEUDOCOUNT = 0.1
"""Shared among the four bases by their frequencies, as in FIMO."""
DEFAULT_SITES = 20
"""How many sites a matrix of probabilities stands for if it does not say, as in FIMO."""
MAX_WIDTH = 100
_MAX_BYTES = 10_000_000


def log_odds(counts: np.ndarray) -> np.ndarray:
    """Each base's score in bits at each position, against `BACKGROUND`."""
    padded = counts + PSEUDOCOUNT * BACKGROUND[:, None]
    return np.log2(padded / padded.sum(0) / BACKGROUND[:, None])


def read_matrix(source: Source) -> np.ndarray:
    """Counts like `CTCF_COUNTS`, and facing the same way, since strands decide which sites loop."""
    with opened(source) as file:
        content = file.read(_MAX_BYTES + 1)
    if len(content) > _MAX_BYTES:
        raise source.problem(f"a matrix file may have {_MAX_BYTES:,} bytes at most. Keep CTCF's.")
    lines = [line.strip() for line in content.decode("utf-8-sig", "replace").splitlines()]
    if not any(lines):
        raise source.problem("this file is empty. Check the step that made it.")
    is_meme = any(line.startswith("letter-probability") for line in lines)
    body = _chosen(lines, "MOTIF" if is_meme else ">", source)
    counts = _meme(body, source) if is_meme else _jaspar(body, source)
    if not (np.isfinite(counts).all() and counts.min() >= 0 and counts.sum(0).min() > 0):
        raise source.problem("it must hold counts or probabilities, not scores or empty positions.")
    if counts.shape[1] > MAX_WIDTH:
        raise source.problem(f"a motif may have {MAX_WIDTH} positions at most.")
    if np.allclose(counts.sum(0), 1, atol=0.05):
        counts *= DEFAULT_SITES
    if _likeness(counts[::-1, ::-1]) > _likeness(counts):
        source.note("it faces the other way than MA0139.1, so its reverse complement was used.")
        return counts[::-1, ::-1]
    return counts


def _chosen(lines: list[str], opener: str, source: Source) -> list[tuple[int, str]]:
    """The numbered lines of the only motif, or of the only one named CTCF."""
    numbered = [(n, line) for n, line in enumerate(lines, 1) if line and line[0] != "#"]
    starts = [at for at, (_, line) in enumerate(numbered) if line.startswith(opener)]
    if not starts:
        return numbered
    motifs = [numbered[a:b] for a, b in zip(starts, [*starts[1:], None], strict=True)]
    named = [m for m in motifs if re.search(r"(?i)(?<![a-z])ctcf(?![a-z])", m[0][1])]
    if len(motifs) > 1 and len(named) != 1:
        raise source.problem(
            f"it holds {len(motifs):,} motifs, {len(named)} of them named CTCF. Keep just one."
        )
    return (named or motifs)[0][1:]


def _jaspar(body: list[tuple[int, str]], source: Source) -> np.ndarray:
    """Four rows, each with or without its letter and brackets."""
    if len(body) != 4:
        raise source.problem(
            "this is neither a JASPAR matrix (a row each for A, C, G and T) nor a MEME one."
        )
    if sorted(line[0].upper() for _, line in body) == list("ACGT"):
        body = [(n, line[1:]) for n, line in sorted(body, key=lambda row: row[1][0].upper())]
    return _numbers([(n, re.sub(r"[][|:]", " ", line)) for n, line in body], source)


def _meme(body: list[tuple[int, str]], source: Source) -> np.ndarray:
    """A row of four probabilities per position, under a line that may give `w=` and `nsites=`."""
    top = next((at for at, (_, line) in enumerate(body) if line.startswith("letter-prob")), None)
    if top is None:
        raise source.problem("its CTCF motif has no letter-probability matrix.")
    stated = {key: int(value) for key, value in re.findall(r"(\w+)\s*=\s*(\d+)", body[top][1])}
    rows = list(takewhile(lambda row: re.match(r"[-+.\d]", row[1]), body[top + 1 :]))
    shares = _numbers(rows, source).T
    if shares.shape != (4, stated.get("w", len(rows))):
        raise source.problem(
            "its matrix must have a row of four probabilities for each of the w positions.",
            body[top][0],
        )
    return shares * (stated.get("nsites") or DEFAULT_SITES)


def _numbers(rows: list[tuple[int, str]], source: Source) -> np.ndarray:
    for number, line in rows:
        cells = line.split()
        if len(cells) != len(rows[0][1].split()) or not cells:
            raise source.problem("the matrix's rows differ in length, or are empty.", number)
        if wrong := [cell for cell in cells if not re.fullmatch(NUMERAL, cell)]:
            raise source.problem(f"{wrong[0][:40]!r} should be a number.", number)
    return np.array([line.split() for _, line in rows], float)


def _likeness(counts: np.ndarray) -> float:
    """How well a matrix agrees with MA0139.1 at their best offset."""
    ours, theirs = (matrix / matrix.sum(0) - 0.25 for matrix in (CTCF_COUNTS, counts))
    return np.sum([np.correlate(a, b, "full") for a, b in zip(ours, theirs, strict=True)], 0).max()
