"""The model file: a zip of one JSON index and each estimator's own bytes. See docs/models.md."""

import json
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from loop_weaver.core.errors import InputError
from loop_weaver.core.files import whole
from loop_weaver.models.learners import Estimator
from loop_weaver.models.model import Card, Fold, Local, Model, Region

FORMAT, VERSION = "loop-weaver model", 2
INDEX = "index.json"


def save_models(models: Sequence[Model], path: Path) -> None:
    with whole(path) as draft, zipfile.ZipFile(draft, "w") as file:

        def put(name: str, data: bytes) -> None:
            file.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, 1)

        def stored(estimator: Estimator) -> dict[str, str]:
            name = f"estimators/{len(file.filelist)}.{estimator.kind}"
            put(name, estimator.data)
            entry = {"kind": estimator.kind, "file": name}
            if estimator.network:
                entry["network"] = f"estimators/{len(file.filelist)}.npz"
                put(entry["network"], estimator.network)
            return entry

        entries = [
            {
                "card": asdict(model.card),
                "estimator": model.estimator and stored(model.estimator),
                "folds": [
                    {"regions": fold.regions, "estimator": stored(fold.estimator)}
                    for fold in model.folds
                ],
                "locals": [
                    {
                        "name": local.name,
                        "region": local.region,
                        "estimator": stored(local.estimator),
                        "folds": [stored(estimator) for estimator in local.folds],
                    }
                    for local in model.locals
                ],
            }
            for model in models
        ]
        index = {"format": FORMAT, "version": VERSION, "models": entries}
        put(INDEX, json.dumps(index, indent=1).encode())


@contextmanager
def _opened(path: Path) -> Iterator[tuple[zipfile.ZipFile, list[dict[str, Any]]]]:
    try:
        with zipfile.ZipFile(path) as file:
            index = json.loads(file.read(INDEX))
            if index["version"] > VERSION:
                raise InputError(
                    f"this model has format version {index['version']}, and this release reads up "
                    f"to {VERSION}. Upgrade Loop Weaver.",
                    path,
                )
            if index["version"] == 1:
                for entry in index["models"]:
                    entry["card"]["edition"] = 1
            yield file, index["models"]
    except (zipfile.BadZipFile, zlib.error, KeyError, TypeError, ValueError) as problem:
        raise InputError(
            "this is not a whole Loop Weaver model. Give a run's models/METHOD.model.", path
        ) from problem


def read_cards(path: Path) -> list[Card]:
    with _opened(path) as (_, entries):
        return [Card(**entry["card"]) for entry in entries]


def load_models(paths: Sequence[Path], assays: Sequence[str] | None = None) -> list[Model]:
    """The files' models, or those of one panel, with local batches joined to their genome model."""
    pieces = [piece for path in paths for piece in _read(path, assays)]
    models = []
    for model in (piece for piece in pieces if piece.estimator is not None):
        same = [piece for piece in pieces if piece.card.assays == model.card.assays]
        parts = sorted((part for piece in same for part in piece.locals), key=lambda p: p.region)
        known = {key: value for piece in same for key, value in piece.card.provenance.items()}
        card = replace(model.card, provenance=dict(sorted(known.items())))
        models.append(replace(model, card=card, locals=parts))
    return sorted(models, key=lambda model: model.card.assays)


def _read(path: Path, assays: Sequence[str] | None) -> list[Model]:
    with _opened(path) as (file, entries):

        def get(entry: dict[str, str]) -> Estimator:
            network = file.read(entry["network"]) if "network" in entry else None
            return Estimator(entry["kind"], file.read(entry["file"]), network)

        return [
            Model(
                Card(**entry["card"]),
                entry["estimator"] and get(entry["estimator"]),
                [
                    Fold([Region(*region) for region in fold["regions"]], get(fold["estimator"]))
                    for fold in entry["folds"]
                ],
                [
                    Local(
                        local["name"],
                        Region(*local["region"]),
                        get(local["estimator"]),
                        [get(fold) for fold in local["folds"]],
                    )
                    for local in entry["locals"]
                ],
            )
            for entry in entries
            if assays is None or entry["card"]["assays"] == list(assays)
        ]


def published(model: Model) -> Model:
    """A model without its held-out folds, which serve only the run that fitted them."""
    card = replace(model.card, scores_own_chroms=True)
    return Model(card, model.estimator, locals=[replace(one, folds=[]) for one in model.locals])
