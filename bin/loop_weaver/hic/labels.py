"""The labels of the target `hic_map`: how a pixel ranks among those at the same distance."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from loop_weaver.core.intervals import Indices
from loop_weaver.core.sample import Sample
from loop_weaver.core.settings import Settings
from loop_weaver.features.labels import LOOP, NO_LOOP, UNKNOWN
from loop_weaver.hic.band import Band, read_band
from loop_weaver.inputs.chromosomes import Chromosomes
from loop_weaver.inputs.matrix import Matrix, open_matrix
from loop_weaver.methods.candidates import Candidates, find_candidates

CONTACT, NO_CONTACT = 0.15, 0.85
MOST_EXAMPLES = 100_000
"""Of either class, per sample."""


def label_pixels(contact: np.ndarray) -> np.ndarray:
    """A band's labels. A pixel's score is the share of its diagonal that is at least as strong.

    So tied pixels all take their worst rank, and an empty pixel is never a contact.
    """
    score = pd.DataFrame(contact).rank(method="max", ascending=False, pct=True).to_numpy()
    labels = np.select([score <= CONTACT, score >= NO_CONTACT], [LOOP, NO_LOOP], UNKNOWN)
    return labels.astype(np.int8)


def pixels_of(candidates: Candidates, rows: np.ndarray) -> Indices:
    """Where some pairs of bins lie in their chromosome's band."""
    bins = candidates.sites["start"].to_numpy() // int(candidates.facts["resolution"])
    left = bins[candidates.left[rows]]
    return left, bins[candidates.right[rows]] - left


def bands(candidates: Candidates, matrix: Matrix) -> Iterator[tuple[str, np.ndarray, Band]]:
    """Each chromosome that has pairs and is in the matrix, with its pairs' rows and its band."""
    width = candidates.lengths[1] // matrix.resolution + 2
    for chrom, rows in candidates.chromosomes():
        if chrom in matrix.sizes:
            yield chrom, rows, read_band(matrix, chrom, width)


def evened(labels: np.ndarray, seed: int) -> np.ndarray:
    """Equally many of either class, drawn at random; the other pixels become `UNKNOWN`.

    In the domains of a deep matrix, contacts lead by about ten to one. A model of them all would
    give nearly every pixel a probability above 0.5.
    """
    rng = np.random.default_rng(seed)
    classes = {label: np.flatnonzero(labels == label) for label in (LOOP, NO_LOOP)}
    count = min(MOST_EXAMPLES, *map(len, classes.values()))
    kept = np.full(len(labels), UNKNOWN, np.int8)
    for label, rows in classes.items():
        kept[rng.choice(rows, count, replace=False)] = label
    return kept


def with_labels(candidates: Candidates, labels: np.ndarray) -> Candidates:
    return replace(candidates, pairs=candidates.pairs.assign(label=labels))


def map_candidates(
    sample: Sample,
    method: str,
    hic: Sequence[Path],
    settings: Settings,
    assays: list[str] | None = None,
) -> Candidates:
    """A sample's pairs of bins, at its matrix's resolution and labelled from it for training."""
    matrix = open_matrix(hic, Chromosomes(sample.sizes), settings.hic_resolution)
    settings = replace(settings, target="hic_map", hic_resolution=matrix.resolution)
    candidates = find_candidates(sample, method, settings, assays)
    labels = np.full(len(candidates.pairs), UNKNOWN, np.int8)
    for _, rows, band in bands(candidates, matrix):
        labels[rows] = label_pixels(band.contact)[pixels_of(candidates, rows)]
    return with_labels(candidates, evened(labels, settings.seed))
