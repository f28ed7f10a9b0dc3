import gzip
import subprocess
import sys
from pathlib import Path

import cooler
import h5py
import numpy as np
import pandas as pd
import pytest
from hic.matrices import BIN, simulated, write_cool, write_hic

from loop_weaver.core.errors import InputError
from loop_weaver.inputs import matrix_files
from loop_weaver.inputs.chromosomes import Chromosomes
from loop_weaver.inputs.matrix import open_matrix

MATRICES = {"1": simulated(40, 1, depth=8), "2": simulated(25, 2, depth=8)}
GENOME = Chromosomes({"chr1": 40 * BIN, "chr2": 25 * BIN - 17, "chr3": 10**6})
WRITERS = {
    "cool": write_cool,
    "square": lambda path, matrices: write_cool(path, matrices, square=True),
    "mcool": lambda path, matrices: write_cool(f"{path}::/resolutions/{BIN}", matrices),
    "hic": write_hic,
}


@pytest.mark.parametrize("kind", WRITERS)
@pytest.mark.parametrize("at_once", [7, 10_000])
def test_every_format_gives_the_cis_upper_triangle(kind, at_once, tmp_path, monkeypatch):
    monkeypatch.setattr(matrix_files, "_PIXELS_AT_ONCE", at_once)
    monkeypatch.setattr(matrix_files, "_ROWS_AT_ONCE", at_once)
    path = tmp_path / "no suffix"
    WRITERS[kind](path, MATRICES)
    before = path.read_bytes()
    matrix = open_matrix([path], GENOME)
    assert (matrix.resolution, list(matrix.sizes)) == (BIN, ["chr1", "chr2"])
    for name, dense in MATRICES.items():
        assert np.array_equal(matrix.counts(f"chr{name}").toarray(), np.triu(dense))
    assert path.read_bytes() == before


def test_a_file_that_another_program_has_locked_is_read(tmp_path):
    path = write_cool(tmp_path / "a.cool", MATRICES)
    hold = (
        "import fcntl, sys; f = open(sys.argv[1]); fcntl.flock(f, fcntl.LOCK_EX); print(); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-uc", hold, path], **pipes) as holder:
        holder.stdout.readline()
        total = open_matrix([path], GENOME).counts("chr1").sum()
        holder.communicate(b"\n")
    assert total == np.triu(MATRICES["1"]).sum()


def test_replicates_are_added_up_and_lose_their_vectors(tmp_path):
    one = write_cool(tmp_path / "a.cool", MATRICES, KR=1.0)
    other = write_hic(tmp_path / "b.hic", {"chr2": MATRICES["2"] * 2})
    assert list(open_matrix([one], GENOME).vectors("chr2")) == ["KR"]
    matrix = open_matrix([one, other], GENOME)
    assert np.array_equal(matrix.counts("chr1").toarray(), np.triu(MATRICES["1"]))
    assert np.array_equal(matrix.counts("chr2").toarray(), np.triu(MATRICES["2"]) * 3)
    assert matrix.vectors("chr2") == {}


@pytest.mark.parametrize(
    ("ending", "asked", "chosen"),
    [
        ("", None, 10_000),
        ("", 20_000, 20_000),
        ("::/resolutions/20000", None, 20_000),
        ("::resolutions/20000", 20_000, 20_000),
    ],
)
def test_the_resolution_is_the_one_named_or_else_near_10_kb(ending, asked, chosen, test_data):
    path = Path(f"{test_data}/alpha/contacts.mcool{ending}")
    matrix = open_matrix([path], None, asked)
    theirs = cooler.Cooler(f"{test_data}/alpha/contacts.mcool::/resolutions/{chosen}")
    assert np.array_equal(
        matrix.counts("chr5").toarray(), np.triu(theirs.matrix(balance=False).fetch("chr5"))
    )


@pytest.mark.parametrize(
    ("ending", "asked", "message"),
    [
        ("", 5_000, "no bins of 5000 bases, only of 10000, 20000"),
        ("::/resolutions/5000", None, "bin sizes are 10000, 20000"),
        ("::/resolutions/20000", 10_000, "names bins of 20000 bases, but the resolution is 10000"),
    ],
)
def test_a_missing_resolution_lists_those_present(ending, asked, message, test_data):
    with pytest.raises(InputError, match=message):
        open_matrix([Path(f"{test_data}/alpha/contacts.mcool{ending}")], None, asked)


@pytest.mark.parametrize("kind", ["cool", "hic"])
@pytest.mark.parametrize(
    "spoil", [gzip.compress, lambda data: data[:-900], lambda _: b"", lambda _: b"0\t0\t5\n"]
)
def test_a_file_that_is_no_whole_matrix_is_refused(kind, spoil, tmp_path):
    path = WRITERS[kind](tmp_path / "matrix", MATRICES)
    path.write_bytes(spoil(path.read_bytes()))
    with pytest.raises(InputError, match="matrix: this is not a whole"):
        open_matrix([path], GENOME).counts("chr1")


def test_matrices_that_cannot_serve_are_refused_with_the_cause(tmp_path):
    good = write_cool(tmp_path / "good.cool", MATRICES)
    uneven = pd.DataFrame({"chrom": "chr1", "start": [0, 10, 40], "end": [10, 40, 45]})
    pixel = pd.DataFrame({"bin1_id": [0], "bin2_id": [1], "count": [1]})
    cooler.create_cooler(str(tmp_path / "uneven.cool"), uneven, pixel)
    for cell in "ab":
        write_cool(f"{tmp_path}/cells.h5::/{cell}", MATRICES)
    write_cool(tmp_path / "both.cool", MATRICES, square=True)
    with h5py.File(tmp_path / "both.cool", "r+") as file:
        file.attrs["storage-mode"] = "symmetric-upper"
    cases = {
        "below the diagonal": [tmp_path / "both.cool"],
        "no such file": [tmp_path / "absent.cool"],
        "another assembly": [write_cool(tmp_path / "a.cool", {"chr1": simulated(41)})],
        "none of its chromosomes": [write_cool(tmp_path / "b.cool", {"2L": simulated(40)})],
        "must share a bin size": [
            good,
            write_cool(tmp_path / "c.cool", {"1": simulated(20)}, 20_000),
        ],
        "negative values": [write_cool(tmp_path / "d.cool", {"1": MATRICES["1"] - 1})],
        "bins differ in size": [tmp_path / "uneven.cool"],
        "several matrices": [tmp_path / "cells.h5"],
    }
    for message, files in cases.items():
        with pytest.raises(InputError, match=message):
            open_matrix(files, GENOME).counts("chr1")


def test_values_that_are_not_numbers_count_as_none(tmp_path):
    dense = MATRICES["1"].copy()
    dense[3] = dense[:, 3] = np.nan
    matrix = open_matrix([write_cool(tmp_path / "a.cool", {"1": dense})], GENOME)
    assert np.array_equal(matrix.counts("chr1").toarray(), np.triu(np.nan_to_num(dense)))
