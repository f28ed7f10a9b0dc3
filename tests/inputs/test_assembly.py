"""Files of two assemblies stop a run, and files of one do not."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from loop_weaver.core.errors import InputError
from loop_weaver.core.settings import Settings
from loop_weaver.inputs.assembly import agreement
from loop_weaver.inputs.genome import GenomeFiles
from loop_weaver.inputs.load import load_samples

PLACES = {
    "simulated": ("alpha/CTCF.narrowPeak.gz", "alpha/RAD21.narrowPeak.gz",
                  "alpha/CTCF.clusters.cis.gz", "motifs.bed.gz", "genome.chrom.sizes"),
    "HeLa": ("HeLa-S3/peaks/CTCF.narrowPeak.gz", "HeLa-S3/peaks/RAD21.narrowPeak.gz",
             "HeLa-S3/loops/CTCF_ChIAPET_Tang2015.bedpe.gz", "genome/CTCF_motifs.bed.gz",
             "genome/hg19.chrom.sizes"),
}  # fmt: skip


@pytest.fixture(params=PLACES)
def paths(request, test_data):
    root = request.getfixturevalue("shared") / "data" if request.param == "HeLa" else test_data
    names = ["CTCF", "RAD21", "loops", "motifs", "sizes"]
    return {name: root / path for name, path in zip(names, PLACES[request.param], strict=True)}


def changed(paths, name, change, folder):
    rows = change(pd.read_csv(paths[name], sep="\t", header=None))
    rows.to_csv(folder / f"changed_{name}", sep="\t", header=False, index=False)
    paths = paths | {name: folder / f"changed_{name}"}
    (folder / "sheet").write_text(
        "sample,type,assay,path,format\n"
        f"a,peaks,CTCF,{paths['CTCF']}\na,peaks,RAD21,{paths['RAD21']}\n"
        f"a,loops,CTCF,{paths['loops']},chiapipe\n"
    )
    return folder / "sheet", GenomeFiles(chrom_sizes=paths["sizes"], motifs=paths["motifs"])


@pytest.mark.parametrize(
    ("name", "columns", "message"),
    [
        ("loops", [1, 2, 4, 5], "too few loop anchors lie on the CTCF peaks"),
        ("motifs", [1, 2], "too few of the CTCF peaks of .* hold a motif"),
        ("RAD21", [1, 2], "too few of its peaks meet the CTCF peaks"),
    ],
)
def test_a_shifted_file_is_named(paths, tmp_path, name, columns, message):
    def shift(rows):
        rows[columns] -= 17_000
        return rows[(rows[columns] > 0).all(axis=1)]

    with pytest.raises(InputError, match=f"changed_{name}: {message}.*different assemblies"):
        load_samples(*changed(paths, name, shift, tmp_path))


def test_motifs_must_cover_the_chromosomes_with_peaks(paths, tmp_path):
    sheet, files = changed(paths, "motifs", lambda rows: rows[rows[0] != "chr2"], tmp_path)
    with pytest.raises(InputError, match="it has no motif on chr2"):
        load_samples(sheet, files)
    (tmp_path / "sizes").write_text(paths["sizes"].read_text().splitlines()[0])
    (sample,) = load_samples(sheet, replace(files, chrom_sizes=tmp_path / "sizes"))
    assert list(sample.sizes) == ["chr1"]


def test_a_few_peaks_are_no_mismatch(paths, tmp_path):
    (sample,) = load_samples(*changed(paths, "CTCF", lambda rows: rows[::20], tmp_path))
    assert len(sample.loops) > len(sample.peaks["CTCF"])


@pytest.mark.parametrize("width", [500, 5_000, 25_000, 50_000])
@pytest.mark.parametrize("regions", [60, 2_000])
def test_wide_and_few_anchors_are_judged_rightly(width, regions):
    random = np.random.default_rng(1)

    def around(centres, reach):
        return pd.DataFrame({"chrom": "1", "start": centres - reach, "end": centres + reach})

    sites, elsewhere = random.integers(0, 10**8, (2, 2_500))
    peaks = around(sites, 200)
    mostly_on_sites = np.where(random.random(2_500) < 0.7, sites, elsewhere)
    assert not agreement(around(mostly_on_sites[:regions], width // 2), peaks).mismatch
    assert agreement(around(elsewhere[:regions], width // 2), peaks).mismatch


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("three_cells_ctcf", Settings()),
        ("gm12878_hic_loops", Settings(target="hic_loops")),
        ("k562_rnapii", Settings(target="rnapii", max_fdr=1)),
    ],
)
def test_the_benchmark_sheets_load(shared, name, settings):
    genome = shared / "data" / "genome"
    files = GenomeFiles(
        chrom_sizes=genome / "hg19.chrom.sizes", motifs=genome / "CTCF_motifs.bed.gz"
    )
    for sample in load_samples(shared / "bench" / f"{name}.csv", files, settings):
        assert len(sample.assays) == 18
        assert len(sample.true_loops(settings)) > 8_000
        if sample.name == "HeLa-S3":
            assert len(sample.domains) == 3_873
