"""Calls and predicted maps against the real Hi-C matrix of GM12878 chr20, at 25 kb."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import cooler
import numpy as np
import pandas as pd
from harness import SHARED, Figure
from public_data import GENOME, sheet

from loop_weaver import api
from loop_weaver.calls.predicting import predict_loops
from loop_weaver.calls.prediction import Prediction, scores_table
from loop_weaver.core.sample import Sample
from loop_weaver.core.settings import DEFAULT_TRAINING, DEFAULTS, Settings
from loop_weaver.hic import comparison
from loop_weaver.hic.labels import map_candidates
from loop_weaver.hic.map_protocols import Protocols
from loop_weaver.hic.predicted_map import PredictedMap
from loop_weaver.hic.validation import validate_calls
from loop_weaver.inputs.chromosomes import Chromosomes
from loop_weaver.inputs.load import load_samples
from loop_weaver.inputs.matrix import open_matrix
from loop_weaver.models.training import train_model

BIN, CHROM, K562_CHROMS, PAPERS_AUROC = 25_000, "chr20", ["chr19", "chr21", "chr22"], 0.63


def measure(scratch: Path) -> list[Figure]:
    return [*maps(scratch, DEFAULTS), *calls(scratch, DEFAULTS)]


def maps(scratch: Path, settings: Settings) -> Iterator[Figure]:
    settings = replace(settings, target="hic_map", hic_resolution=BIN)
    sample, hic = _with_matrix("gm12878_hic_loops", [CHROM], scratch)
    k562, k562_hic = _with_matrix("k562_ctcf", K562_CHROMS, scratch)
    matrix, held_out = open_matrix(hic, Chromosomes(sample.sizes)), {}
    for method in ("3depiloop", "weaver"):
        candidates = map_candidates(sample, method, hic, settings)
        model = train_model([candidates], settings, DEFAULT_TRAINING)
        prediction = predict_loops(sample, candidates, model, settings)
        predicted = PredictedMap.of(prediction, candidates).beside(matrix)
        protocols = Protocols(sample, predicted, settings, model.card.learner)
        other = map_candidates(k562, method, k562_hic, settings, candidates.assays)
        held_out[method] = protocols.of_this_run()
        for row in (protocols.split(), held_out[method], protocols.transfer(other)):
            what = f"{method} map, {row['protocol']}"
            yield Figure(f"{what}: AUROC", row["auroc"], "", at_least=PAPERS_AUROC)
            yield Figure(f"{what}: mean AUROC of a domain", row["auroc_per_domain"], "")
        loops, everywhere = predicted.coverage(sample.loops).itertuples()
        yield Figure(f"{method} map: HiCCUPS loops covered", 100 * loops.predicted_contacts, "%")
        yield Figure(f"{method} map: all pixels called", 100 * everywhere.predicted_contacts, "%")
    yield Figure("HiCCUPS loops labelled as contacts", 100 * loops.observed_contacts, "%")
    yield Figure("Distance alone: AUROC", held_out["weaver"]["auroc_of_distance"], "")
    lead = held_out["weaver"]["auroc"] - held_out["3depiloop"]["auroc"]
    yield Figure("weaver's lead over 3depiloop on held-out domains", lead, "AUROC", at_least=0)


def calls(scratch: Path, settings: Settings) -> Iterator[Figure]:
    sample, hic = _with_matrix("gm12878_hic_loops", [CHROM], scratch)
    model = api.train([_sample("hela_ctcf")], settings=settings)
    prediction = api.predict(sample, model, settings)
    matrix = open_matrix(hic, Chromosomes(sample.sizes))
    for name, own, bounds in (
        ("Calls of a HeLa-S3 model", prediction, {"at_least": 0.6}),
        ("Those calls shuffled", _shuffled(prediction, sample.sizes[CHROM]), {"at_most": 0.55}),
    ):
        tests = comparison.tests(validate_calls(own, matrix, settings.seed), own.loops["support"])
        overall = tests.query("support == 'all' and measure == 'observed_over_expected'")
        for row in overall.itertuples():
            what = f"{name} against {row.pairs} {row.control}"
            yield Figure(f"{what}: effect size", row.effect_size, "", **bounds)
            yield Figure(f"{what}: fold", row.fold, "x")
            yield Figure(f"{what}: -log10 p", -np.log10(max(row.p_value, 1e-300)), "")


def _shuffled(prediction: Prediction, size: int) -> Prediction:
    """The chromosome's calls, each moved to a random place with its length kept."""
    sites, pairs = prediction.sites, prediction.pairs
    here = (sites["chrom"] == CHROM).to_numpy()[pairs["left"]]
    moved = pairs[here & pairs.index.isin(prediction.loops["pair"])]
    left, right = sites.iloc[moved["left"]], sites.iloc[moved["right"]]
    room = -left["start"].to_numpy(), size - right["end"].to_numpy()
    shift = np.tile(np.random.default_rng(1).integers(*room), 2)
    anchors = pd.concat([left, right])
    anchors[["start", "end", "position"]] += shift[:, None]
    sites = pd.concat([sites.assign(chrom=CHROM), anchors], ignore_index=True)
    rows = len(prediction.sites) + np.arange(len(moved))
    moved = moved.assign(left=rows, right=rows + len(moved))
    pairs = pd.concat([pairs[here & (pairs["probability"] < prediction.threshold)], moved])
    loops = scores_table(sites, moved).assign(support=None)
    return replace(prediction, sites=sites, pairs=pairs, loops=loops)


def _sample(name: str) -> Sample:
    return next(load_samples(sheet(name), GENOME))


def _with_matrix(name: str, chroms: list[str], scratch: Path) -> tuple[Sample, list[Path]]:
    """A sample with the domains of `chroms` alone, and their text matrices as one .cool."""
    sample = _sample(name)
    bins = cooler.binnify(pd.Series(sample.sizes)[chroms], BIN)
    tables = []
    for chrom in chroms:
        (text,) = (SHARED / "data" / sample.name / "hic").glob(f"{chrom}.*")
        pixels = pd.read_csv(text, sep="\t", names=["bin1_id", "bin2_id", "count"])
        ends = pixels[["bin1_id", "bin2_id"]] // BIN + (bins["chrom"] == chrom).idxmax()
        tables.append(ends.assign(count=pixels["count"]))
    path = scratch / f"{sample.name}.cool"
    cooler.create_cooler(str(path), bins, pd.concat(tables), dtypes={"count": float})
    domains = sample.domains[sample.domains["chrom"].isin(chroms)].reset_index(drop=True)
    return replace(sample, domains=domains), [path]
