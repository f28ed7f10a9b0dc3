import pytest

from loop_weaver.core.errors import InputError
from loop_weaver.inputs.assays import assay_name
from loop_weaver.inputs.samplesheet import located, read_samplesheet, sample_assays

HEADER = "sample,type,assay,path,format\n"
CLEAN = HEADER + "Hélène 1,peaks,CTCF,a b.bed,\nHélène 1,loops,POLR2A,$x's.txt,mango\n"


def read(folder, text):
    (folder / "sheet").write_bytes(text.encode() if isinstance(text, str) else text)
    return read_samplesheet(folder / "sheet")


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace(",", "\t"),
        "\ufeff" + CLEAN.replace(",", ";").replace("\n", "\r\n;;;;\r\n"),
        CLEAN.replace(",", " , ").replace("\n", "\xa0\n\n"),
        "# my samples\n" + CLEAN.replace("\n", ",,\n").replace(".bed,,,", ".bed"),
        "sep=;\nMy samples, May\n\n" + CLEAN.replace(",", ";"),
        CLEAN.replace("é", "e\u0301"),
        'Path,Assay,Notes,TYPE,Sample,Format\n"a b.bed",ctcf,"x, y",Peaks,Hélène 1\n'
        "$x's.txt,Pol II,,LOOPS,Hélène 1,Mango",
    ],
)
def test_a_sheet_saved_otherwise_gives_the_same_rows(tmp_path, text):
    assert [(r.sample, r.type, r.assay, r.path, r.format) for r in read(tmp_path, text)] == [
        ("Hélène 1", "peaks", "CTCF", "a b.bed", ""),
        ("Hélène 1", "loops", "POLR2A", "$x's.txt", "mango"),
    ]


def test_every_bad_row_is_reported_at_once(tmp_path):
    faults = {
        "a,peak,CTCF,x": "'peak' is not a type",
        "a,peaks,,x": "peaks need an assay",
        "a,peaks,CTCF,": "the path is empty",
        "a,loops,H3K27ac,x": "the assay of loops must be one of",
        "a,peaks,input,x": "the assay input marks control reads",
        "A,peaks,CTCF,x": "the samples 'a' and 'A' differ only by case",
        "a,peaks,ctcf,good": "this row repeats line 2",
        "a,peaks,CTCF,x,y,z": "there are more cells than columns",
    }
    with pytest.raises(InputError) as refusal:
        read(tmp_path, HEADER + "a,peaks,CTCF,good\n" + "\n".join(faults))
    for line, message in enumerate(faults.values(), 3):
        assert f"line {line}: {message}" in str(refusal.value)


@pytest.mark.parametrize("name", ["..", "a/b", "$(ls)", "it's", "-rf", "=1+1", "<b>", "x" * 61, ""])
def test_a_name_that_would_not_stay_text_is_refused(tmp_path, name):
    with pytest.raises(InputError, match="cannot name a sample") as refusal:
        read(tmp_path, HEADER + f"{name},peaks,CTCF,x\n")
    assert name in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HEADER, "a row per file"),
        ("sample,type,assay,file\na,peaks,CTCF,x\n", "one column named path"),
        (CLEAN.encode("cp1252"), "Save it as 'CSV UTF-8'"),
        (CLEAN.encode("utf-16"), "Save it as 'CSV UTF-8'"),
    ],
)
def test_an_unreadable_sheet_is_refused(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, text)


def test_assay_names():
    typed = ["rnapii", "H2A.Z", "H2AFZ", "h3k27AC", "Hi-C", "dnase-seq", "Input", "Znf143", "yy1"]
    usual = ["POLR2A", "H2AZ", "H2AZ", "H3K27ac", "HiC", "DNase", "input", "ZNF143", "YY1"]
    assert [assay_name(name) for name in typed] == usual
    assert [assay_name(name) for name in usual] == usual


def test_assays_follow_from_the_rows(tmp_path):
    lines = [
        "a,peaks,ATAC,x", "a,reads,input,x", "a,expression,,x", "a,loops,RAD21,x",
        "b,signal,ATAC,x", "b,reads,DNase,x", "b,expression,RNA-seq,x,DESeq2",
    ]  # fmt: skip
    assert sample_assays(read(tmp_path, HEADER + "\n".join(lines)), conservation=True) == {
        "a": ["DNase", "conservation", "expression"],
        "b": ["ATAC", "DNase", "conservation"],
    }


def test_paths_count_from_the_sheet(tmp_path):
    typed = ["x", "/data/x", "s3://bucket/x"]
    sheet = read(tmp_path, HEADER + "\n".join(f"a,peaks,CTCF,{path}" for path in typed))
    found = located(sheet, tmp_path / "sheet")
    assert [row.path for row in found] == [str(tmp_path / "x"), *typed[1:]]
    assert [row.label for row in found] == typed
