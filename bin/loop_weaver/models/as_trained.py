"""A model holds for candidates made as its own were: by one edition, and at one bin size."""

from collections.abc import Sequence
from dataclasses import replace

from loop_weaver.core.errors import InputError
from loop_weaver.core.sample import Sample
from loop_weaver.core.settings import Settings
from loop_weaver.methods import find_method
from loop_weaver.methods.candidates import Candidates, find_candidates
from loop_weaver.methods.method import Method
from loop_weaver.models.model import Card


def remembered(data: Sequence[Candidates]) -> dict[str, int]:
    """What a card's provenance gains: the training samples' bin size, if their sites are bins."""
    sizes = {one.sample: int(one.facts["resolution"]) for one in data if "resolution" in one.facts}
    if len(set(sizes.values())) > 1:
        each = ", ".join(f"{sample} at {size}" for sample, size in sizes.items())
        raise InputError(
            f"one model needs one bin size, but the matrices were read as follows: {each}. "
            "Set hic_resolution to a bin size that they all have."
        )
    return {"resolution": min(sizes.values())} if sizes else {}


def settings_for(card: Card, settings: Settings) -> Settings:
    """`settings` at the model's bin size, if it has one."""
    resolution = card.provenance.get("resolution", settings.hic_resolution)
    if settings.hic_resolution not in (None, resolution):
        raise InputError(
            f"this model predicts bins of {resolution} bases, not {settings.hic_resolution}. "
            "Leave hic_resolution out, or train a model at that bin size."
        )
    return replace(settings, hic_resolution=resolution)


def method_of(card: Card) -> Method:
    return find_method(card.method, card.target, card.edition)


def candidates_for(
    card: Card, sample: Sample, settings: Settings, made: Candidates | None = None
) -> Candidates:
    """Those already `made`, before the model was known, if they suit it. Otherwise new ones."""
    if made and made.method is method_of(card):
        return rebinned(sample, made, settings)
    return find_candidates(sample, card.method, settings, card.assays, card.edition)


def rebinned(sample: Sample, made: Candidates, settings: Settings) -> Candidates:
    """Candidates at the bin size of `settings`."""
    if made.facts.get("resolution") in (None, settings.hic_resolution):
        return made
    return find_candidates(sample, made.method_name, settings, made.assays, made.edition)
