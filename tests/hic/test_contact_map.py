"""The target hic_map through its steps, on two chromosomes of the simulated samples."""

from dataclasses import replace

import cooler
import hictkpy
import numpy as np
import pandas as pd
import pytest
from hic.matrices import sinkhorn
from sklearn.metrics import roc_auc_score

from loop_weaver.cli import main
from loop_weaver.core import store

BIN, CHROMS = 20_000, ["chr4", "chr5"]
PANEL = ("--assays", "CTCF,RAD21")


def step(name, *options):
    main(["step", name, *map(str, options), "--target=hic_map", "--threads=1"])


def table(path):
    return pd.read_csv(path, sep="\t")


@pytest.fixture(scope="module")
def mcool(test_data):
    return test_data / "alpha/contacts.mcool"


@pytest.fixture(scope="module")
def run(tmp_path_factory, cells, mcool):
    """alpha trains at 20 kb. beta has no matrix, so its features are made at the usual 10 kb."""
    folder = tmp_path_factory.mktemp("map")
    for sample in cells:
        domains = sample.domains[sample.domains["chrom"].isin(CHROMS)].reset_index(drop=True)
        store.save(replace(sample, domains=domains), folder / sample.name)
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        step("features", "--sample=alpha", *PANEL, f"--hic={mcool}::/resolutions/{BIN}", "--out=fa")
        step("features", "--sample=beta", *PANEL, "--out=fb")
        step("train", "--features=fa", "--out=m.model")
        for name, features, hic in (("alpha", "fa", [f"--hic={mcool}"]), ("beta", "fb", [])):
            shared = f"--sample={name}", f"--features={features}", "--outdir=."
            step("score", *shared, "--models=m.model", f"--out=p{name}")
            step("contact-map", *shared, f"--prediction=p{name}", *hic)
        yield folder


@pytest.fixture(scope="module")
def scores(run, mcool):
    """alpha's scored pixels, each with its share of pixels that are at least as strong."""
    scored = table(run / "predictions/alpha/weaver.scores.bedpe.gz").assign(share=np.nan)
    for chrom, own in scored.groupby("#chrom1"):
        dense = cooler.Cooler(f"{mcool}::/resolutions/{BIN}").matrix(balance=False).fetch(chrom)
        weights = sinkhorn(dense)
        dense = dense * np.outer(weights, weights)
        for distance, pixels in own.groupby((own["start2"] - own["start1"]) // BIN):
            diagonal = np.diagonal(dense, distance)
            values = diagonal[pixels["start1"] // BIN]
            share = (diagonal >= values[:, None]).sum(axis=1) / np.isfinite(diagonal).sum()
            scored.loc[pixels.index, "share"] = np.where(np.isnan(values), np.nan, share)
    return scored


@pytest.mark.parametrize("sample", ["alpha", "beta"])
def test_the_cool_holds_every_score_at_the_models_resolution(run, sample):
    path = run / f"predictions/{sample}/weaver.cool"
    scored = table(path.with_suffix(".scores.bedpe.gz"))
    stored = cooler.Cooler(str(path))
    pixels = stored.pixels(join=True)[:]
    assert stored.binsize == BIN
    assert pixels["chrom1"].tolist() == scored["#chrom1"].tolist()
    columns = ["start1", "end1", "start2", "end2"]
    np.testing.assert_allclose(pixels[[*columns, "count"]], scored[[*columns, "probability"]], 1e-6)
    assert hictkpy.File(path).fetch(count_type="float").nnz() == len(scored)


def test_the_held_out_figures_are_those_of_the_written_map(run, scores):
    judged = scores[(scores["share"] <= 0.15) | (scores["share"] >= 0.85)]
    is_contact, called = judged["share"] <= 0.15, judged["probability"] >= 0.5
    apart = judged["start2"] - judged["start1"]
    figures = table(run / "hic/alpha/weaver.map_accuracy.tsv").set_index("protocol")
    wanted = {
        "contacts": is_contact.sum(),
        "auroc": roc_auc_score(is_contact, judged["probability"]),
        "auroc_of_distance": max(roc_auc_score(is_contact, way * apart) for way in (1, -1)),
        "sensitivity": called[is_contact].mean(),
        "specificity": (~called)[~is_contact].mean(),
    }
    assert figures.loc["held-out domains", list(wanted)].to_dict() == pytest.approx(wanted, 2e-3)
    assert (figures["auroc"] > figures["auroc_of_distance"] + 0.1).all()
    assert 0.1 < figures.loc["80/20 split in each domain", "contacts"] / is_contact.sum() < 0.25


def test_coverage_counts_the_known_loops_whose_pixel_is_called(run, scores, test_data):
    known = table(test_data / "alpha/hiccups_loops.bedpe.gz")
    bins = {f"start{n}": (known[f"{a}1"] + 5_000) // BIN * BIN for n, a in ("1x", "2y")}
    pixels = pd.DataFrame({"#chrom1": known["#chr1"], **bins})[known["y1"] - known["x1"] <= 10**6]
    on_map = pixels.merge(scores)
    ours = table(run / "hic/alpha/weaver.map_coverage.tsv").set_index("pixels_of").loc["HiC loops"]
    assert ours["on_map"] == pytest.approx(len(on_map), abs=2)
    assert ours["predicted_contacts"] == pytest.approx(
        (on_map["probability"] >= 0.5).mean(), abs=0.01
    )
    assert ours["observed_contacts"] == pytest.approx((on_map["share"] <= 0.15).mean(), abs=0.01)


def test_a_sample_that_was_not_trained_on_is_judged_as_a_transfer(run, mcool):
    assert "no hic row" in table(next(run.glob("hic/beta/*.skipped.tsv")))["reason"][0]
    options = "--sample=beta", "--features", "fb", "fa", "--prediction=pbeta", "--outdir=again"
    step("contact-map", *options, f"--hic={mcool}")
    figures = table(run / "again/hic/beta/weaver.map_accuracy.tsv")
    protocols = ["transfer from alpha", "held-out domains", "80/20 split in each domain"]
    assert figures["protocol"].tolist() == protocols
    assert figures["this_runs_map"].tolist() == ["yes", "no", "no"]
    cool = "predictions/beta/weaver.cool"
    assert (run / "again" / cool).read_bytes() == (run / cool).read_bytes()


def test_training_samples_are_tried_on_each_other_with_per_domain_models(run, mcool):
    method = "--method=3depiloop", *PANEL, f"--hic={mcool}", f"--hic-resolution={BIN}"
    for name in ("alpha", "beta"):
        step("features", f"--sample={name}", *method, f"--out=e{name}")
    features, learner = ("--features", "ealpha", "ebeta"), "--learner=lightgbm"
    step("train", *features, "--scope=tad", learner, "--out=e.model")
    step("refine", "--model=e.model", *features, "--batches=8", "--out=local.model")
    models = "--models", "e.model", "local.model"
    step("score", "--sample=alpha", "--features=ealpha", *models, "--outdir=e", "--out=pe")
    judged = "--sample=alpha", "--prediction=pe", f"--hic={mcool}", "--outdir=e"
    step("contact-map", *judged, *features, learner)
    figures = table(run / "e/hic/alpha/3depiloop.map_accuracy.tsv").set_index("protocol")
    protocols = ["held-out pixels", "held-out domains", "80/20 split in each domain"]
    assert figures.index.tolist() == [*protocols, "transfer from beta"]
    assert figures.loc["transfer from beta", "auroc"] > 0.7


def test_predict_writes_the_map_and_refuses_another_resolution(run, test_data, capsys):
    genome = f"--chrom-sizes={test_data}/genome.chrom.sizes", f"--motifs={test_data}/motifs.bed.gz"
    rows = [
        f"new,peaks,{assay},{test_data}/beta/{assay}.narrowPeak.gz" for assay in ("CTCF", "RAD21")
    ]
    (run / "new.csv").write_text("\n".join(["sample,type,assay,path", *rows]))
    command = ["predict", "--input=new.csv", *genome, "--model=m.model", "--target=hic_map"]
    main([*command, "--max-length=100000", "--outdir=new"])
    assert cooler.Cooler("new/predictions/new/weaver.cool").binsize == BIN
    with pytest.raises(SystemExit):
        main([*command, "--hic-resolution=10000", "--outdir=other"])
    assert "this model predicts bins of 20000 bases" in capsys.readouterr().err


def test_the_report_shows_the_maps_figures(run):
    main(["step", "report", "--results=.", "--outdir=."])
    page = (run / "report/multiqc_report.html").read_text()
    for text in ("80/20 split in each domain", "Known loops on the predicted map", "alpha, weaver"):
        assert text in page
