"""Comparing every two samples of a run, and the files that span them all."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from pathlib import Path

import numpy as np
import pandas as pd

from loop_weaver.biology.binding import binding_groups, binding_sites
from loop_weaver.biology.expression import Changes, from_levels, from_table
from loop_weaver.biology.figures import COLUMNS
from loop_weaver.biology.files import Skipped, write_bed, write_skipped
from loop_weaver.biology.pair import STATES, Findings, compare_pair
from loop_weaver.biology.profiles import MEASURED, Profile
from loop_weaver.calls.annotate import ORIENTATIONS
from loop_weaver.core.files import write_long, write_tsv
from loop_weaver.core.intervals import merge
from loop_weaver.core.progress import progress
from loop_weaver.core.tables import anchors

_GENES = "Differentially expressed genes"


def compare_samples(profiles: Sequence[Profile], seed: int, outdir: Path) -> None:
    """Write biology/between."""
    folder, found, bases = outdir / "biology" / "between", Findings(), []
    for own, other in progress(list(combinations(profiles, 2)), "Comparing"):
        changes = _changes(own, other, profiles)
        compare_pair(own, other, changes, seed, folder, found)
        if changes:
            bases.append((own.name, other.name, changes.basis, len(changes.genes)))
        elif all(one.genes["expression"].notna().any() for one in (own, other)):
            reason = f"Too few of its expressed genes have the same ID in {other.name}."
            found.skipped.append((_GENES, own.name, reason))
    for table, rows in found.rows.items():
        write_tsv(pd.DataFrame(rows, columns=COLUMNS), folder / f"{table}.tsv")
    tests = pd.DataFrame(bases, columns=["sample", "other", "basis", "genes"])
    write_tsv(tests, folder / "expression_tests.tsv")
    by_name = {profile.name: profile for profile in profiles}
    sharing = [
        row
        for (sample, name), states in sorted(found.states.items())
        for row in _write_loops(by_name[sample], name, states, folder / "samples" / sample)
    ]
    columns = ["loops", "sample", "found_in", "count"]
    write_tsv(pd.DataFrame(sharing, columns=columns), folder / "sharing.tsv")
    sites = binding_sites({profile.name: profile.peaks for profile in profiles})
    write_long(sites, folder / "binding_sites.tsv")
    write_tsv(binding_groups(sites, list(by_name)), folder / "binding_groups.tsv")
    write_skipped([*found.skipped, *_skipped(profiles, tests)], folder)


def _changes(own: Profile, other: Profile, profiles: Sequence[Profile]) -> Changes | None:
    """A sample's DESeq2-style table counts against the one sample that can be its reference."""
    for tested, reference in ((own, other), (other, own)):
        if _reference(tested, profiles) is reference and (
            changes := from_table(tested.genes, reference.genes)
        ):
            return changes if tested is own else changes.reversed()
    return from_levels(own.genes, other.genes)


def _reference(profile: Profile, profiles: Sequence[Profile]) -> Profile | None:
    """The only other sample, or else the only one without a table of its own."""
    others = [one for one in profiles if one is not profile]
    if len(others) > 1:
        others = [one for one in others if "padj" not in one.genes]
    return others[0] if "padj" in profile.genes and len(others) == 1 else None


def _write_loops(
    profile: Profile, name: str, states: Mapping[str, np.ndarray], folder: Path
) -> Iterator[tuple[str, str, str, int]]:
    """Write how each loop fares in each other sample, and count those in none, some and all."""
    loops, codes = profile.sets[name].loops, np.array(list(states.values()))
    fates = {f"vs_{other}": pd.Categorical.from_codes(one, STATES) for other, one in states.items()}
    orientation = pd.Categorical.from_codes(loops["orientation"], ORIENTATIONS)
    write_long(loops.assign(orientation=orientation, **fates), folder / f"{name}.loops.tsv")
    shared, undecided, specific = (one.any(axis=0) for one in (codes == 0, codes == 1, codes > 1))
    in_all, in_none = shared & ~undecided & ~specific, specific & ~undecided & ~shared
    for kind, chosen in (("shared", in_all), ("specific", in_none)):
        ends = merge(pd.concat(anchors(loops[chosen]), ignore_index=True))
        write_bed(ends, folder / f"{name}.{kind}_anchors.bed")
    yield name, profile.name, "all others", in_all.sum()
    if len(states) > 1:
        yield name, profile.name, "some others", (shared & ~in_all).sum()
    yield name, profile.name, "undecided", (undecided & ~shared).sum()
    yield name, profile.name, "no other", in_none.sum()


def _skipped(profiles: Sequence[Profile], tests: pd.DataFrame) -> Iterator[Skipped]:
    measured = [one for one in profiles if MEASURED in one.sets]
    for one in measured:
        if len(measured) == 1:
            yield "Comparing measured loops", one.name, "No other sample has measured loops."
        elif one.sets[MEASURED].loops["strength"].isna().all():
            yield "Strength of shared loops", one.name, "Its measured loops have no PET counts."
    tested = {*tests["sample"], *tests["other"]}
    for one in profiles:
        if "padj" in one.genes and _reference(one, profiles) is None:
            reason = (
                "Its table of differential expression was not used, as its reference is unclear. "
                "Give such a table for every sample but the reference."
            )
            yield _GENES, one.name, reason
        elif one.name not in tested and one.genes["expression"].isna().all():
            yield _GENES, one.name, "They need expression in both samples, or a DESeq2-style table."
