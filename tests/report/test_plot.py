import re
import shutil
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

from loop_weaver.calls.outputs import write_prediction
from loop_weaver.cli import main
from loop_weaver.core.errors import InputError
from loop_weaver.core.files import write_json
from loop_weaver.core.tables import SPANS
from loop_weaver.core.track import Track
from loop_weaver.models.model import Region
from loop_weaver.report import panels
from loop_weaver.report.locus import find_region


@pytest.fixture
def plot(prediction, test_data, tmp_path):
    write_prediction(prediction, tmp_path)
    write_json({"target": "ctcf", "threads": 1}, tmp_path / "pipeline_info/parameters.json")

    def run(region, name, *options):
        inputs = {
            "--input": "samplesheet.csv",
            "--chrom-sizes": "genome.chrom.sizes",
            "--motifs": "motifs.bed.gz",
            "--gtf": "genes.gtf.gz",
        }
        given = [f"{option}={test_data / file}" for option, file in inputs.items()]
        main(
            ["plot", region, *given, f"--results={tmp_path}", "-o", str(tmp_path / name), *options]
        )
        return (tmp_path / name).read_bytes()

    return run


def drawn(panel, start=0, end=1000):
    axes = Figure().add_subplot()
    panel.draw(axes, Region("a", start, end))
    return axes


def test_the_picture_has_every_kind_of_panel_and_repeats(plot):
    options = "--sample", "alpha", "--assays", "ctcf, Pol2"
    picture = plot("chr2:3-4Mb", "a.svg", *options)
    words = set(re.findall(">([^<]+)</text>", picture.decode()))
    wanted = {"alpha", "Hi-C", "10 kb bins", "Predicted loops", "Measured loops", "Bound motifs"}
    assert wanted | {"POLR2A", "Gene2G0054", "chr2:3,000,001-4,000,000"} <= words
    assert not {"RAD21", "none here"} & words
    assert picture == plot("chr2:3-4Mb", "b.svg", *options)


def test_the_inputs_are_by_default_those_of_the_run(plot, test_data, tmp_path, monkeypatch, capsys):
    files = {"chrom_sizes": "genome.chrom.sizes", "motifs": "motifs.bed.gz", "gtf": "moved.gtf"}
    write_json({"input": "samplesheet.csv"} | files, tmp_path / "pipeline_info/parameters.json")
    options = "--sample", "alpha", "--assays", "CTCF"
    words = ["plot", "chr2:3-4Mb", *options, f"--results={tmp_path}", f"-o={tmp_path / 'b.svg'}"]
    monkeypatch.chdir(test_data)
    with pytest.raises(SystemExit):
        main(words)
    assert "cannot find moved.gtf" in capsys.readouterr().err
    main([*words, "--gtf", "genes.gtf.gz"])
    assert (tmp_path / "b.svg").read_bytes() == plot("chr2:3-4Mb", "a.svg", *options)


def test_a_scan_is_kept_and_stands_in_for_its_fasta(test_data, tmp_path):
    fasta = shutil.copy(test_data / "genome.fa.gz", tmp_path / "genome.fa.gz")
    first, second = tmp_path / "first", tmp_path / "second"
    predict = ["predict", f"--input={test_data / 'minimal.csv'}", "--threads=1"]
    plot = ["plot", "chr2:3-4Mb", f"--results={first}", "-o"]
    main([*predict, f"--fasta={fasta}", f"--outdir={first}"])
    main([*plot, str(tmp_path / "scanned.svg"), f"--fasta={fasta}"])

    fasta.unlink()
    main([*plot, str(tmp_path / "kept.svg")])
    assert (tmp_path / "kept.svg").read_bytes() == (tmp_path / "scanned.svg").read_bytes()
    kept = first / "motif_scan"
    genome = f"--motifs={kept / 'motifs.bed'}", f"--chrom-sizes={kept / 'chrom.sizes'}"
    main([*predict, *genome, f"--outdir={second}"])
    scores = "predictions/alpha/weaver.scores.bedpe.gz"
    assert (second / scores).read_bytes() == (first / scores).read_bytes()
    assert not (second / "motif_scan").exists()


@pytest.mark.parametrize(("name", "start"), [("a.PNG", b"\x89PNG"), ("a.pdf", b"%PDF")])
def test_formats_with_no_calls_at_all(plot, prediction, tmp_path, name, start):
    write_prediction(replace(prediction, sample="beta", loops=prediction.loops[:0]), tmp_path)
    assert plot("Gene2G0054", name, "--sample", "beta").startswith(start)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["a.jpg"], ".png, .svg or .pdf"),
        (["a.png"], "no predictions for beta"),
        (["a.png", "--sample", "gamma"], "of alpha, beta"),
        (["a.png", "--sample", "alpha", "--assays", "YY1"], "some of CTCF"),
    ],
)
def test_bad_options_are_named(plot, capsys, tmp_path, words, message):
    with pytest.raises(SystemExit):
        plot("chr2:3-4Mb", *words)
    assert message in capsys.readouterr().err
    assert not (tmp_path / words[0]).exists()


@pytest.mark.parametrize(
    "typed",
    [
        *("chr2:1,000,001-2,500,000", " 2:1000001-2500000 ", "chr2:1000001..2500000"),
        *("chr2:1-2.5Mb", "Chr2: 1000 kb - 2.5 Mb", "chr2:1,000,001\N{EN DASH}2,500,000"),
        "chr2\t1000001\t2500000",
    ],
)
def test_regions_as_people_type_them(alpha, typed):
    assert find_region(typed, alpha) == ("chr2", 1_000_000, 2_500_000)


def test_a_region_stops_at_the_chromosomes_end_and_a_gene_gets_its_surroundings(alpha):
    assert find_region("chr2:0-900Mb", alpha) == ("chr2", 0, alpha.sizes["chr2"])
    gene = alpha.genes.set_index("name").loc["Gene2G0054"]
    assert find_region("gene2g0054", alpha) == ("chr2", gene.start - 500_000, gene.end + 500_000)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("chr9:1-2Mb", "not one of chr1"),
        ("chr2:2-1Mb", "after its start"),
        ("chr2:800-900Mb", "past the end"),
        ("chr2:5", "neither a region"),
    ],
)
def test_bad_regions(alpha, typed, message):
    with pytest.raises(InputError, match=message):
        find_region(typed, alpha)


def test_arcs_join_the_anchors_middles_of_loops_with_an_anchor_in_view():
    rows = [("a", 100, 120, 300, 320), ("a", 0, 10, 2000, 2010), ("b", 100, 120, 300, 320)]
    axes = drawn(panels.arcs(pd.DataFrame(rows, columns=list(SPANS)), ""), start=50)
    (arc,) = axes.collections[0].get_segments()
    assert arc[[0, -1]] == pytest.approx(np.array([[110, 0], [310, 0]]))


def test_a_contact_is_drawn_midway_between_its_bins_at_their_distance():
    values = np.zeros((10, 10))
    values[2, 7] = 1
    (image,) = drawn(panels.contacts(values, 100, "", 1000, log=False)).images
    picture = image.get_array().filled(0)
    up, along = np.argwhere(picture).mean(axis=0) / picture.shape * 1000
    assert (along, up) == pytest.approx((500, 500), abs=5)


def test_a_track_keeps_its_area():
    peaks = pd.DataFrame({"chrom": ["a"], "start": 200, "end": 250, "signal": 3.0})
    (outline,) = drawn(panels.signal(Track.from_peaks(peaks), "")).collections[0].get_paths()
    x, y = outline.vertices.T
    assert abs(np.trapezoid(y, x)) == pytest.approx(150)
