"""Weaver from HeLa-S3's files to scores, beside Lollipop's forest, and at ten times the pairs."""

import gzip
import sys
from pathlib import Path

from harness import LOOP_WEAVER, Figure, run, seconds
from public_data import GENOME, GENOME_OPTIONS, sheet

TRAIN_AND_SCORE = """
import sys
from pathlib import Path
from loop_weaver import api
from loop_weaver.calls.outputs import write_prediction
sheet, sizes, motifs, outdir = map(Path, sys.argv[1:])
(sample,) = api.load_samples(sheet, chrom_sizes=sizes, motifs=motifs)
model = api.train([sample], training=api.Training(train_chroms="odd"))
write_prediction(api.predict(sample, model), outdir, 2)
"""


def measure(scratch: Path) -> list[Figure]:
    hela, outdir = sheet("hela_ctcf"), scratch / "speed"
    predict = *LOOP_WEAVER, "predict", "--input", hela, *GENOME_OPTIONS, "--outdir", outdir
    usual, usual_pairs = run(*predict), _pairs(outdir)
    large, large_pairs = run(*predict, "--max-length", 13_000_000), _pairs(outdir)
    helping = run(*LOOP_WEAVER, "--help")
    files = hela, GENOME.chrom_sizes, GENOME.motifs, outdir
    ours, theirs = run(sys.executable, "-c", TRAIN_AND_SCORE, *files), _forest()
    return [
        Figure("weaver, from files to held-out scores", ours.seconds, "s"),
        Figure("Lollipop's forest, on ready-made features", theirs, "s"),
        Figure("weaver's share of that time", ours.seconds / theirs, "", at_most=0.33),
        Figure(f"`predict`, 17 assays, {usual_pairs:,} pairs", usual.seconds, "s", at_most=10),
        Figure("Its memory", usual.gigabytes, "GB", at_most=1),
        Figure(f"Time for {large_pairs:,} pairs", large.seconds / usual.seconds, "x", at_most=12),
        Figure("Its memory", large.gigabytes, "GB", at_most=4),
        Figure("`--help`", helping.seconds, "s", at_most=0.3),
    ]


def _pairs(outdir: Path) -> int:
    with gzip.open(outdir / "predictions/HeLa-S3/weaver.scores.bedpe.gz") as file:
        return sum(block.count(b"\n") for block in iter(lambda: file.read(2**20), b"")) - 1


def _forest() -> float:
    """Fit to the odd chromosomes and score the even ones. Features are made off the clock."""
    import numpy as np
    from sklearn.ensemble import RandomForestClassifier

    from loop_weaver.core.settings import DEFAULTS
    from loop_weaver.inputs.load import load_samples
    from loop_weaver.methods.candidates import find_candidates
    from loop_weaver.models.examples import draw_examples
    from loop_weaver.models.folds import choose_chroms

    (sample,) = load_samples(sheet("hela_ctcf"), GENOME)
    candidates = find_candidates(sample, "lollipop", DEFAULTS)
    rows = dict(candidates.chromosomes())
    odd, even = (
        np.concatenate([rows[chrom] for chrom in choose_chroms(choice, list(rows))])
        for choice in ("odd", "even")
    )
    examples, unseen = draw_examples([candidates], [odd], 1), candidates.matrix(even)
    forest = RandomForestClassifier(
        100, max_depth=36, max_features=18, class_weight="balanced", n_jobs=-1, random_state=1
    )
    return seconds(lambda: forest.fit(examples.features, examples.is_loop).predict_proba(unseen))
