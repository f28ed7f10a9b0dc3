"""bigWig and bedGraph values arrive exactly, and peaks are found in them."""

import gzip

import numpy as np
import pandas as pd
import pybigtools
import pytest
from hypothesis import given
from hypothesis import strategies as st
from test_data.simulator import SIZES

from loop_weaver.core.errors import InputError
from loop_weaver.core.intervals import around, touches
from loop_weaver.inputs.chromosomes import Chromosomes
from loop_weaver.inputs.peaks import read_peaks
from loop_weaver.inputs.signal import check_signal, read_conservation, read_signal
from loop_weaver.inputs.signal_peaks import peaks_in
from loop_weaver.inputs.source import Source

GENOME = Chromosomes({"chr1": 100_000, "chr2": 400, "chrM": 100})


def source(path, assay="CTCF"):
    return Source(path, "signal", assay=assay)


def write_bigwig(path, rows, sizes=None):
    pybigtools.open(str(path), "w").write(sizes or {"1": 100_000, "2": 400}, iter(rows))
    return source(path)


def write_bed_graph(path, rows):
    path.write_text("".join("\t".join(map(str, row)) + "\n" for row in rows))
    return source(path)


def per_base(track, chrom, size=400):
    return np.diff(track.on(chrom).upto(np.arange(size + 1)))


_STEP = st.tuples(st.integers(0, 9), st.integers(1, 30), st.sampled_from([-1.5, 0.25, 7.0]))


@given(st.lists(st.lists(_STEP, min_size=1, max_size=10), min_size=1, max_size=3))
def test_replicates_of_both_formats_give_the_mean_of_every_base(tmp_path_factory, replicates):
    sources, bases = [], np.zeros((len(replicates), 400))
    for number, steps in enumerate(replicates):
        rows, end, path = [], 0, tmp_path_factory.mktemp("signal") / "track.bw"
        for gap, width, value in steps:
            start, end = end + gap, end + gap + width
            rows.append(("2", start, end, value))
            bases[number, start:end] = value
        sources.append(
            write_bigwig(path, rows) if number % 2 else write_bed_graph(path, rows[::-1])
        )
    track = read_signal(sources, GENOME)
    assert per_base(track, "chr2") == pytest.approx(bases.mean(0), abs=1e-9)
    assert track.total == pytest.approx(np.abs(bases).sum(1).mean())


def test_what_a_bed_graph_loses_is_counted(tmp_path):
    rows = [("chr2", 0, 9, "nan"), ("chr2", 390, 420, 2), ("chr2", 420, 430, 2), ("MT", 0, 5, 1)]
    file = write_bed_graph(tmp_path / "a.bdg", [("track type=bedGraph",), *rows])
    assert read_signal([file], GENOME).total == 20
    assert file.events == {
        "read": 4,
        "without a finite value": 1,
        "past a chromosome's end": 1,
        "on mitochondrial or unplaced contigs": 1,
    }


def test_conservation_is_kept_near_summits_only(tmp_path):
    file = write_bigwig(tmp_path / "c.bw", [("2", 0, 215, 0.5), ("2", 215, 400, 1.0)])
    summits = pd.DataFrame({"chrom": "chr2", "summit": [10, 200, 220, 395]})
    expected = np.repeat([0.5, 0, 0.5, 1, 0, 1], [61, 89, 65, 56, 74, 55])
    assert per_base(read_conservation(file, GENOME, summits), "chr2").tolist() == expected.tolist()
    with pytest.raises(InputError, match="must be a bigWig"):
        read_conservation(write_bed_graph(tmp_path / "c", [("2", 0, 9, 1)]), GENOME, summits)


@pytest.mark.parametrize(
    ("rows", "complaint"),
    [
        ([("chr1", 0, 10, 1), ("chr1", 5, 20, 1)], "overlap at chr1:5"),
        ([("chr1", 0, 10, 0)], "no value but 0"),
        ([("chr1", 0, 10, "peak1")], "does not look like signal"),
        ([("chr1", 0, 10, "r", 0, "+")], "does not look like signal"),
        ([("chr1", 0, 10, 1), ("chr1", 10, 20, "1,5")], "line 2: column 4"),
        ([("chr2", 50_000, 50_010, 1)], "another assembly"),
    ],
)
def test_bad_bed_graphs_are_refused(tmp_path, rows, complaint):
    with pytest.raises(InputError, match=complaint):
        read_signal([write_bed_graph(tmp_path / "a.bdg", rows)], GENOME)


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda content: content[:-100], "truncated"),
        (lambda content: content[:40], "truncated"),
        (lambda content: content[:50_000] + bytes(99) + content[50_099:], "damaged"),
        (gzip.compress, "gunzip"),
    ],
)
def test_spoilt_bigwigs_are_refused(test_data, tmp_path, spoil, complaint):
    (tmp_path / "a.bw").write_bytes(spoil((test_data / "alpha/H3K27ac.bigWig").read_bytes()))
    with pytest.raises(InputError, match=complaint):
        read_signal([source(tmp_path / "a.bw")], Chromosomes(SIZES))


def test_a_bigwig_of_another_assembly_fails_the_check(tmp_path):
    file = write_bigwig(tmp_path / "a.bw", [("2", 0, 9, 1.0)], {"2": 399})
    with pytest.raises(InputError, match="another assembly"):
        check_signal(file, GENOME)


@pytest.mark.parametrize("background", [0, 1])
def test_a_hand_made_peak_is_found_with_or_without_background(tmp_path, background):
    edges = [0, 5_000, 5_100, 5_300, 5_400, 100_000]
    heights = [background, 30, 60, 30, background]
    file = write_bed_graph(tmp_path / "a", zip(["1"] * 5, edges, edges[1:], heights, strict=False))
    (peak,) = peaks_in(read_signal([file], GENOME), GENOME, file).itertuples()
    assert (peak.chrom, peak.start, peak.end, peak.summit) == ("chr1", 4_850, 5_550, 5_200)


def test_a_flat_signal_has_no_peaks(tmp_path):
    file = write_bed_graph(tmp_path / "a", [("chr1", 0, 100_000, 3)])
    with pytest.raises(InputError, match="gives no peaks"):
        peaks_in(read_signal([file], GENOME), GENOME, file)


def test_peaks_in_the_simulated_signal_are_the_simulated_peaks(test_data):
    genome, file = Chromosomes(SIZES), source(test_data / "alpha/H3K27ac.bigWig", "H3K27ac")
    found = peaks_in(read_signal([file], genome), genome, file)
    true = read_peaks(Source(test_data / "alpha/H3K27ac.broadPeak.gz", "peaks"), genome)
    assert touches(around(found, "summit"), true).mean() > 0.9
    assert touches(true[true["signal"] > 15], found).mean() > 0.9


def test_peaks_in_real_ctcf_signal_agree_with_encode(shared, tmp_path):
    folder, genome = shared / "data/GM12878", Chromosomes({"chr21": 48_129_895})
    rows = pd.read_csv(next(folder.glob("signal/CTCF*")), sep="\t", names=["c", "from", "to", "v"])
    rows = rows.assign(**{"from": rows["from"] - 28_000_000, "to": rows["to"] - 27_999_999})
    file = write_bed_graph(tmp_path / "a", rows[rows["from"] >= 0].itertuples(index=False))
    region = Chromosomes({"chr21": 2_300_001})
    found = peaks_in(read_signal([file], region), region, file)
    found[["start", "end", "summit"]] += 28_000_000
    encode = read_peaks(Source(folder / "peaks/CTCF.narrowPeak.gz", "peaks"), genome)
    encode = encode[encode["summit"].between(28_000_000, 30_300_000)]
    assert touches(encode, found).mean() > 0.9
    assert touches(found, encode).mean() > 0.5
