"""The generator gives the committed data, and the data behave as loop extrusion should."""

import gzip

import cooler
import numpy as np
import pandas as pd
import pybigtools
import pytest
from test_data.simulator import write_all


def content(path):
    """What a file holds, free of compression and of dates."""
    if path.suffix in (".gz", ".bam"):
        return gzip.decompress(path.read_bytes())
    if path.suffix == ".bigWig":
        file = pybigtools.open(str(path))
        return {chrom: list(file.records(chrom)) for chrom in file.chroms()}
    if path.suffix == ".mcool":
        groups = cooler.fileops.list_coolers(str(path))
        return {g: cooler.Cooler(f"{path}::{g}").pixels()[:].to_numpy().tobytes() for g in groups}
    return path.read_bytes()


def files(folder):
    found = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return {path for path in found if path.suffix not in (".py", ".pyc", ".md")}


def table(path):
    return pd.read_csv(path, sep="\t", header=None)


@pytest.fixture(scope="module")
def loops(test_data):
    clusters = table(test_data / "alpha/CTCF.clusters.cis.gz")
    return clusters[clusters[6] >= 2]


def test_the_generator_reproduces_the_committed_data(test_data, tmp_path):
    write_all(tmp_path)
    assert files(tmp_path) == files(test_data)
    assert not [f for f in files(tmp_path) if content(tmp_path / f) != content(test_data / f)]
    assert sum((test_data / path).stat().st_size for path in files(test_data)) < 4e6


def test_other_names_and_seeds_give_other_data(tmp_path):
    for seed in (1, 2):
        write_all(tmp_path / str(seed), {"2L": 2_000_000}, seed, binary=False)
    first, second = (table(tmp_path / f"{seed}/alpha/CTCF.narrowPeak.gz") for seed in (1, 2))
    assert set(first[0]) == {"2L"}
    assert len(set(first[1]) & set(second[1])) < 3 < len(first)


def test_most_loops_join_convergent_motifs(test_data, loops):
    motifs = table(test_data / "motifs.bed.gz")

    def holds(start, end, strand):
        facing = motifs[motifs[5] == strand]
        at = facing[1].to_numpy()[:, None]
        same = facing[0].to_numpy(str)[:, None] == loops[0].to_numpy(str)
        return (same & (loops[start].to_numpy() <= at) & (at < loops[end].to_numpy())).any(0)

    convergent = (holds(1, 2, "+") & holds(4, 5, "-")).mean()
    divergent = (holds(1, 2, "-") & holds(4, 5, "+")).mean()
    assert 0.6 < convergent < 0.95
    assert divergent < 0.05


def test_the_contact_map_shows_the_loops(test_data, loops):
    contacts = cooler.Cooler(f"{test_data}/alpha/contacts.mcool::/resolutions/10000")
    counts = contacts.matrix(balance=False).fetch("chr1")
    on_chr1 = loops[loops[0] == "chr1"]
    left, right = ((on_chr1[a] + on_chr1[a + 1]).to_numpy() // 20_000 for a in (1, 4))
    beside = np.maximum(np.array([left, right]) - 5, 0)
    assert counts[left, right].mean() > 3 * counts[*beside].mean()
