"""Whole samplesheets: loading, the one check, and the steps that the pipeline runs."""

import json
from dataclasses import asdict, fields, replace

import numpy as np
import pandas as pd
import pytest
from inputs.typed import write

from loop_weaver.cli import main
from loop_weaver.core import store
from loop_weaver.core.errors import InputError
from loop_weaver.core.sample import Sample
from loop_weaver.core.settings import Settings
from loop_weaver.inputs import load
from loop_weaver.inputs.genome import GenomeFiles
from loop_weaver.inputs.load import load_samples
from loop_weaver.inputs.samplesheet import located, read_samplesheet, sample_assays


@pytest.fixture
def files(test_data):
    return GenomeFiles(
        chrom_sizes=test_data / "genome.chrom.sizes",
        motifs=test_data / "motifs.bed.gz",
        gtf=test_data / "genes.gtf.gz",
        blacklist=test_data / "blacklist.bed",
    )


def sheet(folder, *rows):
    lines = ["sample,type,assay,path,format", *(",".join(map(str, row)) for row in rows)]
    (folder / "sheet.csv").write_text("\n".join(lines))
    return folder / "sheet.csv"


def options(files):
    given = {name: path for name, path in asdict(files).items() if path}
    return [f"--{name.replace('_', '-')}={path}" for name, path in given.items()]


def assert_same(one, other):
    for field in fields(Sample):
        a, b = getattr(one, field.name), getattr(other, field.name)
        for left, right in [(a[x], b[x]) for x in a | b] if isinstance(a, dict) else [(a, b)]:
            if isinstance(left, pd.DataFrame):
                pd.testing.assert_frame_equal(left, right, obj=field.name)
            else:
                assert left == right


def test_samples_have_the_assays_that_their_rows_promise(test_data, files):
    path = test_data / "samplesheet.csv"
    samples = list(load_samples(path, files))
    assert {one.name: one.assays for one in samples} == sample_assays(read_samplesheet(path))
    assert set(samples[0].signals) == {"RAD21", "H3K27ac"}
    assert "in the blacklist" in set(samples[0].ledger["event"])


def test_threads_and_reading_again_change_nothing(test_data, files, monkeypatch):
    first = list(load_samples(test_data / "peaks.csv", files, Settings(threads=1)))
    monkeypatch.setattr(load, "_DRAFTS_HELD", 0)
    again = load_samples(test_data / "peaks.csv", files, Settings(threads=3))
    for one, other in zip(first, again, strict=True):
        assert_same(one, other)


def test_the_steps_build_the_same_sample(test_data, files, tmp_path, monkeypatch):
    path = test_data / "peaks.csv"
    rows = [asdict(row) for row in located(read_samplesheet(path), path) if row.sample == "alpha"]
    monkeypatch.chdir(tmp_path)
    (tmp_path / "rows").write_text(json.dumps(rows))
    main(["step", "genome", *options(files), "--out=g"])
    main(["step", "loops", "--genome=g", "--rows=rows", "--out=l"])
    main(["step", "sample", "--genome=g", "--rows=rows", "--loops=l", "--out=s"])
    assert_same(store.load(Sample, tmp_path / "s"), next(load_samples(path, files)))


def test_the_run_gives_domains_to_samples_without_their_own(test_data, files, tmp_path):
    peaks = test_data / "alpha" / "CTCF.narrowPeak.gz"
    write(tmp_path / "it's $mine é.bed", "chr1 0 500")
    path = sheet(
        tmp_path,
        ("a", "peaks", "CTCF", peaks),
        ("a", "domains", "", "it's $mine é.bed"),
        ("b", "peaks", "CTCF", peaks),
    )
    given = replace(
        files,
        domains=write(tmp_path / "domains", "chr1 0 900"),
        pairs=write(tmp_path / "pairs", "1 0 9 1 70 79 mine"),
    )
    a, b = load_samples(path, given)
    assert (a.domains["end"].tolist(), b.domains["end"].tolist()) == ([500], [900])
    assert a.user_pairs["name"].tolist() == b.user_pairs["name"].tolist() == ["mine"]


def test_bare_peaks_take_their_strength_from_the_signal(files, tmp_path):
    write(tmp_path / "peaks", "chr1 1000 1100\nchr1 5000 5200")
    write(tmp_path / "signal", "chr1 1000 1100 3\nchr1 5000 5100 14")
    path = sheet(tmp_path, ("a", "peaks", "CTCF", "peaks"), ("a", "signal", "CTCF", "signal"))
    np.testing.assert_allclose(next(load_samples(path, files)).peaks["CTCF"]["signal"], [3, 7])


def test_the_check_reports_every_problem_at_once(test_data, files, tmp_path, capsys):
    alpha = test_data / "alpha"
    (tmp_path / "empty").touch()
    (tmp_path / "cut").write_bytes((alpha / "CTCF.narrowPeak.gz").read_bytes()[:5000])
    write(tmp_path / "changes", "gene log2FoldChange padj\nx 1 0.1")
    faults = {
        ("a", "peaks", "CTCF", "absent"): "absent: there is no such file",
        ("a", "peaks", "RAD21", "empty"): "empty: this file is empty",
        ("a", "peaks", "SMC3", "cut"): "cut: this file is truncated",
        ("a", "peaks", "YY1", alpha / "RAD21.bam"): "RAD21.bam: this is not a text table",
        ("a", "reads", "input", "lost.bam"): "lost.bam: there is no such file",
        ("a", "hic", "", "lost.mcool"): "lost.mcool: ",
        ("a", "loops", "CTCF", alpha / "CTCF.clusters.cis.gz"): "State its format",
        ("a", "domains", "", "s3://bucket/x"): "this URL could not be read",
        ("b", "peaks", "RAD21", alpha / "RAD21.narrowPeak.gz"): "sample 'b' has no CTCF peaks",
        ("b", "expression", "", "changes"): "changes: only 0 of its 1 names",
        ("c", "peak", "CTCF", "x"): "line 12: 'peak' is not a type",
    }
    path = sheet(tmp_path, *faults)
    with pytest.raises(SystemExit):
        main(["check", f"--input={path}", *options(replace(files, blacklist=tmp_path / "none"))])
    report = capsys.readouterr().err
    assert report.startswith(f"Error: {len(faults) + 1} problems")
    for message in [*faults.values(), "none: there is no such file"]:
        assert message in report


def test_the_check_judges_the_options_that_need_the_genome(test_data, files, capsys):
    given = f"--input={test_data / 'minimal.csv'}", "--train-chroms=chr1,chr99", "--compare=lost"
    with pytest.raises(SystemExit):
        main(["check", *given, *options(files)])
    report = capsys.readouterr().err
    assert "train_chroms 'chr1,chr99' does not name" in report
    assert "lost: there is no such file" in report


def test_the_check_passes_the_demo(test_data, files, capsys):
    given = f"--input={test_data / 'samplesheet.csv'}", "--train-chroms=1,chrX"
    main(["check", *given, *options(files)])
    assert capsys.readouterr().out.startswith("No problem found")


def test_fold_changes_alone_must_be_declared(test_data, files, tmp_path):
    peaks = ("a", "peaks", "CTCF", test_data / "alpha" / "CTCF.narrowPeak.gz")
    gene = next(load_samples(sheet(tmp_path, peaks), files)).genes["gene_id"][0]
    write(tmp_path / "changes", f"gene log2FoldChange padj\n{gene} 1 0.1")
    with pytest.raises(InputError, match="Write deseq2 in its format column"):
        load_samples(sheet(tmp_path, peaks, ("a", "expression", "", "changes")), files)
    declared = sheet(tmp_path, peaks, ("a", "expression", "", "changes", "deseq2"))
    (sample,) = load_samples(declared, files)
    assert (sample.assays, sample.genes["padj"][0]) == (["CTCF"], 0.1)


def test_a_fasta_of_scaffolds_and_one_peak_file_are_enough(tmp_path):
    random = np.random.default_rng(1)
    site = "TGGCCACCAGGGGGCGCTA"
    lengths = {"1": 60, "2": 40, "MT": 2} | {f"KZ{150_000 + n}.1": 1 for n in range(300)}
    fasta, peaks = [], []
    for name, sites in lengths.items():
        spacer = 4_981 if name.isdigit() else 981
        parts = ("".join(random.choice(list("ACGT"), spacer)) + site for _ in range(sites))
        fasta.append(f">{name} dna\n{''.join(parts)}\n")
        ends = range(spacer + 19, (spacer + 19) * sites + 1, spacer + 19)
        peaks += [f"{name} {end - 200} {end}" for end in ends]
    (tmp_path / "genome.fa").write_text("".join(fasta))
    write(tmp_path / "peaks", "\n".join(peaks))
    path = sheet(tmp_path, ("fish", "peaks", "CTCF", "peaks"))
    (sample,) = load_samples(path, GenomeFiles(fasta=tmp_path / "genome.fa"))
    assert sample.sizes == {"1": 300_000, "2": 200_000}
    assert (sample.motifs["end"] % 5_000 == 0).sum() == len(sample.peaks["CTCF"]) == 100
    events = sample.ledger.set_index("event")["rows"]
    assert events["on mitochondrial or unplaced contigs"] == 302
    write(tmp_path / "peaks", "\n".join(f"1 {n}500 {n}700" for n in range(1, 300, 5)))
    with pytest.raises(InputError, match=r"genome\.fa: too few of the CTCF peaks"):
        next(load_samples(path, GenomeFiles(fasta=tmp_path / "genome.fa")))


def test_a_fasta_must_have_the_sizes_given(test_data, tmp_path):
    sizes = write(tmp_path / "sizes", "chr1 900000000")
    given = GenomeFiles(chrom_sizes=sizes, fasta=test_data / "genome.fa.gz")
    path = sheet(tmp_path, ("a", "peaks", "CTCF", test_data / "alpha" / "CTCF.narrowPeak.gz"))
    with pytest.raises(InputError, match=r"genome\.fa\.gz: .*900,000,000"):
        load_samples(path, given)
