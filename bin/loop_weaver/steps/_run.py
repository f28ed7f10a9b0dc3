"""What the plan step knows of a run, and the ids by which its jobs name each other's outputs."""

from collections.abc import Iterable
from dataclasses import dataclass

from loop_weaver.inputs.samplesheet import Row
from loop_weaver.models.planning import Job as ModelJob


@dataclass(frozen=True)
class Run:
    samples: dict[str, list[Row]]
    models: list[ModelJob]
    given_model: str | None
    target: str
    scope: str
    batches: int
    evaluate: str
    analysis_rows: int

    def rows(self, sample: str, kind: str) -> list[Row]:
        return [row for row in self.samples[sample] if row.type == kind]

    @property
    def methods(self) -> list[str]:
        return list(dict.fromkeys(model.method for model in self.models))

    def predictions(self, *samples: str) -> list[str]:
        return [prediction_id(sample, method) for sample in samples for method in self.methods]

    def fitted(self, model: ModelJob) -> list[str]:
        """The parts of a trained model: the genome-wide one, then each batch."""
        batches = range(0 if self.scope == "genome" else self.batches)
        return [_panel(model), *(f"{batch}/{_panel(model)}" for batch in batches)]


def prediction_id(sample: str, method: str) -> str:
    """Also the start of the prediction's paths under predictions/."""
    return f"{sample}/{method}"


def feature_ids(model: ModelJob, samples: Iterable[str] | None = None) -> dict[str, str]:
    """By sample: for `samples`, or else for all that the model is trained on or scores."""
    names = sorted({*model.train_on, *model.scores}) if samples is None else samples
    return {sample: f"{sample}/{_panel(model)}" for sample in names}


def _panel(model: ModelJob) -> str:
    return f"{model.method}/{'+'.join(model.assays)}"
