"""Sum up one sample's inputs and calls and, where it has loops, measure held-out accuracy."""

from pathlib import Path

from loop_weaver.calls.prediction import Prediction
from loop_weaver.core import store
from loop_weaver.core.files import write_json, write_tsv
from loop_weaver.core.sample import Sample
from loop_weaver.core.settings import DEFAULTS, Settings
from loop_weaver.core.skipping import attempt
from loop_weaver.core.targets import TARGETS
from loop_weaver.evaluation.accuracy import TABLES, accuracy_tables
from loop_weaver.evaluation.summary import overview, summary_tables
from loop_weaver.inputs.chromosomes import Chromosomes
from loop_weaver.inputs.pairs import read_predictions
from loop_weaver.methods import NAMES


def evaluate(
    *,
    sample: Path,
    predictions: list[Path],
    outdir: Path,
    compare: list[Path] | None = None,
    settings: Settings = DEFAULTS,
) -> None:
    """
    Args:
        predictions: The sample's folders from `step score`, one per method.
        compare: Other tools' predictions, to judge against this sample's loops by the same rule.
    """
    own = store.load(Sample, sample)
    scored = [store.load(Prediction, folder) for folder in predictions]
    scored.sort(key=lambda prediction: NAMES.index(prediction.method))
    folder = outdir / "evaluation" / own.name
    tables = summary_tables(own, scored, settings)
    if TARGETS[settings.target].loop_assays:
        others = {
            name: read_predictions(path, Chromosomes(own.sizes))
            for name, path in _named(compare or []).items()
        }
        with attempt("Accuracy", folder, own.name):
            tables |= accuracy_tables(own, scored, others, settings)
    for name in TABLES:
        (folder / f"{name}.tsv").unlink(missing_ok=True)
    for name, table in tables.items():
        write_tsv(table, folder / f"{name}.tsv")
    write_json(overview(own, scored, settings), folder / "summary.json")


def _named(paths: list[Path]) -> dict[str, Path]:
    """Files by their names; one that is taken gets the file's place in the list."""
    names = [*NAMES, *(path.name for path in paths)]
    return {
        path.name + f" ({place})" * (names.count(path.name) > 1): path
        for place, path in enumerate(paths, 1)
    }
