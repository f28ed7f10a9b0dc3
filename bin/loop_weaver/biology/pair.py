"""Every analysis of two samples, in both directions, and the files of that pair."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from loop_weaver.biology import plasticity, regulation
from loop_weaver.biology.comparison import Comparison, Draw
from loop_weaver.biology.expression import Changes
from loop_weaver.biology.figures import AS_GIVEN, MATCHED, Analysis, summarise
from loop_weaver.biology.files import Skipped, write_bed, write_genes
from loop_weaver.biology.profiles import MEASURED, Profile
from loop_weaver.core.files import write_tsv

STATES = ("shared", "undecided", *plasticity.CAUSES)
_LISTS = {
    "up_in_own_loops": "own loops",
    "up_in_shared_loops": "shared loops",
    "up_in_others_loops": "other's loops",
}


@dataclass(frozen=True)
class Findings:
    """What the pairs of a run add up to."""

    rows: dict[str, list[tuple[object, ...]]] = field(default_factory=lambda: defaultdict(list))
    """By analysis, in the order of `figures.COLUMNS`."""
    states: dict[tuple[str, str], dict[str, np.ndarray]] = field(
        default_factory=lambda: defaultdict(dict)
    )
    """By sample and set, then by other sample: each loop's place in `STATES`, or -1."""
    skipped: list[Skipped] = field(default_factory=list)


def compare_pair(
    own: Profile, other: Profile, changes: Changes | None, seed: int, folder: Path, found: Findings
) -> None:
    """`changes` are positive for genes that are higher in `own`."""
    draws: dict[str, dict[str, list[Draw]]] = {}
    for name in sorted(own.sets.keys() & other.sets.keys()):
        comparison = Comparison(name, own, other)
        if not comparison.chroms:
            reason = f"Its loops and those of {other.name} have no chromosome in common."
            found.skipped.append(("Shared and specific loops", own.name, reason))
            continue
        draws[name] = {AS_GIVEN: [comparison.as_given()]}
        if matched := comparison.matched(seed):
            draws[name][MATCHED] = matched
        elif name == MEASURED:
            larger = max(own, other, key=lambda one: len(one.sets[MEASURED].loops))
            reason = "Its loops have no PET counts to thin, so they are compared as given."
            found.skipped.append(("Matching depth", larger.name, reason))
    _one_way(own, other, changes, draws, folder, found)
    mirrored = {
        name: {depth: [(b, a) for a, b in repeats] for depth, repeats in depths.items()}
        for name, depths in draws.items()
    }
    _one_way(other, own, changes and changes.reversed(), mirrored, folder, found)


def _one_way(
    own: Profile,
    other: Profile,
    changes: Changes | None,
    draws: dict[str, dict[str, list[Draw]]],
    folder: Path,
    found: Findings,
) -> None:
    folder = folder / "samples" / own.name / f"vs_{other.name}"
    enhancers = None
    if own.enhancers is not None and other.enhancers is not None:
        enhancers = regulation.split_super_enhancers(own.enhancers, other.enhancers)
        for kind, regions in enhancers.items():
            write_bed(regions, folder / f"{kind}_super_enhancers.bed")
    if changes:
        up = changes.genes.iloc[changes.up_and_unchanged()[0]]
        write_tsv(up.drop(columns="changed").assign(basis=changes.basis), folder / "up_genes.tsv")
        write_genes(changes.genes, folder / "tested_genes.txt")
    for name, depths in draws.items():
        comparison, given = Comparison(name, own, other), depths[AS_GIVEN][0]
        cause = plasticity.causes(comparison)
        masks = [given[0].shared, given[0].undecided, given[0].specific]
        state = np.select(masks, [0, 1, cause + 2], -1)
        found.states[own.name, name][other.name] = state.astype(np.int8)
        analyses = dict(_of_loops(comparison, cause))
        if enhancers:
            analyses["super_enhancers"] = regulation.super_enhancers(comparison, enhancers)
        if changes:
            genes = regulation.GenesInLoops(comparison, changes)
            analyses["expression"] = genes.figures
            _write_lists(genes, given, folder)
        jobs = [(*analysis, *depth) for analysis in analyses.items() for depth in depths.items()]
        jobs.append(("hubs", plasticity.hubs(comparison), AS_GIVEN, [given]))
        for table, analysis, depth, repeats in jobs:
            key = name, own.name, other.name, depth
            found.rows[table] += [(*key, *row) for row in summarise(analysis, repeats)]


def _of_loops(comparison: Comparison, cause: np.ndarray) -> Iterator[tuple[str, Analysis]]:
    yield "overlap", plasticity.overlap(cause)
    yield "orientation", plasticity.orientation(comparison)
    if comparison.sets[0].loops["strength"].notna().any():
        yield "strength", plasticity.strength(comparison)


def _write_lists(genes: regulation.GenesInLoops, given: Draw, folder: Path) -> None:
    table, up, name = genes.changes.genes, genes.groups["up"], genes.comparison.name
    places = genes.places(*given)[up]
    for file, place in _LISTS.items():
        there = up[places == regulation.PLACES.index(place)]
        write_genes(table.iloc[there], folder / f"{name}.{file}.txt")
    write_genes(table.iloc[genes.groups["unchanged"]], folder / f"{name}.unchanged.txt")
