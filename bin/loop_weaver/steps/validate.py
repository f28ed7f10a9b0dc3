"""Check one sample's calls against its Hi-C matrix, and write hic/SAMPLE."""

from pathlib import Path

from loop_weaver.calls.prediction import Prediction
from loop_weaver.core import store
from loop_weaver.core.errors import InputError
from loop_weaver.core.sample import Sample
from loop_weaver.core.settings import DEFAULTS, Settings
from loop_weaver.hic.outputs import Outputs
from loop_weaver.hic.validation import validate_calls
from loop_weaver.hic.validation_outputs import write_validation
from loop_weaver.inputs.chromosomes import Chromosomes
from loop_weaver.inputs.matrix import open_matrix


def validate(
    *, sample: Path, prediction: Path, hic: list[Path], outdir: Path, settings: Settings = DEFAULTS
) -> None:
    """
    Args:
        prediction: The folder from `step score`.
        hic: The sample's matrices. Several are added up.
    """
    calls = store.load(Prediction, prediction)
    if calls.target == "hic_map":
        raise InputError("this is a contact map, which `step contact-map` judges.", prediction)
    matrix = open_matrix(
        hic, Chromosomes(store.load(Sample, sample).sizes), settings.hic_resolution
    )
    outputs = Outputs(outdir, calls)
    with outputs.attempt("Hi-C validation"):
        write_validation(validate_calls(calls, matrix, settings.seed), outputs)
