"""Finding the CTCF motif in a genome, by FIMO's rule: each window on each strand with p < 1e-5.

A window's score is summed from tables that hold the score of every run of eight bases. One run
rules out most windows, 96% for CTCF, before the others are looked up.
"""

from collections import deque
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import reduce
from itertools import islice

import numpy as np
import pandas as pd

from loop_weaver.core.progress import Item, progress
from loop_weaver.core.tables import MOTIFS
from loop_weaver.inputs.chromosomes import Chromosomes
from loop_weaver.inputs.fasta import BLOCK_BYTES, pieces
from loop_weaver.inputs.motif_matrix import BACKGROUND, CTCF_COUNTS, log_odds, read_matrix
from loop_weaver.inputs.motifs import MAX_MOTIFS
from loop_weaver.inputs.placing import in_order
from loop_weaver.inputs.source import Source
from loop_weaver.inputs.streaming import check_lengths

MAX_P = 1e-5
UNITS_PER_BIT = 1_000
_RUN = 8
_WINDOWS_AT_ONCE = 131_072
# A, C, G and T in either case are 0 to 3. Any other letter is 4.
_CODES = bytes(b"ACGT".find(bytes([letter]).upper()) % 5 for letter in range(256))
_HIT = np.dtype([("start", "i8"), ("score", "f8"), ("strand", "i1")])


class _Strand:
    """Scores windows by a matrix of (positions, 4), in runs of eight positions."""

    def __init__(self, weights: np.ndarray, least: int) -> None:
        weights = np.pad(weights, [(0, -len(weights) % _RUN), (0, 0)])
        self._tables = [_table(run) for run in weights.reshape(-1, _RUN, 4)]
        telling = np.convolve(weights.max(1) - weights.mean(1), np.ones(_RUN), "valid")
        self.core = int(telling.argmax())
        """Where the most telling run starts."""
        core = _table(weights[self.core :][:_RUN])
        self.hopeful = core - core.max() + weights.max(1).sum() >= least
        """By run: whether a window with it at `core` can still reach the `least` score."""

    def scores(self, runs: np.ndarray, at: np.ndarray) -> np.ndarray:
        parts = (table.take(runs[k * _RUN :].take(at)) for k, table in enumerate(self._tables))
        return reduce(np.add, parts)


class Scanner:
    def __init__(self, counts: np.ndarray) -> None:
        weights = np.rint(log_odds(counts) * UNITS_PER_BIT).astype(np.int32)
        self.width, self.least = weights.shape[1], least_score(weights)
        both = {1: weights.T, -1: weights[::-1, ::-1].T}
        self._strands = {sign: _Strand(matrix, self.least) for sign, matrix in both.items()}
        self._hopeful = self._strands[1].hopeful | self._strands[-1].hopeful

    def hits(self, letters: bytes) -> np.ndarray:
        """The start, score in bits and strand of each hit that has only A, C, G and T."""
        codes = np.frombuffer(letters.translate(_CODES), np.uint8)
        starts = range(0, len(codes) - self.width + 1, _WINDOWS_AT_ONCE)
        parts = (part for first in starts for part in self._hits_from(codes, first))
        found = np.concatenate([np.empty(0, _HIT), *parts])
        return found[np.argsort(found["start"], kind="stable")]

    def _hits_from(self, codes: np.ndarray, first: int) -> Iterator[np.ndarray]:
        codes = codes[first : first + _WINDOWS_AT_ONCE + self.width - 1]
        if codes.min() > 3:
            return
        runs, windows = _runs(codes), len(codes) - self.width + 1
        cores = np.flatnonzero(self._hopeful.take(runs))
        for sign, strand in self._strands.items():
            within = np.searchsorted(cores, [strand.core, strand.core + windows])
            at = cores[slice(*within)] - strand.core
            scores = strand.scores(runs, at)
            hit = np.flatnonzero(scores >= self.least)
            hit = hit[codes[at[hit, None] + np.arange(self.width)].max(1) <= 3]
            found = np.empty(len(hit), _HIT)
            found["start"], found["strand"] = first + at[hit], sign
            found["score"] = scores[hit] / UNITS_PER_BIT
            yield found


def _table(weights: np.ndarray) -> np.ndarray:
    """The score of every run of bases, in the order that `_runs` numbers them."""
    return reduce(lambda table, last: np.add.outer(table, last).ravel(), weights)


def least_score(weights: np.ndarray) -> int:
    """The lowest score with p < `MAX_P`, from the exact distribution over random sequence."""
    chances = np.ones(1)
    for column in (weights - weights.min(0)).T:
        shifted = [np.pad(chances, (gain, column.max() - gain)) for gain in column]
        chances = np.average(shifted, axis=0, weights=BACKGROUND)
    at_least = np.cumsum(chances[::-1])
    return int(weights.max(0).sum() + 1 - np.searchsorted(at_least, MAX_P))


def scan(
    fasta: Source, chromosomes: Chromosomes, matrix: Source | None = None, threads: int = 1
) -> pd.DataFrame:
    """`MOTIFS`, scored in bits. The FASTA must hold each chromosome in use, at its length."""
    scanner, sizes = Scanner(read_matrix(matrix) if matrix else CTCF_COUNTS), dict[str, int]()
    stream = _overlapping(pieces(fasta, sizes), chromosomes, scanner.width - 1)
    chroms, found = [], [np.empty(0, _HIT)]
    with ThreadPoolExecutor(threads) as pool:
        jobs = ((chrom, at, pool.submit(scanner.hits, letters)) for chrom, at, letters in stream)
        total = sum(chromosomes.sizes.values()) // BLOCK_BYTES + len(chromosomes.sizes)
        for chrom, start, job in progress(_ahead(jobs, 4 * threads), "Finding motifs", total):
            hits = job.result()
            hits["start"] += start
            chroms += [chrom] * len(hits)
            found.append(hits)
            if len(chroms) > MAX_MOTIFS:
                raise (matrix or fasta).problem(f"the scan gives over {MAX_MOTIFS:,} motif hits.")
    _check_whole(sizes, fasta, chromosomes)
    if not chroms:
        raise (matrix or fasta).problem(
            f"the scan finds no motif hit with p < {MAX_P:g}. Is the matrix too short to reach "
            "that, or the FASTA masked throughout?"
        )
    fasta.count("found", len(chroms))
    rows = pd.DataFrame(np.concatenate(found)).assign(chrom=chroms)
    rows["end"] = rows["start"] + scanner.width
    return in_order(rows[list(MOTIFS)].astype(MOTIFS), chromosomes)


def _ahead(items: Iterator[Item], count: int) -> Iterator[Item]:
    """The items, each drawn `count` places early, so that reading and scanning overlap."""
    waiting = deque(islice(items, count))
    while waiting:
        yield waiting.popleft()
        waiting.extend(islice(items, 1))


def _runs(codes: np.ndarray) -> np.ndarray:
    """For each position, the eight bases from it as one number. Other letters count as A."""
    ones = np.concatenate([codes & 3, np.zeros(_RUN, np.uint8)])
    twos = ones[:-1] * 4 + ones[1:]
    fours = (twos[:-2] * 16 + twos[2:]).astype(np.uint16)
    return fours[:-4] * 256 + fours[4:]


def _overlapping(
    stream: Iterator[tuple[str, int, bytes]], chromosomes: Chromosomes, overlap: int
) -> Iterator[tuple[str, int, bytes]]:
    """The pieces of the chromosomes in use, each led by the end of the one before."""
    before = b""
    for name, start, letters in stream:
        if chrom := chromosomes.resolve(name):
            lead = before[max(len(before) - overlap, 0) :] if start else b""
            before = lead + letters
            yield chrom, start - len(lead), before


def _check_whole(sizes: dict[str, int], fasta: Source, chromosomes: Chromosomes) -> None:
    check_lengths(sizes, fasta, chromosomes)
    held = set(map(chromosomes.resolve, sizes))
    if absent := [chrom for chrom in chromosomes.sizes if chrom not in held]:
        raise fasta.problem(
            f"it lacks {len(absent)} of the genome's chromosomes ({', '.join(absent[:3])}), which "
            "would have no motifs. Give the whole FASTA, or leave them out of the sizes file."
        )
