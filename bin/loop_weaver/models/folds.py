"""What is trained on and what is held out."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from loop_weaver.core.errors import InputError
from loop_weaver.core.tables import rows_by_chrom
from loop_weaver.features.labels import LOOP
from loop_weaver.methods.candidates import Candidates
from loop_weaver.models.model import Region

GENOME_FOLDS, PAIR_FOLDS = 4, 5
END = 2**62


def _bare(chrom: str) -> str:
    return chrom.strip().lower().removeprefix("chr")


def choose_chroms(choice: str | None, chroms: Sequence[str]) -> list[str]:
    """Those of `chroms` that --train_chroms names."""
    if choice is None:
        return list(chroms)
    names = {_bare(name) for name in choice.split(",")} - {""}
    known = {_bare(chrom) for chrom in chroms}
    if names in ({"odd"}, {"even"}):
        odd = names == {"odd"}
        names = {name for name in known if name.isdecimal() and int(name) % 2 == odd}
        names |= known & {"x"} if odd else set()
    if not names or names - known:
        raise InputError(
            f"train_chroms '{choice}' does not name chromosomes with candidate pairs. "
            f"Use odd, even or a comma list of {', '.join(chroms[:30])}."
        )
    if names == known:
        raise InputError(f"train_chroms '{choice}' leaves nothing to score. Name fewer, or none.")
    return [chrom for chrom in chroms if _bare(chrom) in names]


def whole_chroms(chroms: Sequence[str]) -> list[Region]:
    return [Region(chrom, 0, END) for chrom in chroms]


def sites_in(candidates: Candidates, regions: Sequence[Region]) -> np.ndarray:
    """Per site, whether it lies in one of `regions`."""
    positions, by_chrom = candidates.sites["position"].to_numpy(), rows_by_chrom(candidates.sites)
    inside = np.zeros(len(positions), bool)
    for chrom, start, end in regions:
        rows = by_chrom.get(chrom, np.empty(0, int))
        inside[rows] |= (positions[rows] >= start) & (positions[rows] < end)
    return inside


def loops_per_chrom(data: Sequence[Candidates]) -> Counter[str]:
    loops: Counter[str] = Counter()
    for candidates in data:
        for chrom, rows in candidates.chromosomes():
            loops[chrom] += int((candidates.labels[rows] == LOOP).sum())
    return loops


def genome_folds(
    data: Sequence[Candidates], loops: Counter[str], count: int = GENOME_FOLDS
) -> list[list[Region]]:
    """Deal the chromosomes of `loops` into folds with about as many loops each.

    A lone chromosome is cut into stretches instead, between domains where there are any.
    """
    if len(loops) > 1:
        folds: list[list[str]] = [[] for _ in range(min(count, len(loops)))]
        for chrom, _ in loops.most_common():
            min(folds, key=lambda fold: sum(loops[name] for name in fold)).append(chrom)
        return [whole_chroms(fold) for fold in folds]
    (chrom,) = loops
    starts = np.concatenate([_loop_starts(candidates, chrom) for candidates in data])
    cuts = np.quantile(starts, np.arange(1, count) / count, method="lower")
    edges = [0, *np.unique(cuts[cuts > starts.min()]).tolist(), END]
    return [[Region(chrom, edges[k], edges[k + 1])] for k in range(len(edges) - 1)]


def _loop_starts(candidates: Candidates, chrom: str) -> np.ndarray:
    """Where each loop of `chrom` starts, or its domain does."""
    sites = candidates.sites.iloc[candidates.left[candidates.labels == LOOP]]
    sites = sites[sites["chrom"] == chrom]
    domain_starts = np.append(candidates.domains["start"], END)[sites["domain"]]
    return np.minimum(sites["position"].to_numpy(), domain_starts)


def pair_folds(candidates: Candidates, rows: np.ndarray) -> np.ndarray:
    """A fold for each pair, as if random, that depends on its two positions alone."""
    positions = candidates.sites["position"].to_numpy().astype(np.uint64)
    mixed = (positions[candidates.left[rows]] << np.uint64(32)) ^ positions[candidates.right[rows]]
    for multiplier in (0xBF58476D1CE4E5B9, 0x94D049BB133111EB):
        mixed = (mixed ^ (mixed >> np.uint64(30))) * np.uint64(multiplier)
    return ((mixed >> np.uint64(33)) % np.uint64(PAIR_FOLDS)).astype(np.int8)
