"""Our figures on HeLa-S3 beside those of the benchmark's own scorer."""

import runpy

import pytest

from loop_weaver.core.settings import Settings
from loop_weaver.evaluation.accuracy import Entry
from loop_weaver.evaluation.baselines import DISTANCE, EXTRUSION, baseline_curves
from loop_weaver.evaluation.metrics import in_scope, rank
from loop_weaver.inputs.chromosomes import Chromosomes
from loop_weaver.inputs.genome import GenomeFiles
from loop_weaver.inputs.load import load_samples
from loop_weaver.inputs.pairs import read_predictions

SETTINGS = Settings(threads=1)
EVEN = [f"chr{number}" for number in range(2, 23, 2)]


@pytest.fixture(scope="module")
def hela(shared):
    genome = shared / "data/genome"
    files = GenomeFiles(
        chrom_sizes=genome / "hg19.chrom.sizes", motifs=genome / "CTCF_motifs.bed.gz"
    )
    (sample,) = load_samples(shared / "bench/hela_ctcf.csv", files, SETTINGS)
    return sample, in_scope(sample.true_loops(SETTINGS), EVEN, SETTINGS)


@pytest.mark.parametrize(("ties", "tolerance"), [(False, 5e-5), (True, 5e-3)])
def test_figures_are_those_of_the_benchmarks_scorer(hela, shared, tmp_path, ties, tolerance):
    """A forest's scores are full of ties, which the scorer shuffles in another order."""
    sample, truth = hela
    folder = shared / "data/HeLa-S3"
    published = folder / "peer_predictions/Lollipop_loops.txt.gz"
    calls = read_predictions(published, Chromosomes(sample.sizes))
    if not ties:
        calls["score"] = calls["score"].rank(method="first")
    columns = ["chrom", "start1", "end1", "chrom", "start2", "end2", "score"]
    calls[columns].to_csv(tmp_path / "calls.bedpe", sep="\t", header=False, index=False)
    scorer = runpy.run_path(str(shared / "bench/score_loops.py"))
    theirs = scorer["score"](
        scorer["read_bedpe"](tmp_path / "calls.bedpe", 7),
        scorer["read_bedpe"](folder / "loops/CTCF_ChIAPET_Tang2015.bedpe.gz"),
        scorer["CHROMS"]["even"],
    )
    calls = in_scope(calls, EVEN, SETTINGS)
    ours = Entry("", "", rank(calls, calls["score"].to_numpy(), truth)).figures()
    assert (len(calls), len(truth)) == (theirs["predictions"], theirs["true_loops"])
    assert ours == pytest.approx({name: theirs[name] for name in ours}, abs=tolerance)


def test_the_extrusion_baseline_is_near_the_benchmarks(hela):
    curves = baseline_curves(*hela, SETTINGS)
    assert curves[EXTRUSION].average_precision == pytest.approx(0.278, abs=0.01)
    assert curves[DISTANCE].average_precision < 0.1
