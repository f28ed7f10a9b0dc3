"""Motif hits, domains and edits."""

import pytest
from inputs.typed import CHROMOSOMES, rows, source, write

from loop_weaver.core.errors import InputError
from loop_weaver.inputs.motifs import read_motifs
from loop_weaver.inputs.regions import disjoint_domains, read_domains, read_edits
from loop_weaver.inputs.source import Source

FIMO = "motif_id motif_alt_id sequence_name start stop strand score p-value q-value match\n"


@pytest.mark.parametrize(
    "text",
    [
        "chr1 300 319 CTCF 12.5 -\nchr1 100 119 CTCF 20 +\nchr1 100 119 CTCF 15 +",
        "#pattern~name sequence~name start stop strand score p-value q-value matched~sequence\n"
        "M 1 101 119 + 20 1e-8 ~ CCA\nM 1 301 319 - 12.5 1e-6 ~ CCA",
        FIMO + "M C chr1 101 119 + 20 1e-8 0.1 CCA\nM C chr1 301 319 - 12.5 1e-6 0.1 CCA\n\n# FIMO",
        "#~" + FIMO + "M ~ chr1 101 119 + 20 1e-8 ~ ~\nM ~ chr1 301 319 - 12.5 1e-6 ~ ~",
        FIMO + "M C chr1:90-200 11 29 + 20 0 0 A\nM C p::chr1:200-400(-) 82 100 + 12.5 0 0 A",
    ],
)
def test_motif_tables_agree(tmp_path, text):
    motifs = read_motifs(source(tmp_path, "motifs", text), CHROMOSOMES)
    assert rows(motifs) == [("chr1", 100, 119, 20, 1), ("chr1", 300, 319, 12.5, -1)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("chr1 1 500 peak 30 . 5 -1 -1 250", "needs a strand"),
        ("chr1 1 500 peak 30 +", "over 100 bases wide"),
        ("chr1 1 20", "does not look like motifs"),
        (FIMO + "M C chr1 1 19 + 9 0 0 A\nN D chr1 1 19 + 9 0 0 A", "hits of 2 matrices"),
    ],
)
def test_other_tables_are_not_motifs(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read_motifs(source(tmp_path, "motifs", text), CHROMOSOMES)


def test_domains_that_overlap_merge_and_those_that_touch_do_not(tmp_path):
    arrowhead = """#chr1 x1 x2 chr2 y1 y2 name score
                   #~juicer_tools~version~1.22
                   1 300 500 1 300 500 . .
                   1 100 400 1 100 400 . .
                   1 150 200 1 150 200 . ."""
    files = [
        read_domains(source(tmp_path, "domains", text), CHROMOSOMES)
        for text in (arrowhead, "chr1 500 900 400\nchr2 0 70 70")
    ]
    assert rows(disjoint_domains(files, CHROMOSOMES)) == [
        ("chr2", 0, 70), ("chr1", 100, 500), ("chr1", 500, 900),
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("text", "message"),
    [("chr1 0 10 chr1 500 510", "they are loops"), ("chr1 5 5\nchr1 9 9", "they are borders")],
)
def test_other_tables_are_not_domains(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read_domains(source(tmp_path, "domains", text), CHROMOSOMES)


def test_an_edit_has_an_action_or_the_first(tmp_path):
    path = write(tmp_path / "x", "1 10 20\n1 30 40 Invert\n1 50 60 .")
    edits = read_edits(path, CHROMOSOMES, ("delete", "invert"))
    assert rows(edits, "start action") == [(10, "delete"), (30, "invert"), (50, "delete")]
    with pytest.raises(InputError, match="line 2: column 4 must be empty or one of delete"):
        read_edits(path, CHROMOSOMES, ("delete",))
    with pytest.raises(InputError, match="line 2: this edit is not on one of the chromosomes"):
        read_edits(write(path, "1 10 20\n9 30 40"), CHROMOSOMES, ("delete",))


def test_a_folder_is_not_a_table(tmp_path):
    with pytest.raises(InputError, match="this is a folder"):
        read_domains(Source(tmp_path, "domains"), CHROMOSOMES)
