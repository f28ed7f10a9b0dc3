"""Text tables as people save them, and as they break."""

import gzip

import pytest
from inputs.typed import rows

from loop_weaver.core.errors import InputError
from loop_weaver.inputs import lines, peaks
from loop_weaver.inputs.source import Source

CLEAN = "chr1\t100\t200\nchr1\t300000\t300400\nchr2\t5\t9\n"


def read(folder, content):
    (folder / "x").write_bytes(content.encode() if isinstance(content, str) else content)
    return rows(peaks.peaks_as_written(Source(folder / "x", "peaks")), "chrom start end")


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace("\t", " "),
        CLEAN.replace("\t", "   "),
        CLEAN.replace("\t", ","),
        CLEAN.replace("\t", ";") + ";;\n",
        CLEAN.replace("\t", " \t "),
        CLEAN.replace("\n", "\t\n"),
        CLEAN.replace("\n", "\t \n", 1),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\n\n \n"),
        CLEAN.replace("\n", "\n#chr3\t1\t2\ntrack name=next\n"),
        CLEAN.replace("300000", "3e+05").replace("100", "100.0"),
        "chrom\tstart\tend\n" + CLEAN,
        '"chr" "from" "to"\n"chr1" 100 200\n"chr1" 3e+05 300400\n"chr2" 5 9\n',
        "# caf\xe9\n".encode("latin-1") + CLEAN.encode(),
        gzip.compress(CLEAN[:20].encode(), mtime=0) + gzip.compress(CLEAN[20:].encode(), mtime=0),
    ],
)
def test_a_file_saved_otherwise_reads_the_same(tmp_path, text):
    assert read(tmp_path, text) == [("chr1", 100, 200), ("chr1", 300000, 300400), ("chr2", 5, 9)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        ("# only this\n\n", "is empty"),
        ("chrom\tstart\tend\n", "no rows of data"),
        ("# a\n\n" + CLEAN + "chr2\t50", "line 6: this row has 2 columns where the file has 3"),
        (CLEAN + "chr2\t5O\t60\n", "line 4: column 2 should be a number, but is '5O'"),
        ("chr2\t1,000\t2,000\n" + CLEAN, "line 1: .* no thousands mark"),
        (CLEAN + "chr2\t5.5\t60\n", "line 4: .* not a whole number"),
        (CLEAN + "chr2\tNA\t60\n", "line 4: a start or end is missing"),
        (CLEAN + "chr2\t5\t1e30\n", "line 4: .* not a whole number"),
        (CLEAN + "chr2\t60\t50\n", "line 4: an interval ends before it starts"),
        (CLEAN + "x" * 200_000, "line 4: a line may have 100,000 bytes at most"),
        (gzip.compress(CLEAN.encode() * 50, mtime=0)[:-12], "truncated or damaged"),
        (gzip.compress(CLEAN.encode(), mtime=0)[:12] + b"\xff" * 40, "truncated or damaged"),
        (CLEAN.encode("utf-16"), "not a text table"),
        (gzip.compress(b"BAM\1\0\0", mtime=0), "not a text table"),
        ("<html>\n<body>Not found</body>\n</html>", "does not look like peaks"),
    ],
    ids=lambda value: repr(value)[:25],
)
def test_a_broken_file_is_refused_with_its_cause(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, text)


def test_lines_are_counted_across_blocks(tmp_path, monkeypatch):
    monkeypatch.setattr(lines, "_BLOCK_BYTES", 100)
    text = "# top\r\nchrom\tstart\tend\r\n" + "chr1\t1\t2\r\n# note\r\n" * 40
    assert len(read(tmp_path, text)) == 40
    with pytest.raises(InputError, match="line 83: column 3"):
        read(tmp_path, text + "chr1\t1\ttwo\r\n")


def test_too_many_rows_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(peaks, "MAX_PEAKS", 2)
    with pytest.raises(InputError, match="may have 2 rows at most"):
        read(tmp_path, CLEAN)
