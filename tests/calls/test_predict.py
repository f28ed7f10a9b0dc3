"""Calls, and the files of `loop-weaver predict`."""

import gzip
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from loop_weaver import api
from loop_weaver.calls.calling import call_loops
from loop_weaver.cli import main
from loop_weaver.core.settings import Settings, Training
from loop_weaver.core.tables import SPANS
from loop_weaver.methods.candidates import find_candidates


@pytest.fixture(scope="module")
def model(cells):
    return api.train(cells[:1], training=Training(train_chroms="odd"), assays=["CTCF", "RAD21"])


@pytest.fixture(scope="module")
def predict(model, test_data, tmp_path_factory):
    saved = tmp_path_factory.mktemp("model") / "weaver.model"
    api.save_model(model, saved)

    def run(outdir, *options, sheet="peaks.csv"):
        files = {"input": sheet, "chrom-sizes": "genome.chrom.sizes", "motifs": "motifs.bed.gz"}
        given = [f"--{name}={test_data / file}" for name, file in files.items()]
        given += [f"--gtf={test_data / 'genes.gtf.gz'}", f"--outdir={outdir}"]
        main(["predict", *given, *(options or [f"--model={saved}"])])
        return outdir / "predictions"

    run.model = f"--model={saved}"
    return run


@pytest.fixture(scope="module")
def beta_files(predict, tmp_path_factory):
    return predict(tmp_path_factory.mktemp("results")) / "beta"


def read(path):
    return pd.read_csv(path, sep="\t", keep_default_na=False)


def test_of_calls_at_one_place_only_the_best_is_kept():
    sites = pd.DataFrame({"chrom": "a", "position": [0, 3_000, 7_000, 100_000, 200_000]})
    sites = sites.assign(start=sites["position"] - 500, end=sites["position"] + 500)
    rows = [(0, 3, 0.6), (0, 4, 0.9), (1, 3, 0.8), (1, 4, 0.9), (2, 3, 0.7), (2, 4, 0.4)]
    pairs = pd.DataFrame(rows, columns=["left", "right", "probability"])
    assert call_loops(sites, pairs, 0.5, same_loop=4_000).tolist() == [1, 2, 4]
    assert call_loops(sites, pairs, 0.5, same_loop=0).tolist() == [0, 1, 2, 3, 4]


def test_files_hold_what_the_library_returns(beta_files, cells, model):
    expected = api.predict(cells[1], model)
    scores, loops = (
        read(beta_files / f"weaver.{one}") for one in ("scores.bedpe.gz", "loops.bedpe")
    )
    assert scores.columns[[0, 6, 7]].tolist() == ["#chrom1", "name", "probability"]
    assert (scores["probability"].astype(np.float32) == expected.pairs["probability"]).all()
    assert (scores["start2"] == expected.scores()["start2"]).all()
    assert len(loops) == len(expected.loops) > 500
    assert len(loops.iloc[:, :11].merge(scores)) == len(loops)
    assert loops["probability"].min() >= model.card.threshold
    assert (loops["strand1"] + loops["strand2"]).mode()[0] == "+-"


@pytest.mark.parametrize(
    ("suffix", "dialect"), [("interact.bed", "ucsc_interact"), ("longrange.txt", "washu_longrange")]
)
def test_browser_tracks_read_back_as_the_calls(beta_files, tmp_path, suffix, dialect):
    out = tmp_path / "loops.tsv"
    main(
        ["import-loops", str(beta_files / f"weaver.{suffix}"), "--format", dialect, "-o", str(out)]
    )
    found, loops = read(out), read(beta_files / "weaver.loops.bedpe")
    assert sorted(found.iloc[:, :6].values.tolist()) == sorted(loops.iloc[:, :6].values.tolist())


def test_one_core_writes_the_same_bytes(predict, beta_files, tmp_path):
    again = predict(tmp_path, predict.model, "--threads=1") / "beta"
    assert all(
        path.read_bytes() == (again / path.name).read_bytes() for path in beta_files.iterdir()
    )


def test_a_threshold_that_nothing_reaches_gives_empty_calls(predict, tmp_path):
    files = predict(tmp_path, predict.model, "--threshold=1") / "beta"
    assert read(files / "weaver.loops.bedpe").empty


def test_one_peak_file_is_enough(predict, tmp_path):
    (folder,) = predict(tmp_path, "--seed=1", sheet="minimal.csv").iterdir()
    assert len(read(folder / "weaver.loops.bedpe")) > 200


def test_results_of_another_target_or_a_pipeline_run_are_kept(predict, beta_files, capsys):
    outdir = beta_files.parents[1]
    before = gzip.decompress((beta_files / "weaver.scores.bedpe.gz").read_bytes())
    (outdir / "pipeline_info" / "report_files.json").write_text("[]")
    for option, cause in (("--target=rnapii", "target ctcf"), ("--seed=1", "pipeline run")):
        with pytest.raises(SystemExit):
            predict(outdir, option)
        assert cause in capsys.readouterr().err
    assert gzip.decompress((beta_files / "weaver.scores.bedpe.gz").read_bytes()) == before


def test_only_unseen_chromosomes_of_a_training_sample_count_as_held_out(cells, model, predict):
    fresh = api.predict(cells[0], model)
    assert set(fresh.scores()["chrom"]) == set(fresh.held_out) == {"chr2", "chr4"}
    renamed = replace(cells[0], name="other")
    stored = api.predict(renamed, api.load_model(predict.model.partition("=")[2], renamed))
    assert stored.scores()["chrom"].nunique() == 6
    assert stored.held_out == ["chr2", "chr4"]
    assert "has seen this sample" in stored.basis


def test_own_pairs_get_their_candidates_score_or_a_new_one(cells, model):
    call = api.predict(cells[1], model).loops.nlargest(1, "probability").iloc[0]
    positions = find_candidates(cells[1], "weaver", Settings(), model.card.assays).sites["position"]
    gap = positions.iloc[:50].diff().idxmax()
    bare = (positions[gap] + positions[gap - 1]) // 2
    rows = [
        (*call[list(SPANS)], "call"),
        ("chr1", bare, bare + 10, bare + 3_000_000, bare + 3_000_010, "bare"),
        (call["chrom"], call["start1"], call["end1"], call["start1"], call["end1"], "itself"),
    ]
    wanted = pd.DataFrame(rows, columns=[*SPANS, "name"])
    scored = api.predict(replace(cells[1], user_pairs=wanted), model).user_pairs
    assert scored["name"].tolist() == ["call", "bare", "itself"]
    assert scored["probability"][0] == pytest.approx(call["probability"], abs=0.02)
    assert scored["probability"][1] < 0.01
    assert np.isnan(scored["probability"][2])


def test_contributions_add_up_to_the_score(cells, model):
    candidates = find_candidates(cells[1], "weaver", Settings(), model.card.assays)
    features, trees = candidates.matrix(np.arange(300)), model.estimator.scorer
    after_first_tree = trees.booster.predict(features, raw_score=True, start_iteration=1)
    assert np.ptp(trees.contributions(features).sum(axis=1) - after_first_tree) < 1e-3
    drivers = api.predict(cells[1], model).loops["drivers"].str.split(",")
    assert set(drivers.explode()) <= set(model.card.features)
    assert drivers.str.len().max() == 3
