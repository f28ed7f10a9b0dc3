"""Our balancing of a file that Juicer wrote, against Juicer's own vectors."""

import hictkpy
import numpy as np
import pandas as pd
import pytest

from loop_weaver.cli import main
from loop_weaver.hic.balancing import find_weights
from loop_weaver.hic.knight_ruiz import knight_ruiz, symmetric
from loop_weaver.inputs.matrix import open_matrix


@pytest.fixture
def path(shared):
    return shared / "data/other/test_chr22.hic"


@pytest.mark.parametrize("resolution", [25_000, 100_000])
def test_given_its_mask_our_weights_are_juicers(path, resolution):
    file = hictkpy.File(path, resolution)
    divisors = file.weights("KR")[file.bins().to_df()["chrom"] == "22"]
    matrix = open_matrix([path], None, resolution)
    known = np.isfinite(divisors)
    ratio = (knight_ruiz(symmetric(matrix.counts("22")), known) * divisors)[known]
    assert known.sum() > 300
    assert ratio.max() / ratio.min() - 1 < 1e-4
    used = find_weights(matrix.counts("22"), matrix.vectors("22"))
    assert used.origin == "the file's KR, dividing"


def test_the_empty_5_kb_vector_is_replaced_with_a_note(path, tmp_path, capsys):
    main(["balance", str(path), "--resolution=5000", "-o", str(tmp_path / "w.tsv")])
    note = "22 in bins of 5,000 bases: the file's KR vector is empty, so balanced by Loop Weaver"
    assert note in capsys.readouterr().err
    table = pd.read_csv(tmp_path / "w.tsv", sep="\t", dtype={"chrom": str})
    weights = table.loc[table["chrom"] == "22", "weight"].fillna(0).to_numpy()
    counts = hictkpy.File(path, 5_000).fetch("22").to_csr(query_span="full")
    assert (weights > 0).sum() > 0.9 * (counts.getnnz(axis=0) > 0).sum()
    np.testing.assert_allclose((weights * (counts @ weights))[weights > 0], 1, atol=1e-4)
