"""Reads in every format give the fragments that a hand count gives."""

import gzip
import os
import socket
import subprocess
import sys

import numpy as np
import pandas as pd
import pysam
import pytest
from hypothesis import given
from hypothesis import strategies as st

from loop_weaver.core.errors import InputError
from loop_weaver.inputs import lines, reads_bam
from loop_weaver.inputs.chromosomes import Chromosomes
from loop_weaver.inputs.reads import check_reads, read_reads
from loop_weaver.inputs.source import Source

GENOME = Chromosomes({"chr1": 10_000, "chr2": 5_000, "chrM": 1_000})
HEADER = "@SQ\tSN:1\tLN:10000\n@SQ\tSN:2\tLN:5000\n@SQ\tSN:MT\tLN:1000\n@SQ\tSN:phage\tLN:900\n"
# flag, chromosome, position from 1, quality, CIGAR, mate's position, template length
ALIGNMENTS = [
    (0, "1", 1001, 40, "20M", 0, 0),  # centre 1000 + 75
    (0, "1", 1001, 40, "10M10S", 0, 0),  # the same 5' end: a duplicate
    (16, "1", 1131, 40, "10M1D10M", 0, 0),  # last base 1150, centre 1075 on the other strand
    (16, "1", 11, 255, "20M", 0, 0),  # shifted off the start, so centre 0
    (99, "2", 2001, 40, "20M", 2281, 300),  # a pair over 2000 to 2300
    (147, "2", 2281, 40, "20M", 2001, -300),
    (163, "2", 2001, 40, "20M", 2281, 300),  # the same fragment from its other end
    (83, "2", 2281, 40, "20M", 2001, -300),
    (163, "2", 2001, 40, "20M", 2181, 200),  # the same start, but shorter: centre 2100
    (83, "2", 2181, 40, "20M", 2001, -200),
    (65, "2", 101, 40, "20M", 4001, 3920),  # not a proper pair, so a single read
    (129, "2", 4001, 40, "20M", 101, -3920),
    (0, "1", 3001, 19, "20M", 0, 0),
    (1024, "1", 3101, 40, "20M", 0, 0),
    (512, "1", 3201, 40, "20M", 0, 0),
    (256, "1", 3301, 40, "20M", 0, 0),
    (2048, "1", 3401, 40, "20M", 0, 0),
    (0, "MT", 101, 40, "20M", 0, 0),
    (0, "phage", 101, 40, "20M", 0, 0),
    (4, "*", 0, 0, "*", 0, 0),
]
CENTRES = {"chr1": [0, 1075, 1075], "chr2": [175, 2100, 2150]}


def load(*paths):
    return read_reads([Source(path, "reads", assay="CTCF") for path in paths], GENOME)


def centres(reads):
    return {chrom: sorted(reads.centres.get(chrom).tolist()) for chrom in reads.centres.chroms}


def write_sam(path, alignments=ALIGNMENTS, header=HEADER):
    rows = [
        f"r{min(at, mate)}.{abs(span)}.{flag in (99, 147)}\t{flag}\t{chrom}\t{at}\t{quality}\t"
        f"{cigar}\t{'=' if mate else '*'}\t{mate}\t{span}\t{'ACGT' * 5}\t*\n"
        for flag, chrom, at, quality, cigar, mate, span in alignments
    ]
    path.write_text(header + "".join(rows))
    return path


@pytest.fixture
def formats(tmp_path):
    """The same alignments in each format. The CRAM's reference is gone."""
    sam, reference = write_sam(tmp_path / "reads.sam"), tmp_path / "reference.fa"
    sizes = {"1": 10_000, "2": 5_000, "MT": 1_000, "phage": 900}
    reference.write_text("".join(f">{name}\n{'ACGT' * (n // 4)}\n" for name, n in sizes.items()))
    pysam.view("-b", "-o", f"{tmp_path}/unsorted.bam", str(sam), catch_stdout=False)
    pysam.sort("-o", f"{tmp_path}/indexed.bam", str(sam))
    pysam.index(f"{tmp_path}/indexed.bam")
    pysam.sort("--reference", str(reference), "-o", f"{tmp_path}/reads.cram", str(sam))
    reference.unlink()
    return tmp_path


@pytest.mark.parametrize("batch", [3, 1_000])
@pytest.mark.parametrize("name", ["reads.sam", "unsorted.bam", "indexed.bam", "reads.cram"])
def test_alignments_give_the_hand_counted_fragments(formats, name, batch, monkeypatch):
    monkeypatch.setattr(reads_bam, "_BATCH", batch)
    before = set(formats.iterdir())
    reads = load(formats / name)
    assert centres(reads) == CENTRES
    assert reads.sources[0].events == {
        "read": 20,
        "unaligned": 1,
        "secondary or supplementary": 2,
        "mates, as a pair counts once": 4,
        "that failed quality checks": 1,
        "with mapping quality below 20": 1,
        "duplicates": 3,
        "on mitochondrial or unplaced contigs": 1,
        "on chromosomes that the genome lacks": 1,
        "fragments kept": 6,
    }
    assert set(formats.iterdir()) == before


def test_a_cram_never_asks_a_server_for_its_reference(formats):
    script = (
        "import sys, pathlib; from loop_weaver.inputs import chromosomes, reads, source\n"
        "genome = chromosomes.Chromosomes({'1': 10000})\n"
        "reads.read_reads([source.Source(pathlib.Path(sys.argv[1]), 'reads')], genome)"
    )
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = f"http://127.0.0.1:{server.getsockname()[1]}/%s"
        environment = os.environ | {"REF_PATH": address, "REF_CACHE": str(formats / "cache")}
        command = [sys.executable, "-c", script, formats / "reads.cram"]
        subprocess.run(command, env=environment, check=True, timeout=60)
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


def test_a_long_cram_gives_the_fragments_of_its_bam(test_data, tmp_path):
    bam, cram = test_data / "alpha/RAD21.bam", tmp_path / "a.cram"
    pysam.view("-O", "cram,no_ref", "-o", str(cram), str(bam), catch_stdout=False)
    genome = Chromosomes({"chr1": 13_204_117})
    from_bam, from_cram = (centres(read_reads([Source(f, "reads")], genome)) for f in (bam, cram))
    assert from_bam == from_cram
    assert len(from_bam["chr1"]) > 15_000


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("chr1\t1000\t1036\tN\t1000\t+\nchr1\t2000\t2036\tN\t1000\t-\n", [1075, 1960]),
        ("track name=x\r\n1\t2000\t2036\tr\t0\t-\r\n1\t1000\t1036\tr\t0\t+\r\n", [1075, 1960]),
        ("chr1\t1000\t1036\t+ \nchr1\t1000\t1050\t+\n", [1075]),
        ("chr1\t1000\t1200\nchr1\t1000\t1200\nchr1\t1000\t1300\n", [1100, 1150]),
        ("chr1\t1000\t1200\tACGT-1\t2\n", [1100]),
        ("chr1\t1000\t1200\tr\t0\t.\nchr1\t9980\t10016\tr\t0\t+\n", [1100, 9999]),
    ],
)
def test_bed_and_tagalign(tmp_path, text, expected):
    (tmp_path / "reads.gz").write_bytes(gzip.compress(text.encode()))
    assert centres(load(tmp_path / "reads.gz")) == {"chr1": expected}


def test_a_long_stretch_of_mitochondrial_reads_is_only_counted(tmp_path, monkeypatch):
    monkeypatch.setattr(lines, "_BLOCK_BYTES", 100)
    (tmp_path / "a.bed").write_text("chrM\t1\t37\tN\t0\t+\n" * 50 + "chr2\t5\t41\tN\t0\t+\n")
    reads = load(tmp_path / "a.bed")
    assert centres(reads) == {"chr2": [80]}
    assert reads.sources[0].events["on mitochondrial or unplaced contigs"] == 50


_READS = st.lists(st.tuples(st.integers(100, 130), st.sampled_from("+-")), min_size=1, max_size=25)


@given(st.lists(_READS, min_size=1, max_size=2), st.integers(0, 150), st.integers(1, 150))
def test_the_track_counts_pooled_reads_in_peaks(tmp_path_factory, replicates, start, width):
    paths = [tmp_path_factory.mktemp("reads") / "reads.bed" for _ in replicates]
    for path, rows in zip(paths, replicates, strict=True):
        path.write_text("".join(f"chr1\t{at}\t{at + 36}\tN\t0\t{s}\n" for at, s in rows))
    shifted = [at + 75 if s == "+" else at + 35 - 75 for rows in replicates for at, s in set(rows)]
    bounds = [(start, start + width), (shifted[0], shifted[0] + 9)]
    enriched = [at for at in shifted if any(low <= at < high for low, high in bounds)]
    track = load(*paths).track(pd.DataFrame(bounds, columns=["start", "end"]).assign(chrom="chr1"))
    assert track.total == len(enriched)
    per_base = np.diff(track.on("chr1").upto(np.arange(301)))
    assert per_base.tolist() == np.bincount(enriched, minlength=300).tolist()


def test_reads_that_miss_every_peak_are_refused(formats):
    with pytest.raises(InputError, match="none of its reads lies in"):
        load(formats / "reads.sam").track(pd.DataFrame({"chrom": ["chr1"], "start": 5, "end": 9}))


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "empty"),
        ("@read1\nACGT\n+\nIIII\n", "not aligned"),
        ("@HD\tVN:1.6\n", "names no chromosomes"),
        ("@SQ\tSN:1\tLN:10001\n", "chr1 has 10,001 bases and the genome's has 10,000"),
        ("@SQ\tSN:contig7\tLN:10000\n", r"none of its chromosomes \('contig7'\)"),
        (HEADER, "no usable reads"),
        (HEADER + "r\t0\t1\t5\t0\t4M\t*\t0\t0\t*\t*\n", "1 with mapping quality below 20"),
        ("chr1\t1\t200\t.\t9\t.\t5.5\t-1\t3\t80\n", "does not look like reads"),
        ("chr1\t1\t200\tchr1\t900\t999\n", "does not look like reads"),
        ("chr1\t1\t200\t0.5\n", "does not look like reads"),
        ("chr1\t1\t37\tN\t0\t+\nchr1\t90000\t90036\tN\t0\t+\n", "line 2: .* another assembly"),
        ("chr1\t1\t37\tN\t0\t+\nchr1\t1\t37\tN\t0\tF\n", "line 2: a strand"),
        ("2L\t1\t37\tN\t0\t+\n", r"none of its chromosomes \('2L'\)"),
    ],
)
def test_the_check_names_what_is_wrong(tmp_path, text, complaint):
    (tmp_path / "reads").write_text(text)
    with pytest.raises(InputError, match=complaint):
        check_reads(Source(tmp_path / "reads", "reads"), GENOME)


@pytest.mark.parametrize("lost", [28, 38, 60])
@pytest.mark.parametrize("name", ["indexed.bam", "reads.cram"])
def test_the_check_sees_truncation(formats, name, lost):
    check_reads(Source(formats / name, "reads"), GENOME)
    os.truncate(formats / name, (formats / name).stat().st_size - lost)
    with pytest.raises(InputError, match="truncated"):
        check_reads(Source(formats / name, "reads"), GENOME)


def test_damage_in_the_middle_of_a_bam_is_refused(test_data, tmp_path):
    content = bytearray((test_data / "alpha/RAD21.bam").read_bytes())
    content[200_000:200_050] = bytes(50)
    (tmp_path / "bad.bam").write_bytes(content)
    with pytest.raises(InputError, match="damaged"):
        read_reads([Source(tmp_path / "bad.bam", "reads")], Chromosomes({"chr1": 13_204_117}))
