"""The example files of every loop and peak dialect, against their known contents."""

import gzip

import pandas as pd
import pytest
from inputs.typed import rows, source, write

from loop_weaver.cli import main
from loop_weaver.core.errors import InputError
from loop_weaver.inputs.convert import convert
from loop_weaver.inputs.expression_dialects import EXPRESSION_DIALECTS
from loop_weaver.inputs.loop_dialects import LOOP_DIALECTS
from loop_weaver.inputs.loops import loops_as_written
from loop_weaver.inputs.peak_dialects import PEAK_DIALECTS
from loop_weaver.inputs.peaks import peaks_as_written
from loop_weaver.inputs.regions import DOMAIN_DIALECTS
from loop_weaver.inputs.source import Source

READERS = {"loops": loops_as_written, "peaks": peaks_as_written}
SAVED = {
    "plain": lambda data: data,
    "gzip": gzip.compress,
    "crlf": lambda data: data.replace(b"\n", b"\r\n"),
    "comments": lambda data: b'browser hide all\ntrack name="a b"\n# made\tby hand\n\n' + data,
    "mark, no last line end": lambda data: b"\xef\xbb\xbf" + data.rstrip(b"\n"),
    "blank lines below": lambda data: data + b"\n\t\t\n# the end\n",
}
AMBIGUOUS = {
    "chiapet2_intra", "chiapet_tool_v3", "chiapipe", "chiapipe_peak_annot", "mango", "hichipper",
    "peakachu", "macs_summits", "sicer_summary", "sicer_island", "sicer_scoreisland",
}  # fmt: skip


def examples(shared, kind):
    folder = shared / "formats" / kind
    expected = pd.read_csv(folder / "expected.tsv", sep="\t")
    for entry in pd.read_csv(folder / "manifest.tsv", sep="\t").to_dict("records"):
        entry["start"] = entry["end"] = entry.get("interval")
        absent = {column: float("nan") for column in expected if entry.get(column) == "no"}
        yield folder / entry["file"], entry["dialect"], expected.assign(**absent)


def imported(path, kind, dialect, folder):
    convert(Source(path, kind, dialect), READERS[kind], folder / "out.tsv")
    table = pd.read_csv(folder / "out.tsv", sep="\t")
    return table.sort_values(list(table), ignore_index=True)


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize(("kind", "files"), [("loops", 24), ("peaks", 13)])
def test_every_example_imports_to_its_table(shared, tmp_path, kind, files, saved):
    found = list(examples(shared, kind))
    assert len(found) == files
    for path, dialect, expected in found:
        (tmp_path / "input").write_bytes(SAVED[saved](path.read_bytes()))
        close = {"atol": 0.01} if dialect == "homer" else {"rtol": 1e-9, "atol": 0}
        table = imported(tmp_path / "input", kind, dialect, tmp_path)
        pd.testing.assert_frame_equal(table, expected, check_dtype=False, obj=dialect, **close)


@pytest.mark.parametrize("kind", READERS)
def test_a_file_is_recognised_or_its_format_is_asked_for(shared, kind):
    for path, dialect, _ in examples(shared, kind):
        unstated = Source(path, kind)
        if dialect in AMBIGUOUS:
            with pytest.raises(InputError, match=rf"State its format.*\b{dialect}\b"):
                READERS[kind](unstated)
        else:
            READERS[kind](unstated)
            assert unstated.format == dialect


@pytest.mark.parametrize(("kind", "other"), [("loops", "peaks"), ("peaks", "loops")])
def test_no_example_passes_for_the_other_type(shared, kind, other):
    for path, _, _ in examples(shared, kind):
        with pytest.raises(InputError):
            READERS[other](Source(path, other))


@pytest.mark.parametrize("kind", READERS)
def test_an_imported_table_imports_to_itself(shared, tmp_path, kind):
    for path, dialect, _ in examples(shared, kind):
        first = imported(path, kind, dialect, tmp_path)
        again = imported((tmp_path / "out.tsv").rename(tmp_path / "in.tsv"), kind, "", tmp_path)
        known = first.columns[first.notna().any()]
        pd.testing.assert_frame_equal(again[known], first[known])


def test_eight_bare_columns_name_all_four_meanings(tmp_path):
    with pytest.raises(InputError) as refusal:
        loops_as_written(source(tmp_path, "loops", "chr1 1 2 chr1 50 60 3 0.01", name="x.mango"))
    assert all(x in str(refusal.value) for x in ["mango", "peak_annot", "hichipper", "peakachu"])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("chr1 1 2 chr1 50 60 3 2", "line 1: an FDR is not within 0 and 1"),
        ("chr1 1 2 chr1 50 60 0.93 0.004", "not those of mango. It looks like .*peakachu"),
        ("chr1 1 2 chr1 50 60 3", "7 columns are not those of mango"),
        ("BIN1_CHR a b c d e FDR f\nchr1 1 2 chr1 50 60 0 1", "It looks like mustache"),
    ],
)
def test_a_wrong_format_is_refused(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        loops_as_written(source(tmp_path, "loops", text, "mango"))


def test_a_browser_track_has_counts_only_if_its_values_are_whole(tmp_path):
    table = loops_as_written(source(tmp_path, "loops", "chr1 50 60 chr1:1-2,7.25"))
    assert rows(table, "start1 end1 start2 end2") == [(1, 2, 50, 60)]
    assert table[["count", "fdr"]].isna().all(axis=None)


def test_rejected_cloops_candidates_are_left_out(tmp_path):
    text = """FDR iva ivb poisson_p-value rab significant
              0.0 chr1:1-2 chr1:50-60 0.001 9 1.0
              0.0 chr1:1-2 chr1:70-80 0.5 2 0.0"""
    assert rows(loops_as_written(source(tmp_path, "loops", text)), "start2 count") == [(50, 9)]


def test_the_commands_write_unfiltered_tables(tmp_path):
    loops = write(tmp_path / "l", "1 3e+05 300100 1 100 200 1 0.9\n1 5 6 2 1 2 4 1e-300")
    main(["import-loops", str(loops), "--format", "Mango", "-o", str(tmp_path / "l.tsv")])
    assert (tmp_path / "l.tsv").read_text().splitlines()[1:] == [
        "1\t100\t200\t1\t300000\t300100\t1\t\t0.9",
        "1\t5\t6\t2\t1\t2\t4\t\t1e-300",
    ]
    peaks = write(tmp_path / "p", "chr1 10 20 . 0 . 28.7126477122226 -1 5 -1")
    main(["import-peaks", str(peaks), "-o", str(tmp_path / "p.tsv")])
    assert (tmp_path / "p.tsv").read_text().endswith("\nchr1\t10\t20\t\t28.7126477122226\t\t5\n")


def test_an_import_does_not_overwrite_its_input(tmp_path, capsys):
    peaks = write(tmp_path / "p", "chr1 10 20")
    with pytest.raises(SystemExit):
        main(["import-peaks", str(peaks), "-o", str(peaks)])
    assert "this is the input" in capsys.readouterr().err
    assert peaks.read_text() == "chr1\t10\t20\n"


def test_the_manual_lists_every_format(test_data):
    manual = (test_data.parent / "docs" / "inputs.md").read_text()
    dialects = (*LOOP_DIALECTS, *PEAK_DIALECTS, *EXPRESSION_DIALECTS, *DOMAIN_DIALECTS)
    assert [dialect.name for dialect in dialects if f"`{dialect.name}`" not in manual] == []
