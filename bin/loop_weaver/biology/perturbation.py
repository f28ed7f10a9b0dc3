"""The loops that an edit makes and breaks, by scoring its neighbourhood before and after."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from loop_weaver.biology.edits import INVERT, Edit, edited, rearranged
from loop_weaver.calls.calling import call_loops
from loop_weaver.core import tables
from loop_weaver.core.errors import InputError
from loop_weaver.core.matching import as_points, hits, is_hit
from loop_weaver.core.sample import Sample
from loop_weaver.core.settings import Settings
from loop_weaver.features.labels import UNKNOWN
from loop_weaver.methods.candidates import Candidates, describe_sites
from loop_weaver.models.as_trained import method_of
from loop_weaver.models.model import Card, Model, Region
from loop_weaver.models.scoring import score_pairs

LEAST_CHANGE = 0.05
CHANGES = ("lost", "gained", "weakened", "strengthened")
_SCORED = {**tables.SPANS, "strand1": "int8", "strand2": "int8", "probability": "float32"}


@dataclass(frozen=True)
class Outcome:
    """One edit's effect. Every coordinate is that of the unedited reference."""

    edit: Edit
    view: Region
    """The edit and a loop's length to either side: both anchors of every pair below lie here."""
    parts: tuple[Sample, Sample]
    """The peaks and motifs before and after."""
    scores: tuple[pd.DataFrame, pd.DataFrame]
    """Before and after: `SPANS`, strands, `probability`, and whether the pair is `called`."""
    changes: pd.DataFrame
    """`SPANS`, strands, `change`, and the probabilities `before` and `after`."""

    def edited_counts(self) -> tuple[int, int]:
        """How many peaks of the model's assays, and how many motifs, the edit changed."""

        def changed(old: pd.DataFrame, new: pd.DataFrame) -> int:
            return int((old.merge(new, "left", indicator=True)["_merge"] == "left_only").sum())

        before, after = self.parts
        if self.edit.action == INVERT:
            summits = np.concatenate([peaks["summit"] for peaks in before.peaks.values()])
            peaks = int(self.edit.holds(summits).sum())
        else:
            peaks = sum(changed(old, after.peaks[assay]) for assay, old in before.peaks.items())
        return peaks, changed(before.motifs, after.motifs)


def check_model(card: Card) -> None:
    if card.method != "weaver" or card.target == "hic_map":
        raise InputError(
            f"edits need a weaver model of loops, and this is a {card.method} model for the "
            f"target {card.target}. Use a built-in model, or train one with the method weaver."
        )


def try_edit(sample: Sample, model: Model, edit: Edit, settings: Settings) -> Outcome:
    """Apply one edit alone. Only the genome-wide part of `model` is used."""
    check_model(model.card)
    model, reach = replace(model, folds=[], locals=[]), settings.max_length
    size = sample.sizes[edit.chrom]
    view = Region(edit.chrom, max(edit.start - reach, 0), min(edit.end + reach, size))
    before = sample.only(model.card.assays).within(edit.chrom, 0, size)
    after = edited(before, edit)
    scores = (
        _score(before, model, view, None, settings),
        _score(rearranged(after, edit), model, view, edit, settings),
    )
    apart = method_of(model.card).same_loop
    return Outcome(edit, view, (before, after), scores, _changes(*scores, apart))


def _score(
    part: Sample, model: Model, view: Region, edit: Edit | None, settings: Settings
) -> pd.DataFrame:
    card, nothing = model.card, tables.empty({**_SCORED, "called": "bool"})
    method = method_of(card)
    if (anchors := method.anchors(part, settings)).empty:
        return nothing
    sites = describe_sites(method, anchors, part, settings)
    position = sites["position"].to_numpy()
    origin = edit.back(position) if edit else position
    in_view = (origin >= view.start) & (origin < view.end)
    left, right = method.pairs(sites, part, settings)
    kept = in_view[left] & in_view[right]
    if not kept.any():
        return nothing
    left, right = left[kept], right[kept]
    pairs = pd.DataFrame({"left": left, "right": right, "label": UNKNOWN})
    candidates = Candidates(
        part.name, "", card.method, card.edition, card.target, card.assays, card.lengths, sites,
        pairs, tables.empty(tables.SPANS), part.domains, {},
    )  # fmt: skip
    pairs["probability"] = score_pairs(model, candidates, np.arange(len(pairs)))[0]
    threshold = card.threshold if settings.threshold is None else settings.threshold
    called = np.isin(pairs.index, call_loops(sites, pairs, threshold, method.same_loop))
    # An inversion can swap two sites. Strands stay as the loop meets them, left and right.
    swapped = origin[left] > origin[right]
    first, second = np.where(swapped, right, left), np.where(swapped, left, right)
    start, end = (sites[bound].to_numpy() + origin - position for bound in ("start", "end"))
    strand = sites["strand"].to_numpy()
    anchors = start[first], end[first], start[second], end[second]
    columns = view.chrom, *anchors, strand[left], strand[right], pairs["probability"]
    return pd.DataFrame(dict(zip(_SCORED, columns, strict=True))).assign(called=called)


def _changes(before: pd.DataFrame, after: pd.DataFrame, apart: int) -> pd.DataFrame:
    """The calls whose probability moves. Pairs under `apart` bases apart are at one place."""

    def elsewhere(state: pd.DataFrame, other: pd.DataFrame) -> pd.DataFrame:
        """A state's calls, with the best probability at their place in the other state."""
        calls, there = state[state["called"]], as_points(other)
        call, pair = hits(calls, there, apart - 1)
        best = np.zeros(len(calls), np.float32)
        np.maximum.at(best, call, there["probability"].to_numpy()[pair])
        return calls.assign(best=best, stays=is_hit(calls, there[there["called"]], apart - 1))

    old = elsewhere(before, after).rename(columns={"probability": "before", "best": "after"})
    new = elsewhere(after, before).rename(columns={"probability": "after", "best": "before"})
    rows = pd.concat([old, new[~new["stays"]]], ignore_index=True)
    rise = rows["after"] - rows["before"]
    kind = np.array(CHANGES)[2 * rows["stays"].to_numpy(int) + (rise > 0).to_numpy()]
    # A call can also vanish, or appear, by a neighbour's doing: then its own change points away.
    as_expected = rows["stays"] | ((rows.index >= len(old)) == (rise > 0))
    rows = rows.assign(change=kind)[as_expected & (rise.abs() >= LEAST_CHANGE)]
    columns = [*tables.SPANS, "strand1", "strand2", "change", "before", "after"]
    return rows[columns].sort_values(["start1", "start2"], ignore_index=True)
