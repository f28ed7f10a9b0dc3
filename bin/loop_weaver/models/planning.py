"""Which models a run needs, worked out from the samples' assays alone."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from loop_weaver.core.errors import InputError
from loop_weaver.core.targets import TARGETS
from loop_weaver.methods import find_method
from loop_weaver.models.model import Card
from loop_weaver.models.model_file import read_cards

BUILT_IN = Path(__file__).parent / "built_in"


@dataclass(frozen=True)
class Job:
    """One model, and the samples that it scores."""

    method: str
    assays: list[str]
    train_on: list[str]
    """Empty for a model that is given or built in."""
    scores: list[str]


def model_path(model: str | Path) -> Path:
    """The file behind --model: a built-in model's name, or else a path."""
    names = sorted(path.stem for path in BUILT_IN.glob("*.model"))
    if str(model) in names:
        return BUILT_IN / f"{model}.model"
    if not Path(model).is_file():
        raise InputError(f"no such model. Give a .model file, or one of {', '.join(names)}.", model)
    return Path(model)


def widest_fit(cards: Sequence[Card], sample: str, assays: Collection[str], target: str) -> Card:
    """The model that uses the most of a sample's assays and needs no other."""
    if cards[0].target != target:
        raise InputError(
            f"this model predicts the target {cards[0].target}, not {target}. "
            f"Set the target to {cards[0].target}, or use another model."
        )
    fitting = [card for card in cards if set(card.assays) <= set(assays)]
    if not fitting:
        lacking = min((sorted(set(card.assays) - set(assays)) for card in cards), key=len)
        raise InputError(
            f"sample {sample} lacks {', '.join(lacking)}, which this model needs. Add them, use a "
            "built-in model, or train again with this sample in the samplesheet."
        )
    return max(fitting, key=lambda card: len(card.assays))


def plan_jobs(
    assays: Mapping[str, Collection[str]],
    train_on: Sequence[str],
    methods: Sequence[str],
    target: str,
    model: str | Path | None = None,
) -> list[Job]:
    """Every sample of `assays` once per method.

    With no samples to `train_on`, `model` is used: by default the target's built-in one, whose
    name is the target's.
    """
    protein = TARGETS[target].protein
    if lacking := [sample for sample in assays if protein not in assays[sample]]:
        raise InputError(f"the target {target} needs {protein} peaks for {', '.join(lacking)}.")
    jobs: dict[tuple[str, ...], Job] = {}
    for name in methods:
        method = find_method(name, target)
        cards = [] if train_on else _given_cards(model, name, target)
        for sample, own in assays.items():
            if train_on:
                panel = method.panel(set(own).intersection(*(assays[one] for one in train_on)))
            else:
                panel = widest_fit(cards, sample, own, target).assays
            job = jobs.setdefault((name, *panel), Job(name, panel, sorted(train_on), []))
            job.scores.append(sample)
    return list(jobs.values())


def _given_cards(model: str | Path | None, method: str, target: str) -> list[Card]:
    if model is None and (method != "weaver" or not (BUILT_IN / f"{target}.model").exists()):
        raise InputError(
            f"there is nothing to train on, and no built-in {method} model for the target "
            f"{target}. Add loops (for hic_map, a hic row) to the samplesheet, or name a model."
        )
    cards = read_cards(model_path(model or target))
    if cards[0].method != method:
        raise InputError(f"this is a {cards[0].method} model. Set the method to that alone.", model)
    return cards
