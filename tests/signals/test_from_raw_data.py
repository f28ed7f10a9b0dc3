"""Predictions from reads, signal and sequence, judged against the simulation's loops."""

from importlib.util import find_spec

import numpy as np
import pandas as pd
import pytest
from test_data.simulator import assays, formats, write_all
from test_data.simulator.dataset import simulate_cells, simulate_genome

from loop_weaver import api
from loop_weaver.cli import main
from loop_weaver.core.settings import Settings
from loop_weaver.evaluation.metrics import rank
from loop_weaver.inputs.genome import GenomeFiles
from loop_weaver.inputs.load import load_samples

ONE_CORE = Settings(threads=1)
SIZES = {"1": 9_000_000, "2": 8_000_000, "Z": 7_000_000, "MT": 16_775}
SIZES |= {f"JAENSK0100{number:05}.1": 2_000 + number for number in range(400)}
SEED = 7
READS_PER_MB, ON_TARGET = 16_000, 0.2
"""Some 90 reads per site, as when a fifth of 20 million reads fall on 45,000 human sites."""


def load(folder, rows):
    (folder / "sheet.csv").write_text("sample,type,assay,path,format\n" + "\n".join(rows))
    files = GenomeFiles(chrom_sizes=folder / "genome.chrom.sizes", motifs=folder / "motifs.bed.gz")
    return next(load_samples(folder / "sheet.csv", files, ONE_CORE))


def average_precision(scores, truth):
    return rank(scores, scores["probability"], truth).average_precision


@pytest.fixture(scope="module")
def bird(tmp_path_factory):
    """A genome unlike the one that the model is trained on, with Ensembl's names for a chicken."""
    folder = tmp_path_factory.mktemp("bird")
    write_all(folder, SIZES, SEED, binary=False)
    return folder


@pytest.fixture(scope="module")
def cells():
    return simulate_cells(simulate_genome(SIZES, SEED), "alpha", SEED)


@pytest.fixture(scope="module")
def truth(bird):
    rows = [
        "a,peaks,CTCF,alpha/CTCF.narrowPeak.gz,",
        "a,loops,CTCF,alpha/CTCF.clusters.cis.gz,chiapipe",
    ]
    return load(bird, rows).true_loops(ONE_CORE)


@pytest.fixture(scope="module")
def model(test_data):
    files = GenomeFiles(
        chrom_sizes=test_data / "genome.chrom.sizes",
        motifs=test_data / "motifs.bed.gz",
        gtf=test_data / "genes.gtf.gz",
    )
    alpha = next(load_samples(test_data / "peaks.csv", files, ONE_CORE))
    return api.train([alpha], settings=ONE_CORE, assays=["CTCF"])


@pytest.fixture(scope="module")
def accuracy(bird, model, truth):
    def from_row(row):
        return average_precision(api.predict(load(bird, [row]), model, ONE_CORE).scores(), truth)

    return from_row


@pytest.fixture(scope="module")
def from_peaks(accuracy):
    return accuracy("a,peaks,CTCF,alpha/CTCF.narrowPeak.gz,")


@pytest.mark.skipif(not find_spec("MACS3"), reason="needs the optional MACS3")
def test_a_quarter_of_the_reads_keeps_nine_tenths_of_the_accuracy(
    bird, cells, accuracy, from_peaks
):
    rng = np.random.default_rng(SEED)
    reads = {
        c.chromosome.name: assays.reads(c, "CTCF", READS_PER_MB, rng, ON_TARGET) for c in cells
    }
    thinned = {chrom: rows[rng.random(len(rows)) < 0.25] for chrom, rows in reads.items()}
    formats.write_bam(bird / "all.bam", SIZES, reads)
    formats.write_bam(bird / "quarter.bam", SIZES, thinned)
    full, quarter = (accuracy(f"a,reads,CTCF,{name}.bam,") for name in ("all", "quarter"))
    assert full > 0.9 * from_peaks > 0.4
    assert quarter >= 0.9 * full


def test_a_bigwig_alone_predicts_nearly_as_well_as_peaks(bird, cells, accuracy, from_peaks):
    rng = np.random.default_rng(SEED)
    formats.write_bigwig(bird / "CTCF.bw", SIZES, [assays.coverage(c, "CTCF", rng) for c in cells])
    assert accuracy("a,signal,CTCF,CTCF.bw,") > 0.9 * from_peaks > 0.4


def test_another_species_runs_from_a_fasta_and_one_peak_file(bird, cells, model, truth, from_peaks):
    formats.write_fasta(bird / "genome.fa.gz", SIZES, [cell.chromosome for cell in cells])
    api.save_model(model, bird / "weaver.model")
    given = {
        "input": "minimal.csv",
        "fasta": "genome.fa.gz",
        "model": "weaver.model",
        "outdir": "out",
    }
    main(["predict", "--threads=1", *(f"--{name}={bird / path}" for name, path in given.items())])
    scores = pd.read_csv(
        bird / "out/predictions/alpha/weaver.scores.bedpe.gz",
        sep="\t",
        header=0,
        usecols=[0, 1, 2, 4, 5, 7],
        names=["chrom", "start1", "end1", "start2", "end2", "probability"],
        dtype={"chrom": "str"},
    )
    assert set(scores["chrom"]) == {"1", "2", "Z"}
    assert average_precision(scores, truth) > 0.95 * from_peaks > 0.4
