"""Balancing beside `cooler balance`, and validation beside reading the matrix, at 10 kb."""

import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

import cooler
import numpy as np
import pandas as pd
from harness import LOOP_WEAVER, Figure, run

from loop_weaver.calls.prediction import Prediction, scores_table
from loop_weaver.core import store
from loop_weaver.core.files import whole
from loop_weaver.core.sample import Sample
from loop_weaver.core.settings import DEFAULTS
from loop_weaver.features.pairs import list_pairs, partner_range

BIN, DENSE, DRAWS, CALLS = 10_000, 30, 200, 50_000
MEGABASES = [250, 244, 199, 192, 181, 172, 160, 147, 142, 136, 136, 134]
MEGABASES += [116, 108, 103, 91, 82, 79, 60, 64, 49, 52, 156]
GENOME = {f"chr{n}": size * 10**6 for n, size in zip([*range(1, 23), "X"], MEGABASES, strict=True)}
TENTH = {chrom: GENOME[chrom] for chrom in ("chr5", "chr12")}
READERS = {
    "cooler": "import cooler, sys; c = cooler.Cooler(sys.argv[1])\n"
    "for name in c.chromnames: c.matrix(balance=False, sparse=True).fetch(name)",
    "hictkpy": "import hictkpy, sys; f = hictkpy.File(sys.argv[1])\n"
    "for name in f.chromosomes(): f.fetch(name).to_csr()",
}


def measure(scratch: Path) -> list[Figure]:
    small, large = _matrix(scratch / "tenth.cool", TENTH), _matrix(scratch / "genome.cool", GENOME)
    return [*_balancing(small, large, scratch), *_validating(large, scratch)]


def _balancing(small: Path, large: Path, scratch: Path) -> list[Figure]:
    table, copy = scratch / "weights.tsv", shutil.copy(small, scratch / "cooler_balanced.cool")
    genome = run(*LOOP_WEAVER, "balance", large, "-o", table)
    ours = run(*LOOP_WEAVER, "balance", small, "-o", table)
    peer = run(sys.executable, "-m", "cooler", "balance", "--cis-only", copy)
    our_spread = _unevenness(small, pd.read_csv(table, sep="\t")["weight"], skipped=0)
    peer_spread = _unevenness(small, cooler.Cooler(str(copy)).bins()["weight"][:], skipped=2)
    about = f"{cooler.Cooler(str(small)).info['nnz'] / 1e6:.0f} million pixels"
    return [
        Figure(f"balance, {about}", ours.seconds, "s"),
        Figure("cooler balance --cis-only, the same matrix", peer.seconds, "s"),
        Figure("balance, times as fast as cooler", peer.seconds / ours.seconds, "x", at_least=3),
        Figure("The same by CPU time", peer.cpu_seconds / ours.cpu_seconds, "x", at_least=3),
        Figure("Row sums' spread after cooler", peer_spread, "ppm"),
        Figure("Row sums' spread after balance", our_spread, "ppm", at_most=peer_spread),
        Figure("balance, a genome ten times as large", genome.seconds, "s"),
        Figure("balance, a genome, memory", genome.gigabytes, "GB", at_most=4),
    ]


def _validating(matrix: Path, scratch: Path) -> list[Figure]:
    sample, calls = scratch / "hic_sample", scratch / "hic_prediction"
    for record, folder in ((Sample("simulated", GENOME, {}), sample), (_prediction(), calls)):
        shutil.rmtree(folder, ignore_errors=True)
        store.save(record, folder)
    options = ["--sample", sample, "--prediction", calls, "--hic", matrix]
    ours = run(*LOOP_WEAVER, "step", "validate", *options, "--outdir", scratch / "hic_results")
    figures = [
        Figure(f"Balance a genome and validate {CALLS:,} calls", ours.seconds, "s"),
        Figure("Validating, memory", ours.gigabytes, "GB", at_most=4),
    ]
    for name, program in READERS.items():
        ratio = ours.seconds / run(sys.executable, "-c", program, matrix).seconds
        figures.append(Figure(f"Validating over one reading by {name}", ratio, "x", at_most=2))
    return figures


def _unevenness(matrix: Path, weights: pd.Series, skipped: int) -> float:
    """The row sums' standard deviation over their mean, without the diagonals that a tool skips."""
    chrom, size = next(iter(TENTH.items()))
    counts = cooler.Cooler(str(matrix)).matrix(balance=False, sparse=True).fetch(chrom)
    weight = weights.fillna(0).to_numpy()[: size // BIN]
    counted = counts.data * (np.abs(counts.row - counts.col) >= skipped)
    sums = np.bincount(counts.row, counted * weight[counts.row] * weight[counts.col])
    return 1e6 * sums[sums > 0].std() / sums[sums > 0].mean()


def _matrix(path: Path, sizes: dict[str, int]) -> Path:
    if not path.exists():
        with whole(path) as draft:
            bins = cooler.binnify(pd.Series(sizes), BIN)
            cooler.create_cooler(str(draft), bins, _pixels(sizes), ordered=True, dupcheck=False)
    return path


def _pixels(sizes: dict[str, int]) -> Iterator[pd.DataFrame]:
    """Every pixel of the first diagonals, and beyond them a share that falls as 1 / distance."""
    rng, offset = np.random.default_rng(1), 0
    for count in (size // BIN for size in sizes.values()):
        far = np.sort(DENSE * (count / DENSE) ** rng.random((count, DRAWS))).astype(np.int32)
        distances = np.hstack([np.tile(np.arange(DENSE), (count, 1)), far])
        fits = distances < count - np.arange(count)[:, None]
        left, place = np.nonzero(fits & (np.diff(distances, prepend=-1) > 0))
        distance, bias = distances[left, place], rng.lognormal(0, 0.3, count)
        counts = 1 + rng.poisson(100 / (distance + 1) * bias[left] * bias[left + distance])
        ends = {"bin1_id": offset + left, "bin2_id": offset + left + distance}
        yield pd.DataFrame(ends | {"count": counts})
        offset += count


def _prediction() -> Prediction:
    """A site every 40 kb, all their pairs up to 1 Mb, and the likeliest of them called."""
    rng = np.random.default_rng(1)
    sites = pd.concat(
        pd.DataFrame(
            {"chrom": chrom, "start": np.sort(rng.integers(0, size - 1000, size // 40_000))}
        )
        for chrom, size in GENOME.items()
    ).reset_index(drop=True)
    sites = sites.assign(end=sites["start"] + 1000, position=sites["start"] + 500, strand=0)
    left, right = list_pairs(*partner_range(sites, DEFAULTS))
    probability = rng.random(len(left), np.float32)
    pairs = pd.DataFrame({"left": left, "right": right, "probability": probability, "model": "x"})
    called = np.sort(np.argsort(probability)[-CALLS:])
    loops = scores_table(sites, pairs.iloc[called]).astype({"chrom": "str"})
    return Prediction(
        sample="simulated",
        method="weaver",
        target="ctcf",
        assays=[],
        threshold=float(probability[called].min()),
        trained_on=[],
        held_out=[],
        basis="",
        facts={},
        sites=sites,
        pairs=pairs,
        loops=loops.assign(pair=called, support="unsupported"),
        user_pairs=pd.DataFrame(),
    )
