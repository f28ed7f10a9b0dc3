"""Accuracy on real data: train on the odd chromosomes and X, and score the even ones."""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np
from harness import SHARED, Figure
from public_data import GENOME, sheet

from loop_weaver import api
from loop_weaver.calls.outputs import write_prediction
from loop_weaver.calls.prediction import Prediction
from loop_weaver.core.matching import is_hit
from loop_weaver.core.sample import Sample
from loop_weaver.core.settings import Settings, Training
from loop_weaver.evaluation.accuracy import calibration
from loop_weaver.evaluation.metrics import held_out_truth, in_scope
from loop_weaver.inputs.load import load_samples

HELA = "data/HeLa-S3/loops/CTCF_ChIAPET_Tang2015.bedpe.gz"
K562 = "data/K562/loops/CTCF_ChIAPET_ENCODE.bedpe.gz"
HICCUPS = "data/GM12878/loops/GSE63525_GM12878_primary+replicate_HiCCUPS_looplist.txt.gz"
RNAPII = "bench/k562_rnapii.truth.bedpe.gz"
# Samplesheet: its options, the truth, and the goals for average precision and recall at 80%.
ROWS = {
    "hela_ctcf": (Settings(), HELA, 0.55, 0.30),
    "k562_ctcf": (Settings(), K562, 0.50, 0.22),
    "hela_to_k562": (Settings(), K562, 0.47, 0.19),
    "gm12878_hic_loops": (Settings(target="hic_loops"), HICCUPS, 0.35, None),
    "k562_rnapii": (Settings(target="rnapii", max_fdr=1), RNAPII, 0.68, 0.42),
}


def judge(prediction: Prediction, truth: str, scratch: Path) -> dict[str, float]:
    """The benchmark's own scorer, on the file that a user gets."""
    write_prediction(prediction, scratch / "accuracy", threads=2)
    scores = scratch / "accuracy/predictions" / prediction.sample / "weaver.scores.bedpe.gz"
    command = [sys.executable, SHARED / "bench/score_loops.py", scores, SHARED / truth]
    return json.loads(subprocess.check_output(command))


def calibration_error(prediction: Prediction, sample: Sample, settings: Settings) -> float:
    """The widest gap between probability and share true, in tenths with at least 200 calls."""
    truth = held_out_truth(sample, prediction, settings)
    calls = in_scope(prediction.loops, set(truth["chrom"]), settings)
    table = calibration(calls["probability"].to_numpy(), np.flatnonzero(is_hit(calls, truth)))
    return (table["mean_probability"] - table["share_true"])[table["pairs"] >= 200].abs().max()


def measure(scratch: Path) -> list[Figure]:
    figures = []
    for name, (settings, truth, least_precision, least_recall) in ROWS.items():
        samples = list(load_samples(sheet(name), GENOME, settings))
        model = api.train(samples[:1], settings=settings, training=Training(train_chroms="odd"))
        prediction = api.predict(samples[-1], model, settings)
        found = judge(prediction, truth, scratch)
        measured = (
            samples[0] if len(samples) == 1 else next(load_samples(sheet("k562_ctcf"), GENOME))
        )
        error = calibration_error(prediction, measured, settings)
        figures += [
            Figure(f"{name}: average precision", found["average_precision"], "", least_precision),
            Figure(f"{name}: recall at 80%", found["recall_at_precision_0.8"], "", least_recall),
            Figure(f"{name}: recall at 50%", found["recall_at_precision_0.5"], ""),
            Figure(f"{name}: loops with a candidate", found["recall_ceiling"], ""),
            Figure(f"{name}: calibration error of calls", error, "", at_most=0.05),
        ]
    return figures
