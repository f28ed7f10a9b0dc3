"""One history of runs over awkwardly named files: resumed, extended, killed and changed."""

import json
import os
import re
import shutil
import signal
from types import SimpleNamespace

import pytest
from deployment.servers import file_server
from pipeline.launch import DATA, GENOME, OLDEST, STRICT, run, start, write_sheet

from loop_weaver.cli import main

FIRST, SECOND = "HeLa é 1", "results"
# Each name, and what a shell would expand it to. A file of the second name holds other peaks.
AWKWARD = {
    "alpha/CTCF.narrowPeak.gz": ("rep[1]/peaks.gz", "rep1/peaks.gz"),
    "alpha/RAD21.narrowPeak.gz": ('Zoë\'s "best" data/peaks.gz', None),
    "alpha/CTCF.clusters.cis.gz": ("$HOME/$(touch ran) `touch ran`; *.gz", None),
    "beta/CTCF.narrowPeak.gz": ("Bob's (new) data & more/peaks.gz", None),
}


def sheets(folder, url):
    """The first sample's rows, and the second's."""
    for source, (name, expanded) in AWKWARD.items():
        for original, copy in ((source, name), ("beta/POLR2A.narrowPeak.gz", expanded)):
            if copy:
                (folder / copy).parent.mkdir()
                shutil.copy(DATA / original, folder / copy)
    ctcf, rad21, loops, other = (name for name, _ in AWKWARD.values())
    first = [
        (FIRST, "peaks", "CTCF", ctcf, ""),
        (FIRST, "peaks", "RAD21", rad21, ""),
        (FIRST, "loops", "CTCF", loops, "chiapipe"),
    ]
    second = [
        (SECOND, "peaks", "CTCF", other, ""),
        (SECOND, "peaks", "RAD21", f"{url}/beta/RAD21.narrowPeak.gz?token=hush-token&x=*", ""),
    ]
    return first, second


def kill_midway(process):
    for line in process.stdout:
        if "FIT:TRAIN" in line:
            os.killpg(process.pid, signal.SIGKILL)
    assert process.wait() == -signal.SIGKILL


@pytest.fixture(scope="module")
def history(project, tmp_path_factory):
    here, there = tmp_path_factory.mktemp("here"), tmp_path_factory.mktemp("there")
    sheet = here / "my 'sheet' [1].csv"
    outdir = "out [1] $HOME"
    runs = SimpleNamespace(folder=here, outdir=here / outdir)
    with file_server(DATA) as url:
        runs.url, with_login = url, url.replace("//", "//me:hush-word@")
        genome = *GENOME[:-1], f"{with_login}/motifs.bed.gz?token=hush-token,2"
        common = ("--input", sheet, *genome, "--max_length", "300000", "-resume")
        first, second = sheets(here, with_login)
        write_sheet(sheet, first)
        runs.first = run(OLDEST, project, here, *common, outdir=outdir)
        runs.unchanged = run(OLDEST, project, here, *common, outdir=outdir)
        write_sheet(sheet, second + first)
        runs.extended = run(OLDEST, project, here, *common, outdir=outdir)

        one_core = (*common, "--max_cpus", "1")
        kill_midway(start(STRICT, project, there, *one_core))
        runs.killed = run(STRICT, project, there, *one_core)

        write_sheet(sheet, first)
        (here / outdir / "evaluation" / "my notes.txt").write_text("mine")
        with (project / "bin/loop_weaver/core/intervals.py").open("a") as source:
            source.write("# changed\n")
        runs.recoded = run(OLDEST, project, here, *common, outdir=outdir)
    return runs


def test_awkward_names_give_the_plain_files_results(history, tmp_path):
    rows = [
        (SECOND, "peaks", assay, DATA / f"beta/{assay}.narrowPeak.gz", "")
        for assay in ("CTCF", "RAD21")
    ]
    model = tmp_path / "weaver.model"
    model.write_bytes(history.extended.files["models/weaver.model"])
    sheet = write_sheet(tmp_path / "plain.csv", rows)
    genome = [str(word).replace("--chrom_sizes", "--chrom-sizes") for word in GENOME]
    options = f"--input={sheet}", f"--model={model}", f"--outdir={tmp_path}", "--max-length=300000"
    main(["predict", *options, *genome])
    for name, content in history.extended.under(f"predictions/{SECOND}/").items():
        assert (tmp_path / name).read_bytes() == content
    assert f"predictions/{SECOND}/weaver.loops.bedpe" in history.extended.files


def test_names_are_neither_run_nor_expanded(history):
    assert not list(history.folder.rglob("ran"))
    staged = {path.read_bytes() for path in history.folder.glob("work/??/*/input*/*")}
    assert (DATA / "alpha/CTCF.narrowPeak.gz").read_bytes() in staged
    assert (DATA / "beta/POLR2A.narrowPeak.gz").read_bytes() not in staged


def test_a_urls_password_and_token_stay_out_of_the_results(history):
    for done in (history.extended, history.killed):
        assert b"beta/RAD21" in done.files[f"evaluation/{SECOND}/ledger.tsv"]
        recorded = json.loads(done.files["pipeline_info/parameters.json"])
        assert recorded["motifs"] == f"{history.url}/motifs.bed.gz"
        assert [name for name, data in done.files.items() if re.search(rb"hush-[wt]", data)] == []


def test_resume_repeats_nothing_when_nothing_changed(history):
    assert not history.unchanged.count()
    assert history.unchanged.count("CACHED") == history.first.count()
    assert history.unchanged.results == history.first.results


def test_a_new_sample_without_loops_costs_only_its_own_work(history):
    own = {"SAMPLE": 1, "FEATURES": 1, "SCORE": 1, "EVALUATE": 1, "BIOLOGY": 2}
    assert history.extended.count() == {"PLAN": 1, "CHECK": 1, "REPORT": 1, **own}
    kept = ("models", f"predictions/{FIRST}/")
    assert history.extended.under(*kept) == history.first.under(*kept)


def test_a_killed_run_on_one_core_resumes_to_the_same_bytes(history):
    assert history.killed.count("CACHED")["SAMPLE"] and history.killed.count()["REPORT"]
    assert history.killed.results.keys() == history.extended.results.keys()
    differing = [
        name
        for name, data in history.killed.results.items()
        if data != history.extended.files[name]
    ]
    assert not differing


def test_changed_code_reuses_nothing(history):
    assert not history.recoded.count("CACHED")
    assert history.recoded.count() == history.first.count()


def test_a_rerun_leaves_no_stale_report_and_keeps_the_rest(history):
    reported = ("evaluation", "biology", "report")
    mine = {"evaluation/my notes.txt": b"mine"}
    assert history.recoded.under(*reported) == history.first.under(*reported) | mine
    assert not (history.outdir / "evaluation" / SECOND).exists()
    assert history.recoded.under("predictions") == history.extended.under("predictions")
