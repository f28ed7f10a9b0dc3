import os
import re
import shutil
import subprocess
import sys
from itertools import permutations

import numpy as np
import pandas as pd
import pytest
from report.browser import open_page

from loop_weaver.core.errors import InputError
from loop_weaver.core.files import write_tsv
from loop_weaver.report import section as parts
from loop_weaver.report.markup import table_html
from loop_weaver.report.page import gather, write_page
from loop_weaver.report.results import Results
from loop_weaver.report.sections import sharing, summary
from loop_weaver.steps.report import report

PAGE = "report/multiqc_report.html"
AWKWARD = [
    "a",
    "a.bam",
    "a_R1",
    "a.sorted",
    "a_trimmed",
    "007",
    "7",
    "NA",
    "1e3",
    "Zellé +2",
    "true",
]


def sentences(results, sample):
    return " ".join(next(summary.sections(Results([results]))).chart.sentences[sample])


def copy_as(results, name):
    folder = shutil.copytree(results / "evaluation/alpha", results / "evaluation" / name)
    for path in folder.glob("*.tsv"):
        write_tsv(pd.read_csv(path, sep="\t").assign(sample=name), path)
    record = folder / "summary.json"
    record.write_text(record.read_text().replace('"sample": "alpha"', f'"sample": "{name}"'))


def test_twenty_samples_all_appear_under_their_own_names(evaluated, tmp_path):
    results, names = evaluated(), [*AWKWARD, *(f"donor {k}" for k in range(8))]
    for name in names:
        copy_as(results, name)
    report(results=[results], outdir=tmp_path)
    seen, names = open_page(tmp_path / PAGE, tmp_path), {"alpha", *names}
    assert {
        plot["tab"] for plot in seen["plots"] if plot["title"] == "Precision and recall"
    } == names
    (bars,) = (plot for plot in seen["plots"] if plot["title"] == "Motif orientation")
    assert names <= set(bars["words"])
    assert names <= set(seen["text"].splitlines())
    assert seen["text"].count("The weaver method predicts") == 20


def test_every_kind_of_chart_is_drawn_and_text_stays_text(tmp_path):
    odd = '<b>x</b> & "y"'
    rows = pd.DataFrame({"name": [odd, odd, "2"], "tab": [odd, "b", "b"], "x": [1, 2, 3], "y": 0.5})
    rows = rows.assign(min=0, q1=1, median=2, q3=3, max=4)
    charts = [
        parts.Lines(rows, x="x", y="y", series="name", tabs="tab"),
        parts.Bars(rows, bar="name", value="x", part="name", tabs="tab"),
        parts.Boxes(rows, box="name", label="size", tabs="tab"),
        parts.Heatmap(rows, row="name", column="tab", value="x"),
        parts.Table(rows[["name"]]),
        parts.Cards({odd: [odd]}),
        parts.Bars(rows.assign(x=np.nan), bar="name", value="x"),
    ]
    content = [parts.Section(parts.Chapter.HIC, 1, f"S{k}", odd, c) for k, c in enumerate(charts)]
    write_page(content, tmp_path / "page.html")
    seen = open_page(tmp_path / "page.html", tmp_path)
    assert [plot["tab"] for plot in seen["plots"][:6]] == [odd, "b"] * 3
    assert [odd in plot["words"] for plot in seen["plots"]] == [True] * 7
    assert f"S4\n\n{odd}\n\nName\n{odd}\n{odd}\n2\n" in seen["text"]
    assert f"S5\n\n{odd}\n\n{odd}\n\n{odd}" in seen["text"]
    assert "S6" not in seen["text"]


def test_the_page_is_the_same_anywhere_and_holds_no_private_path(evaluated, alpha, tmp_path):
    files = {"peaks": "/home/ann/secret/chip/a.bed", "loops": "https://ann:secret@h.test/b?secret"}
    ledger = alpha.ledger.assign(file=alpha.ledger["type"].map(files).fillna("c"))
    notes = [f"{file}: it is odd." for file in files.values()]
    results = evaluated(sample={"ledger": ledger, "notes": notes})
    report(results=[results], outdir=tmp_path / "one")
    (tmp_path / "multiqc_config.yaml").write_text("title: Another\n")
    command = ["-c", "from loop_weaver.cli import main; main()", "step", "report"]
    subprocess.run(
        [sys.executable, *command, "--results", "results", "--outdir", "two"],
        cwd=tmp_path,
        env=os.environ | {"TZ": "Asia/Tokyo", "PYTHONHASHSEED": "5"},
        check=True,
    )
    page = (tmp_path / "one" / PAGE).read_bytes()
    assert page == (tmp_path / "two" / PAGE).read_bytes()
    assert [path.name for path in (tmp_path / "two/report").iterdir()] == ["multiqc_report.html"]
    assert b"chip/a.bed: it is odd." in page
    for private in ("ann/secret", "ann:secret", "?secret", str(tmp_path), sys.prefix):
        assert private.encode() not in page


def test_the_opening_gives_the_count_the_figures_and_the_losses(evaluated, alpha, prediction):
    lost = alpha.ledger[:1].assign(event="in the blacklist", rows=alpha.ledger["rows"][0] // 2)
    results = evaluated(sample={"ledger": pd.concat([alpha.ledger, lost])})
    figures = Results([results]).table("evaluation/alpha/accuracy.tsv").iloc[0]
    text = sentences(results, "alpha")
    assert f"predicts {len(prediction.loops):,} CTCF loops from CTCF and RAD21." in text
    assert "no pair was scored on chr1, chr3, chr5 and chrX" in text
    assert f"{figures['precision']:.0%} of the predictions match" in text
    assert "alpha/CTCF.narrowPeak.gz: 50% of rows in the blacklist." in text


def test_a_sample_without_loops_borrows_its_models_figures(evaluated, alpha):
    bare = {"loops": alpha.loops[:0]}
    tests = [
        {"sample": "HeLa", "precision": 0.61, "recall": 0.421},
        {"sample": "K562", "precision": 0.33, "recall": 0.419},
    ]
    evaluated()
    evaluated("pupil", bare, assays=["CTCF"])
    evaluated("built-in", bare, trained_on=["K562"], elsewhere=tests)
    results = evaluated("saved", bare, trained_on=["K562"])
    recall = Results([results]).table("evaluation/alpha/accuracy.tsv")["recall"][0]
    for words in ("held-out tests on alpha", f"found {recall:.0%}", "fewer assays"):
        assert words in sentences(results, "pupil")
    for words in ("on HeLa and K562, 33% to 61% of the predictions", "found 42% of those"):
        assert words in sentences(results, "built-in")
    assert "no held-out figures" in sentences(results, "saved")
    (skipped,) = (one for one in gather(Results([results])) if one.title == "What could not be run")
    assert skipped.chart.rows["sample"].tolist() == ["built-in, pupil, saved"]


def test_no_calls_are_said_plainly(evaluated, prediction, tmp_path):
    results = evaluated(loops=prediction.loops[:0])
    report(results=[results], outdir=tmp_path)
    assert "No pair reached the threshold" in sentences(results, "alpha")
    assert "nan" not in sentences(results, "alpha").split()


def test_a_folder_without_results_is_refused(tmp_path):
    with pytest.raises(InputError, match="nothing to report"):
        report(results=[tmp_path], outdir=tmp_path)
    assert not (tmp_path / "report").exists()


def test_the_opening_quotes_the_hic_check(evaluated):
    results = evaluated()
    tests = pd.DataFrame({"control": ["random pairs", "uncalled candidates"], "fold": [3.14, 2]})
    whose = {"sample": "alpha", "method": "weaver", "support": "all"}
    write_tsv(
        tests.assign(**whose, measure="observed_over_expected"),
        results / "hic/alpha/weaver.tests.tsv",
    )
    assert "3.1 times the contacts" in sentences(results, "alpha")


def test_a_map_without_hic_says_that_it_was_not_tested(evaluated):
    record = (results := evaluated()) / "evaluation/alpha/summary.json"
    record.write_text(record.read_text().replace('"target": "ctcf"', '"target": "hic_map"'))
    assert "could not be measured" in sentences(results, "alpha")


def test_like_samples_stand_together_in_the_grid():
    rows = [
        (a, b, 0.9 if (a in "ace") == (b in "ace") else 0.3) for a, b in permutations("abcde", 2)
    ]
    grid = sharing._clustered(pd.DataFrame(rows, columns=["sample", "other", "share"]))
    assert "".join(grid["sample"].unique()).strip("ace") in ("bd", "db")


def test_table_cells_are_rounded_for_reading():
    rows = pd.DataFrame({"n": [12345, 7], "share": [0.12345, np.nan], "p_value": [0, 0.01234]})
    cells = re.findall(">([^<\n]+)<", table_html(parts.Table(rows, {"share": "{:.0%}"})))
    assert cells[2:] == ["P-value", "12,345", "12%", "&lt; 1e-300", "7", "\N{EN DASH}", "0.012"]
