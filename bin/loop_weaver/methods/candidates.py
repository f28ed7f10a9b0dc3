"""A method applied to a sample: its sites, its pairs and their labels."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from loop_weaver.core.errors import InputError
from loop_weaver.core.intervals import around, holding, touches
from loop_weaver.core.sample import Sample
from loop_weaver.core.settings import Settings
from loop_weaver.core.tables import SPANS, rows_by_chrom
from loop_weaver.core.targets import TARGETS
from loop_weaver.features.labels import UNKNOWN
from loop_weaver.features.motifs import strongest_motif
from loop_weaver.features.pairs import Pairs, compute, spans
from loop_weaver.methods import EDITION, find_method
from loop_weaver.methods.method import Method

Rows = np.ndarray | slice
CHUNK = 16_384


@dataclass(frozen=True)
class Candidates:
    sample: str
    fingerprint: str
    """Tells a model's training samples from others, whatever they are named."""
    method_name: str
    edition: int
    target: str
    assays: list[str]
    lengths: list[int]
    sites: pd.DataFrame
    """`chrom`, `start`, `end`, `position`, motif `strand`, `domain` row or -1, the method's own."""
    pairs: pd.DataFrame
    """`left` and `right` rows of `sites`, in that order, and `label`."""
    loops: pd.DataFrame
    """The measured loops behind the labels, as `SPANS`."""
    domains: pd.DataFrame
    facts: dict[str, float | str]

    @property
    def method(self) -> Method:
        return find_method(self.method_name, self.target, self.edition)

    @cached_property
    def left(self) -> np.ndarray:
        return self.pairs["left"].to_numpy()

    @cached_property
    def right(self) -> np.ndarray:
        return self.pairs["right"].to_numpy()

    @cached_property
    def labels(self) -> np.ndarray:
        return self.pairs["label"].to_numpy()

    @cached_property
    def columns(self) -> dict[str, np.ndarray]:
        return {name: self.sites[name].to_numpy() for name in self.sites.columns.drop("chrom")}

    @cached_property
    def feature_names(self) -> list[str]:
        return compute(self.method.features, self.view(slice(0)))[0]

    def view(self, rows: Rows) -> Pairs:
        left, right = self.left[rows].astype(np.intp), self.right[rows].astype(np.intp)
        return Pairs(self.columns, self.assays, left, right)

    def matrix(self, rows: np.ndarray) -> np.ndarray:
        """The features of some pairs: float32, one row each, columns as in `feature_names`."""
        features = self.method.features
        values = np.empty((len(rows), len(self.feature_names)), np.float32)
        for at in range(0, len(rows), CHUNK):
            values[at : at + CHUNK] = compute(features, self.view(rows[at : at + CHUNK]))[1]
        return values

    def spans(self, rows: Rows = slice(None)) -> pd.DataFrame:
        return spans(self.sites, self.left[rows], self.right[rows])

    def chromosomes(self) -> Iterator[tuple[str, np.ndarray]]:
        """Each chromosome that has pairs, with their rows."""
        for chrom, _, own in self._split(self.left):
            yield chrom, np.arange(own.start, own.stop)

    def by_chromosome(self, rows: np.ndarray) -> Iterator[tuple[slice, slice]]:
        """For each chromosome among sorted `rows`: all its sites, and its part of `rows`."""
        return ((sites, own) for _, sites, own in self._split(self.left[rows]))

    def _split(self, left: np.ndarray) -> Iterator[tuple[str, slice, slice]]:
        for chrom, sites in self._sites_by_chrom.items():
            bounds = np.array([sites[0], sites[-1] + 1], np.int32)
            first, stop = np.searchsorted(left, bounds)
            if stop > first:
                yield chrom, slice(*bounds), slice(first, stop)

    @cached_property
    def _sites_by_chrom(self) -> dict[str, np.ndarray]:
        return rows_by_chrom(self.sites)


def describe_sites(
    method: Method, anchors: pd.DataFrame, sample: Sample, settings: Settings
) -> pd.DataFrame:
    """Anchors outside the blacklist, with the columns that `Candidates.sites` has."""
    allowed = ~touches(around(anchors, "position"), sample.blacklist)
    anchors = anchors.loc[allowed, ["chrom", "start", "end", "position"]].reset_index(drop=True)
    domain = holding(anchors, "position", sample.domains).astype(np.int32)
    shared = {"strand": strongest_motif(anchors, sample.motifs)[1], "domain": domain}
    columns = shared | method.describe(anchors, sample, settings)
    return pd.concat([anchors, pd.DataFrame(columns, copy=False)], axis=1)


def find_candidates(
    sample: Sample,
    method_name: str,
    settings: Settings,
    assays: list[str] | None = None,
    edition: int = EDITION,
) -> Candidates:
    """Apply a method to `assays` of a sample, by default to all that the method uses."""
    method = find_method(method_name, settings.target, edition)
    protein = TARGETS[settings.target].protein
    assays = method.panel(sample.assays) if assays is None else sorted(assays)
    if absent := sorted({protein, *assays} - set(sample.assays)):
        raise InputError(f"sample {sample.name} lacks {', '.join(absent)}. Add a row for it.")
    sample = sample.only(assays)
    sites = describe_sites(method, method.anchors(sample, settings), sample, settings)
    left, right = (side.astype(np.int32) for side in method.pairs(sites, sample, settings))
    if not len(left):
        raise InputError(
            f"sample {sample.name} has no two {method_name} anchors {settings.min_length:,} to "
            f"{settings.max_length:,} bases apart. Check its {protein} peaks and these limits."
        )
    labels = np.full(len(left), UNKNOWN, np.int8)
    summits = sample.peaks[protein]["summit"].to_numpy()
    candidates = Candidates(
        sample=sample.name,
        fingerprint=hashlib.sha256(np.sort(summits).tobytes()).hexdigest()[:16],
        method_name=method_name,
        edition=edition,
        target=settings.target,
        assays=assays,
        lengths=[settings.min_length, settings.max_length],
        sites=sites,
        pairs=pd.DataFrame({"left": left, "right": right, "label": labels}, copy=False),
        loops=sample.true_loops(settings)[list(SPANS)],
        domains=sample.domains,
        facts=method.facts(sites, sample, settings),
    )
    # A chromosome without one true loop was not measured, so its pairs are no negatives.
    measured = set(candidates.loops["chrom"])
    for chrom, rows in candidates.chromosomes():
        if chrom in measured:
            labels[rows] = method.label(candidates.spans(rows), sample, settings)
    return candidates
