import numpy as np
import pandas as pd
import pytest
from hic.matrices import BIN, simulated, sinkhorn, write_cool
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from loop_weaver.cli import main
from loop_weaver.hic.balancing import FAILED, OURS, find_weights


def balanced(dense, **stored):
    return find_weights(sparse.csr_array(np.triu(dense)), stored)


def row_sums(dense, weights):
    known = np.nan_to_num(weights)
    return (known * (dense @ known))[~np.isnan(weights)]


def test_weights_are_those_of_another_algorithm():
    dense = simulated(150)
    dense[[0, 70]] = dense[:, [0, 70]] = 0
    np.testing.assert_allclose(balanced(dense).weights, sinkhorn(dense), rtol=1e-5)


@given(st.integers(1, 60), st.integers(0, 10**6), st.sampled_from([0.05, 0.3, 1, 5, 1e6]))
def test_rows_sum_to_one_however_sparse_the_matrix_or_it_is_reported(bins, seed, depth):
    dense = simulated(bins, seed, depth)
    found = balanced(dense)
    assert found.usable or (depth < 5 and found.note and np.isnan(found.weights).all())
    np.testing.assert_allclose(row_sums(dense, found.weights), 1, atol=2e-6)


def test_a_thin_bin_is_masked_and_counted():
    dense = simulated(50)
    dense[7] = dense[:, 7] = 0
    dense[7, 8] = dense[8, 7] = 3
    found = balanced(dense)
    assert np.flatnonzero(np.isnan(found.weights)).tolist() == [7]
    assert found.summary("chr1")["masked"] == 1


def test_bins_that_prevent_convergence_are_masked_with_a_note():
    dense = np.pad(simulated(30), (0, 2))
    dense[0, 30:] = dense[30:, 0] = 500  # two bins cannot both give all their weight to bin 0
    found = balanced(dense)
    assert np.flatnonzero(np.isnan(found.weights)).tolist() == [30, 31]
    assert "fewer than 2 others" in found.note


def test_a_matrix_that_cannot_be_balanced_gets_no_weights():
    star = np.zeros((6, 6))
    star[0, 1:] = star[1:, 0] = 4
    found = balanced(star)
    assert found.origin == FAILED
    assert np.isnan(found.weights).all()


@pytest.mark.parametrize("name", ["KR", "SCALE", "weight"])
@pytest.mark.parametrize(("power", "direction"), [(1, "multiplying"), (-1, "dividing")])
def test_a_stored_vector_is_used_in_the_direction_that_evens_the_rows(name, power, direction):
    dense = simulated(60)
    masked = dense.copy()
    masked[9] = masked[:, 9] = 0
    found = balanced(dense, **{name: (37 * sinkhorn(masked)) ** power})
    assert found.origin == f"the file's {name}, {direction}"
    np.testing.assert_allclose(found.weights, sinkhorn(masked), rtol=1e-6)


@pytest.mark.parametrize(
    ("vector", "fault"),
    [(np.full(60, np.nan), "is empty"), (np.ones(60), "does not even out the row sums")],
)
def test_a_useless_stored_vector_is_replaced_with_a_note(vector, fault):
    dense = simulated(60)
    found = balanced(dense, KR=vector)
    assert found.origin == OURS
    assert f"the file's KR vector {fault}" in found.note
    np.testing.assert_allclose(found.weights, sinkhorn(dense), rtol=1e-5)


def test_the_command_writes_every_bin_and_leaves_masked_ones_empty(tmp_path, capsys):
    dense = simulated(30)
    dense[1] = dense[:, 1] = 0
    matrix = write_cool(tmp_path / "a.cool", {"2L": dense, "Y": np.zeros((3, 3))})
    main(["balance", str(matrix), "--resolution", str(BIN), "-o", str(tmp_path / "w.tsv")])
    lines = (tmp_path / "w.tsv").read_text().splitlines()
    assert (lines[0], lines[2]) == ("chrom\tstart\tend\tweight", "2L\t10000\t20000\t")
    weights = pd.read_csv(tmp_path / "w.tsv", sep="\t")["weight"]
    np.testing.assert_allclose(weights, [*sinkhorn(dense), *[np.nan] * 3], rtol=2e-5)
    assert "Y in bins of 10,000 bases: no contacts" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("dense", "output", "message"),
    [(simulated(9), "a.cool", "the matrix itself"), (np.zeros((9, 9)), "w", "no chromosome")],
)
def test_the_command_writes_nothing_when_it_refuses(dense, output, message, tmp_path, capsys):
    matrix = write_cool(tmp_path / "a.cool", {"1": dense, "2": dense})
    before = matrix.read_bytes()
    with pytest.raises(SystemExit):
        main(["balance", str(matrix), "-o", str(tmp_path / output)])
    assert message in capsys.readouterr().err
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [before]
