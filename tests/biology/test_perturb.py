from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from loop_weaver import api
from loop_weaver.biology.edits import Edit
from loop_weaver.biology.perturbation import try_edit
from loop_weaver.cli import main
from loop_weaver.core.errors import InputError
from loop_weaver.core.settings import Settings
from loop_weaver.core.tables import SPANS
from loop_weaver.inputs.genome import GenomeFiles
from loop_weaver.inputs.load import load_samples

SETTINGS = Settings(threads=1)


@pytest.fixture(scope="module", params=["trained", "built in", "built in, HeLa-S3"])
def case(request, cells, trained, tmp_path_factory):
    """A sample, a model, and the six likeliest convergent calls with distinct right anchors."""
    sample = cells[0]
    if "HeLa" in request.param:
        data, sheet = request.getfixturevalue("shared") / "data", tmp_path_factory.mktemp("hela")
        rows = [
            f"HeLa,peaks,{assay},{next((data / 'HeLa-S3/peaks').glob(f'{assay}.*'))}\n"
            for assay in ("CTCF", "RAD21")
        ]
        (sheet / "sheet.csv").write_text("sample,type,assay,path\n" + "".join(rows))
        genome = {"chrom_sizes": "hg19.chrom.sizes", "motifs": "CTCF_motifs.bed.gz"}
        files = GenomeFiles(**{key: data / "genome" / name for key, name in genome.items()})
        (sample,) = load_samples(sheet / "sheet.csv", files)
    model = trained if request.param == "trained" else api.load_model("ctcf", sample)
    loops = api.predict(sample.within("chr3", 0, 20_000_000), model, SETTINGS).loops
    loops = loops[loops["orientation"] == "convergent"].sort_values("probability", ascending=False)
    return sample, model, loops.drop_duplicates("start2").head(6)


def outcomes(case, action):
    sample, model, loops = case
    for loop in loops.itertuples():
        edit = Edit(loop.chrom, loop.start2 - 2000, loop.end2 + 2000, action)
        yield loop, try_edit(sample, model, edit, SETTINGS)


def its_change(loop, outcome):
    rows = outcome.changes.query("start1 == @loop.start1 and start2 == @loop.start2")
    return (rows["after"] - rows["before"]).sum()


def test_inverting_an_anchors_motif_weakens_its_convergent_loop(case):
    changes = [its_change(*found) for found in outcomes(case, "invert")]
    assert max(changes) < 0 and np.median(changes) < -0.2


def test_weakening_an_anchor_weakens_its_loop(case):
    changes = [its_change(*found) for found in outcomes(case, "weaken")]
    assert max(changes) <= 0 and np.median(changes) < -0.05


def test_deleting_a_boundary_strengthens_loops_across_it(case):
    across, beside, lost = [], [], []
    for loop, outcome in outcomes(case, "delete"):
        pairs = outcome.scores[0].merge(outcome.scores[1], on=list(SPANS))
        rise = pairs["probability_y"] - pairs["probability_x"]
        crosses = (pairs["start1"] < loop.start2) & (pairs["start2"] > loop.start2)
        across.append(rise[crosses].sum())
        beside.append(rise[~crosses].sum())
        lost.append(its_change(loop, outcome))
    assert min(across) > 0 and sum(across) > 2 * sum(beside)
    assert np.median(lost) < -0.5


def test_the_unedited_scores_are_those_of_the_whole_genome(cells, trained, predictions):
    edit = Edit("chr1", 6_000_000, 6_000_001, "weaken")
    outcome = try_edit(cells[0], trained, edit, SETTINGS)
    local = outcome.scores[0]
    both = local.merge(predictions[0].scores().astype({"chrom": "str"}), on=list(SPANS))
    assert len(both) == len(local) > 500
    np.testing.assert_allclose(both["probability_x"], both["probability_y"], atol=1e-6)
    assert outcome.changes.empty and outcome.edited_counts() == (0, 0)


def test_a_long_deletion_joins_sites_that_were_out_of_reach(cells, trained):
    changes = try_edit(
        cells[0], trained, Edit("chr1", 4_000_000, 7_000_000, "delete"), SETTINGS
    ).changes
    bridges = changes[(changes["start1"] < 4_000_000) & (changes["start2"] > 7_000_000)]
    assert set(bridges["change"]) == {"gained"} and (bridges["before"] == 0).all()


def test_deleting_a_whole_chromosome_loses_all_its_loops(cells, trained, predictions):
    edit = Edit("chr5", 0, cells[0].sizes["chr5"], "delete")
    changes = try_edit(cells[0], trained, edit, SETTINGS).changes
    assert changes["change"].tolist() == ["lost"] * (predictions[0].loops["chrom"] == "chr5").sum()


def test_other_methods_are_refused(cells, trained):
    other = replace(trained, card=replace(trained.card, method="lollipop"))
    with pytest.raises(InputError, match="need a weaver model"):
        try_edit(cells[0], other, Edit("chr1", 5, 6, "delete"), SETTINGS)


def test_the_command(test_data, trained, predictions, tmp_path, capsys):
    loop = predictions[0].loops.nlargest(1, "probability").iloc[0]
    (tmp_path / "edits.bed").write_text(
        f"{loop.chrom}\t{loop.start1 - 4000}\t{loop.end1 + 4000}\n1\t0\t9\tInvert\n"
    )
    rows = [
        f"a,peaks,{assay},{test_data}/alpha/{assay}.narrowPeak.gz\n"
        for assay in trained.card.assays
    ]
    (tmp_path / "sheet.csv").write_text("sample,type,assay,path\n" + "".join(rows))
    api.save_model(trained, tmp_path / "beta.model")
    options = {
        "--input": tmp_path / "sheet.csv",
        "--chrom-sizes": test_data / "genome.chrom.sizes",
        "--motifs": test_data / "motifs.bed.gz",
        "--model": tmp_path / "beta.model",
        "--edits": tmp_path / "edits.bed",
        "--outdir": tmp_path,
    }
    main(["perturb", *(str(word) for option in options.items() for word in option)])
    folder = tmp_path / "perturb" / "a"
    changes = pd.read_csv(folder / "changes.tsv", sep="\t").set_index(["start1", "start2"])
    row = changes.loc[loop.start1, loop.start2]
    assert (row["change"], row["before"]) == ("lost", pytest.approx(loop.probability, abs=1e-3))
    assert len(list(folder.glob("*.png"))) == 2
    assert "1 of 2 edits hit no peak or motif" in capsys.readouterr().out
