"""The scan agrees with brute force, with planted motifs and with published hit lists."""

import gzip
from functools import reduce

import numpy as np
import pandas as pd
import pytest
from test_data.simulator import SIZES

from loop_weaver.core.errors import InputError
from loop_weaver.inputs import fasta, motif_scan
from loop_weaver.inputs.chromosomes import Chromosomes
from loop_weaver.inputs.fasta import check_fasta, fasta_sizes
from loop_weaver.inputs.motif_matrix import BACKGROUND, CTCF_COUNTS, log_odds, read_matrix
from loop_weaver.inputs.motif_scan import Scanner, least_score, scan
from loop_weaver.inputs.source import Source

CONSENSUS, REVERSE = "TGGCCACCAGGGGGCGCTA", "TAGCGCCCCCTGGTGGCCA"
BED6 = ["chrom", "start", "end", "name", "score", "strand"]


def saved(path, content):
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return Source(path, "fasta")


def jaspar(counts, name="CTCF"):
    rows = (f"{b} [{' '.join(map(str, row))} ]\n" for b, row in zip("ACGT", counts, strict=True))
    return f">MA1 {name}\n{''.join(rows)}"


def meme(counts, sites=" nsites= 913"):
    rows = "".join(" ".join(f"{p:.6f}" for p in row) + "\n" for row in (counts / counts.sum(0)).T)
    return (
        "MEME version 4\n\nBackground letter frequencies\nA 0.25 C 0.25 G 0.25 T 0.25\n\nMOTIF 1 x"
        f"\nletter-probability matrix: alength= 4 w= {counts.shape[1]}{sites} E= 0\n{rows}URL x\n"
    )


def test_the_threshold_is_exact_over_all_sequences():
    weights = np.rint(1000 * log_odds(CTCF_COUNTS[:, 3:14])).astype(int)
    scores, least = reduce(np.add.outer, weights.T).ravel(), least_score(weights)
    chances = reduce(np.multiply.outer, [BACKGROUND] * 11).ravel()
    assert chances[scores >= least].sum() < 1e-5 <= chances[scores >= least - 1].sum()


@pytest.mark.parametrize("width", [5, 9, 11, 16, 19, 34])
def test_hits_are_those_of_scoring_every_window(width, monkeypatch):
    monkeypatch.setattr(motif_scan, "_WINDOWS_AT_ONCE", 97)
    monkeypatch.setattr(motif_scan, "least_score", lambda weights: -2_000)
    rng = np.random.default_rng(width)
    counts = rng.integers(1, 99, (4, width))
    text = "".join(rng.choice(list("ACGTacgtN"), 1_500, p=[0.124] * 8 + [0.008]))
    scanner, weights, expected = Scanner(counts), np.rint(1000 * log_odds(counts)), []
    for start in range(len(text) - width + 1):
        window = text[start : start + width].upper()
        for strand, letters, order in ((1, window, "ACGT"), (-1, window[::-1], "TGCA")):
            if "N" not in window:
                score = sum(weights[order.index(base), at] for at, base in enumerate(letters))
                expected += [(start, score / 1000, strand)] if score >= -2_000 else []
    assert len(expected) > 100
    assert scanner.hits(text.encode()).tolist() == expected


@pytest.mark.parametrize("block", [1, 7, 10**6])
@pytest.mark.parametrize(
    "save",
    [str.encode, lambda s: gzip.compress(s.encode()), lambda s: "\ufeff" + s.replace("\n", "\r\n")],
)
def test_hits_across_lines_and_blocks_but_not_across_sequences(tmp_path, monkeypatch, block, save):
    monkeypatch.setattr(fasta, "BLOCK_BYTES", block)
    text = (
        f">2 a 5'->3' note\n{CONSENSUS[:9]}\n{CONSENSUS[9:].lower()}NN\n\n{CONSENSUS[:12]}\n"
        f">1\n{CONSENSUS[12:]}N{REVERSE}\n>MT\n{CONSENSUS}"
    )
    file = saved(tmp_path / "genome.fa", save(text))
    assert fasta_sizes(file) == {"2": 33, "1": 27, "MT": 19}
    hits = scan(file, Chromosomes({"chr1": 27, "chr2": 33, "chrM": 19}))
    assert hits.drop(columns="score").values.tolist() == [["chr1", 8, 27, -1], ["chr2", 0, 19, 1]]
    assert list(tmp_path.iterdir()) == [file.path]


def test_the_planted_motifs_are_found_with_any_number_of_threads(test_data):
    genome = Source(test_data / "genome.fa.gz", "fasta")
    hits = scan(genome, Chromosomes(SIZES), threads=3)
    planted = pd.read_csv(test_data / "motifs.bed.gz", sep="\t", names=BED6)
    planted["strand"] = planted["strand"].map({"+": 1, "-": -1})
    both = planted.merge(hits, on=["chrom", "start", "end", "strand"])
    assert len(planted) == len(both) > 0.99 * len(hits)
    assert both["score_x"].corr(both["score_y"]) > 0.98
    assert hits.equals(scan(genome, Chromosomes(SIZES), threads=1))


def test_the_real_megabase_gives_the_published_hits(shared):
    folder = shared / "data/genome"
    genome = Source(folder / "hg19_chr20_1000000-2000000.fa.gz", "fasta")
    hits = scan(genome, Chromosomes(fasta_sizes(genome)))
    hits = hits.assign(start=hits["start"] + 10**6, strand=hits["strand"].map({1: "+", -1: "-"}))
    for name, count in {"CTCF_motifs_JASPAR2018_p2.5e-6": 21, "CTCF_motifs": 53}.items():
        listed = pd.read_csv(folder / f"{name}.bed.gz", sep="\t", names=BED6)
        listed = listed[(listed["chrom"] == "chr20") & listed["start"].between(1e6, 2e6)]
        both = listed.merge(hits, on=["start", "strand"])
        assert len(both) == len(listed) == count
    assert len(hits) == len(both)
    assert both["score_x"].to_numpy() == pytest.approx(both["score_y"].to_numpy(), abs=0.07)
    assert (read_matrix(Source(folder / "MA0139.1.jaspar", "matrix")) == CTCF_COUNTS).all()


@pytest.mark.parametrize(
    "text",
    [
        jaspar(CTCF_COUNTS),
        "\ufeff" + jaspar(CTCF_COUNTS).replace("\n", "\r\n\r\n"),
        "\n".join("\t".join(map(str, row)) for row in CTCF_COUNTS),
        jaspar(CTCF_COUNTS[::-1], "CTCFL") + jaspar(CTCF_COUNTS, "Ctcf"),
        jaspar(CTCF_COUNTS[::-1, ::-1]),
        meme(CTCF_COUNTS),
        meme(CTCF_COUNTS[::-1, ::-1]),
    ],
)
def test_every_way_of_writing_the_matrix_gives_the_same_scores(tmp_path, text):
    counts = read_matrix(saved(tmp_path / "matrix", text))
    assert log_odds(counts) == pytest.approx(log_odds(CTCF_COUNTS), abs=0.02)


def test_the_scan_uses_the_given_matrix(tmp_path):
    genome = saved(tmp_path / "genome.fa", f">1\nNN{CONSENSUS}\n")
    core = saved(tmp_path / "core", meme(CTCF_COUNTS[:, 3:17], sites=""))
    hits = scan(genome, Chromosomes({"1": 21}), core)
    assert hits[["start", "end", "strand"]].values.tolist() == [[5, 19, 1]]
    with pytest.raises(InputError, match="too short"):
        scan(genome, Chromosomes({"1": 21}), saved(core.path, jaspar(CTCF_COUNTS[:, 3:10])))


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "empty"),
        ("chr1\t5\t24\n", "neither a JASPAR"),
        (jaspar(CTCF_COUNTS) * 2, "2 motifs, 2 of them named CTCF"),
        (jaspar(CTCF_COUNTS).replace("291", "2,91"), "line 3: '2,91' should be a number"),
        (jaspar(CTCF_COUNTS).replace("291", ""), "line 3: .* differ in length"),
        (jaspar(log_odds(CTCF_COUNTS)), "not scores"),
        (jaspar(np.tile(CTCF_COUNTS, 6)), "100 positions at most"),
        (meme(CTCF_COUNTS).replace("w= 19", "w= 20"), "line 7: .* four probabilities"),
    ],
)
def test_bad_matrices_are_refused(tmp_path, text, complaint):
    with pytest.raises(InputError, match=complaint):
        read_matrix(saved(tmp_path / "matrix", text))


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("chr1\t19\n", "not a FASTA"),
        (f">1\n{CONSENSUS}\n>1\nAC\n", "two sequences named 1"),
        (f">\n{CONSENSUS}\n", "no name"),
        (f">1\n{CONSENSUS}A\n>2\nAC\n", "another assembly"),
        (f">1\n{CONSENSUS}\n", r"lacks 1 of the genome's chromosomes \(2\)"),
        (f">1\n{'N' * 19}\n>2\nAC\n", "no motif hit"),
        (gzip.compress(f">1\n{CONSENSUS}\n".encode(), mtime=0)[:-9], "truncated"),
    ],
)
def test_bad_genomes_are_refused(tmp_path, text, complaint):
    with pytest.raises(InputError, match=complaint):
        scan(saved(tmp_path / "genome.fa", text), Chromosomes({"1": 19, "2": 2}))


@pytest.mark.parametrize("rest", ["", ">2\nAC\n"])
def test_the_check_measures_the_first_chromosome(tmp_path, rest):
    file = saved(tmp_path / "genome.fa", f">MT\nACG\n>1\nACGT\nAC\n{rest}")
    check_fasta(file, Chromosomes({"chr1": 6, "chr2": 2}))
    with pytest.raises(InputError, match="its chr1 has 6 bases and the genome's has 7"):
        check_fasta(file, Chromosomes({"chr1": 7, "chr2": 2}))


def test_a_bgzipped_genome_cut_between_blocks_fails_the_check(test_data, tmp_path):
    with pytest.raises(InputError, match="truncated"):
        check_fasta(saved(tmp_path / "cut.fa.gz", (test_data / "genome.fa.gz").read_bytes()[:-28]))
