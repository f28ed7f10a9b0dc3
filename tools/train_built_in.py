"""Train the built-in models on the public data, and print their cards' held-out figures.

usage: train_built_in.py DATA [TARGET ...]    (docs/models.md describes the folder DATA)
"""

import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from loop_weaver import api
from loop_weaver.core.sample import Sample
from loop_weaver.core.settings import Settings, Training
from loop_weaver.evaluation.accuracy import judge_method
from loop_weaver.evaluation.metrics import held_out_truth
from loop_weaver.inputs.chromosomes import Chromosomes
from loop_weaver.inputs.genome import GenomeFiles
from loop_weaver.inputs.load import load_rows
from loop_weaver.inputs.motifs import read_motifs
from loop_weaver.inputs.samplesheet import Row
from loop_weaver.inputs.source import Source
from loop_weaver.methods.candidates import find_candidates
from loop_weaver.models.model import Model
from loop_weaver.models.model_file import published, save_models
from loop_weaver.models.planning import BUILT_IN
from loop_weaver.models.training import train_model


class Recipe(NamedTuple):
    settings: Settings
    loops: dict[str, tuple[str, str, str]]
    """By cell type: the loop files' assay, name pattern and format. The last is the test case."""
    panels: list[str]
    """Comma lists. The panel of all assays comes on top."""
    credit: str


_HICCUPS = ("HiC", "*HiCCUPS_looplist.txt.gz", "")
RECIPES = {
    "ctcf": Recipe(
        Settings(),
        {
            "HeLa-S3": ("CTCF", "CTCF_ChIAPET_Tang2015.*", "chiapipe"),
            "K562": ("CTCF", "CTCF_ChIAPET_ENCODE.*", ""),
        },
        ["CTCF", "CTCF,RAD21", "CTCF,SMC3"],
        "Tang et al. 2015 (GSM1872888) and Li et al. 2012",
    ),
    "hic_loops": Recipe(
        Settings(target="hic_loops"),
        {"HeLa-S3": _HICCUPS, "K562": _HICCUPS, "GM12878": _HICCUPS},
        ["CTCF", "CTCF,RAD21"],
        "Rao et al. 2014 (GSE63525)",
    ),
    "rnapii": Recipe(
        Settings(target="rnapii", max_fdr=1),
        {"K562": ("POLR2A", "RNAPII_*", "mango")},
        ["POLR2A", "H3K27ac,H3K4me3,POLR2A", "CTCF,H3K27ac,H3K4me3,POLR2A,RAD21"],
        "Li et al. 2012, as reprocessed by Lareau and Aryee 2018",
    ),
}


def load(data: Path, recipe: Recipe) -> list[Sample]:
    rows = []
    for cell, (assay, pattern, dialect) in recipe.loops.items():
        for path in sorted((data / cell / "peaks").iterdir()):
            rows.append(Row(cell, "peaks", path.name.partition(".")[0], str(path)))
        for path in sorted((data / cell / "loops").glob(pattern)):
            rows.append(Row(cell, "loops", assay, str(path), dialect))
    genome = GenomeFiles(
        chrom_sizes=data / "genome/hg19.chrom.sizes", motifs=data / "genome/CTCF_motifs.bed.gz"
    )
    return list(load_rows(rows, genome, recipe.settings))


def _changed(sample: Sample, change: Callable[[pd.DataFrame], pd.DataFrame]) -> Sample:
    return replace(sample, peaks={assay: change(one) for assay, one in sample.peaks.items()})


def bare(sample: Sample) -> Sample:
    """As if the peaks had come in three-column BED files."""
    return _changed(sample, lambda p: p.assign(signal=np.nan, summit=(p["start"] + p["end"]) // 2))


def strongest_half(sample: Sample) -> Sample:
    return _changed(sample, lambda p: p[p["signal"] >= p["signal"].median()].reset_index(drop=True))


def fit(samples: list[Sample], settings: Settings, chroms: str | None) -> Model:
    """A bare copy of one sample teaches the model what to do without signals and summits."""
    data = [find_candidates(one, "weaver", settings) for one in [*samples, bare(samples[-1])]]
    model = train_model(data, settings, Training(train_chroms=chroms), own_scores=False)
    names = {one.sample: one.fingerprint for one in data[:-1]}
    return replace(model, card=replace(model.card, samples=names))


def held_out(
    samples: list[Sample], settings: Settings, jaspar: pd.DataFrame
) -> Iterator[dict[str, object]]:
    """Each cell type's even chromosomes, by a model of the others' odd ones (or of its own)."""
    for test in samples:
        model = fit([one for one in samples if one is not test] or [test], settings, "odd")
        inputs = {"as published": test}
        if test is samples[-1]:
            inputs |= {
                "strongest half": strongest_half(test),
                "no summit or signal": bare(test),
                "JASPAR hits": replace(test, motifs=jaspar),
            }
        for name, sample in inputs.items():
            prediction = api.predict(sample, model, settings)
            truth = held_out_truth(sample, prediction, settings)
            figures = judge_method(prediction, truth, settings).figures()
            kept = {
                key: round(figures[key], 3) for key in ("average_precision", "precision", "recall")
            }
            yield {"sample": test.name, "inputs": name, **kept}


def build(data: Path, name: str, recipe: Recipe) -> None:
    everything = load(data, recipe)
    hits = Source(data / "genome/CTCF_motifs_JASPAR2018_p2.5e-6.bed.gz", "motifs")
    jaspar = read_motifs(hits, Chromosomes(everything[0].sizes))
    models = []
    for panel in [*(assays.split(",") for assays in recipe.panels), everything[0].assays]:
        samples = [sample.only(panel) for sample in everything]
        figures = list(held_out(samples, recipe.settings, jaspar))
        print(name, ",".join(panel), pd.DataFrame(figures).to_string(), sep="\n", flush=True)
        about = {
            "data": f"hg19. Peaks: ENCODE Project Consortium 2012. Loops: {recipe.credit}.",
            "figures": figures,
        }
        model = published(fit(samples, recipe.settings, None))
        card = replace(model.card, provenance=model.card.provenance | about)
        models.append(replace(model, card=card))
    save_models(models, BUILT_IN / f"{name}.model")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        raise SystemExit(__doc__)
    for target in sys.argv[2:] or RECIPES:
        build(Path(sys.argv[1]).resolve(), target, RECIPES[target])
