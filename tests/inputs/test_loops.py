"""Loop files, the user's pairs and other tools' predictions."""

import pytest
from inputs.typed import CHROMOSOMES, rows, source, write

from loop_weaver.core.errors import InputError
from loop_weaver.core.settings import Settings
from loop_weaver.inputs.draft import read_loop_files
from loop_weaver.inputs.loops import read_loops
from loop_weaver.inputs.pairs import read_pairs, read_predictions
from loop_weaver.inputs.problems import Problems
from loop_weaver.inputs.samplesheet import Row

MANGO = """1 90000 91000 1 10000 11000 5 0.01
           1 10000 11000 1 70000 71000 1 0.01
           1 10000 11000 1 60000 61000 5 0.2
           1 10000 11000 1 12000 13000 2 0.05
           1 10000 11000 1 2000000 2001000 5 NA
           1 10000 11000 2 90000 91000 5 0.01"""


def test_each_filter_is_accounted_for(tmp_path):
    file = source(tmp_path, "loops", MANGO, "mango", "RAD21")
    loops = read_loops(file, CHROMOSOMES, Settings())
    assert set(rows(loops, "chrom start1 assay")) == {("chr1", 10000, "RAD21")}
    assert rows(loops, "start2 passed") == [
        (12000, True), (60000, False), (70000, False), (90000, True), (2000000, True),
    ]  # fmt: skip
    assert file.events == {
        "read": 6,
        "between two chromosomes": 1,
        "left after min_pets 2": 4,
        "left after max_fdr 0.05": 3,
        "left after min_length 10000": 2,
        "left after max_length 1000000": 1,
    }


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        (Settings(min_pets=6), "min_pets 6 leaves none of the 5 loops"),
        (Settings(max_length=50_000), "max_length 50000 leaves none of the 2 loops"),
    ],
)
def test_the_filter_that_leaves_nothing_is_named(tmp_path, settings, message):
    with pytest.raises(InputError, match=message):
        read_loops(source(tmp_path, "loops", MANGO, "mango", "CTCF"), CHROMOSOMES, settings)
    other_target = source(tmp_path, "loops", MANGO, "mango", "POLR2A")
    assert len(read_loops(other_target, CHROMOSOMES, settings)) == 5


def test_a_filter_without_its_column_is_noted(tmp_path):
    file = source(tmp_path, "loops", "chr1 0 10 chr1 50000 50010", assay="CTCF")
    assert read_loops(file, CHROMOSOMES, Settings(min_pets=9, max_fdr=0))["passed"].all()
    assert "min_pets could not apply" in file.notes[0]
    assert "max_fdr could not apply" in file.notes[1]


def test_replicates_are_filtered_before_they_are_joined(tmp_path):
    counts = {"a": [1, 1, 2], "b": [1, 3, 4]}
    sheet = []
    for name, own in counts.items():
        text = "\n".join(f"1 0 9 1 {n}0000 {n}0009 {pets}" for n, pets in enumerate(own, 2))
        sheet.append(Row("s", "loops", "CTCF", str(write(tmp_path / name, text)), "chiapipe"))
    joined = read_loop_files(sheet, CHROMOSOMES, Settings(), Problems()).joined(CHROMOSOMES)
    assert rows(joined, "start2 count passed") == [
        (20000, 1, False), (30000, 3, True), (40000, 4, True),
    ]  # fmt: skip


def test_pairs_keep_their_names(tmp_path):
    text = "1 70 80 1 10 20 mine\n1 1 2 2 1 2 across\n2 5 6 2 8 9\n2 1 2 2 8 9 ."
    assert rows(read_pairs(source(tmp_path, "pairs", text), CHROMOSOMES)) == [
        ("chr2", 1, 2, 8, 9, "pair_4"),
        ("chr2", 5, 6, 8, 9, "pair_3"),
        ("chr1", 10, 20, 70, 80, "mine"),
    ]


@pytest.mark.parametrize(
    ("text", "score"),
    [
        ("chr1 10 11 chr1 70 71", 1),
        ("chr1 10 11 chr1 70 71 0.7", 0.7),
        ("chr1 10 11 chr1 70 71 loop 0.7", 0.7),
        ("chr1 10 11 chr1 70 71 . 0.7 + - more", 0.7),
        ("#c1 s1 e1 c2 s2 e2 score probability\nchr1 10 11 chr1 70 71 3 0.7", 0.7),
        ("BIN1_CHR a b c d e FDR f\nchr1 10 11 chr1 70 71 0.01 2", -0.01),
        ("chr1 10 70 0.7 1", 0.7),
        ("chrom start1 start2 probability yes_or_no\nchr1 10 70 0.7 1", 0.7),
    ],
)
def test_predictions_are_ranked_by_their_score(tmp_path, text, score):
    found = read_predictions(write(tmp_path / "x", text), CHROMOSOMES)
    assert rows(found) == [("chr1", 10, 11, 70, 71, score)]


def test_predictions_with_two_unnamed_numbers_are_refused(tmp_path):
    with pytest.raises(InputError, match="name the one to rank by 'score'"):
        read_predictions(write(tmp_path / "x", "chr1 10 11 chr1 70 71 0.9 0.002"), CHROMOSOMES)
