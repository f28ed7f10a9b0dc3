"""Judging a predicted contact map, and its files under hic/."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from loop_weaver.core.errors import InputError
from loop_weaver.core.sample import Sample
from loop_weaver.core.settings import Settings
from loop_weaver.core.skipping import CannotRun
from loop_weaver.hic.map_protocols import DOMAINS, Figures, Protocols
from loop_weaver.hic.outputs import Outputs
from loop_weaver.hic.predicted_map import PredictedMap
from loop_weaver.inputs.chromosomes import Chromosomes
from loop_weaver.inputs.matrix import Matrix, open_matrix
from loop_weaver.methods.candidates import Candidates


def write_assessment(
    sample: Sample,
    predicted: PredictedMap,
    hic: Sequence[Path],
    others: Sequence[Candidates],
    settings: Settings,
    learner: str,
    outputs: Outputs,
) -> None:
    """`others` are the labelled candidates of the samples to transfer from."""
    with outputs.attempt("Contact map accuracy"):
        matrix = _matrix(hic, sample, settings)
        predicted = predicted.beside(matrix)
        outputs.matrix(matrix.resolution, predicted.balancing, caveats=[])
        if not predicted.measured:
            raise CannotRun("The matrix has no chromosome of the map that can be balanced.")
        figures = _figures(Protocols(sample, predicted, settings, learner), others, outputs)
        outputs.table("map_accuracy", pd.DataFrame(figures))
    outputs.table("map_coverage", predicted.coverage(sample.loops))
    if region := predicted.some_region():
        outputs.region(region)


def _matrix(hic: Sequence[Path], sample: Sample, settings: Settings) -> Matrix:
    if not hic:
        raise CannotRun("The sample has no hic row to compare its predicted map with.")
    chromosomes = Chromosomes(sample.sizes)
    open_matrix(hic, chromosomes)  # A bad file is an error; one with other bins is not.
    try:
        return open_matrix(hic, chromosomes, settings.hic_resolution)
    except InputError as problem:
        size = f"{settings.hic_resolution:,}"
        raise CannotRun(f"The model has bins of {size} bases, and the matrix has not.") from problem


def _figures(protocols: Protocols, others: Sequence[Candidates], outputs: Outputs) -> list[Figures]:
    figures: list[Figures] = []

    def lacking(protocol: str) -> bool:
        return all(row["protocol"] != protocol for row in figures)

    with outputs.attempt("Accuracy of this run's contact map"):
        figures.append(protocols.of_this_run())
    with outputs.attempt("Contact map on held-out domains"):
        figures += [protocols.held_out_domains()] if lacking(DOMAINS) else []
    with outputs.attempt("Contact map under the 80/20 split"):
        figures.append(protocols.split())
    for other in others:
        with outputs.attempt(f"Contact map transfer from {other.sample}"):
            figures += (
                [protocols.transfer(other)] if lacking(f"transfer from {other.sample}") else []
            )
    return figures
