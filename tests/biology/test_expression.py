import numpy as np
import pytest
from biology import made
from scipy import stats

from loop_weaver.biology.expression import from_levels, from_table, moderated_test
from loop_weaver.biology.statistics import share_test

COUNT = 3000
TRUE_CHANGE = np.repeat([3.0, -3.0, 0.0], [150, 150, COUNT - 300])


def measured(change, replicates, seed, scale=1):
    base, rng = np.random.default_rng(0).uniform(4, 10, COUNT), np.random.default_rng(seed)
    levels = {
        f"expression_{n + 1}": scale * 2 ** (base + change + rng.normal(0, 0.3, COUNT))
        for n in range(replicates)
    }
    return made.genes({f"G{n}": n + 1 for n in range(COUNT)}, **levels)


def test_null_p_values_are_uniform_though_variances_differ():
    rng = np.random.default_rng(1)
    spread = np.sqrt(6 / rng.chisquare(6, (5000, 1)))
    p = moderated_test(*(rng.uniform(0, 9, (5000, 1)) + spread * rng.normal(size=(2, 5000, 2))))
    assert stats.kstest(p, "uniform").pvalue > 0.01


@pytest.mark.parametrize("replicates", [1, 2])
def test_planted_changes_are_found_whatever_the_units(replicates):
    changes = from_levels(measured(TRUE_CHANGE, replicates, 1, 7), measured(0, replicates, 2))
    up, unchanged = changes.up_and_unchanged()
    assert (up < 150).sum() >= 140 and (up >= 150).sum() <= 10
    assert len(unchanged) == len(up) and unchanged.min() >= 300
    assert changes.genes["padj"].isna().all() == (replicates == 1)


@pytest.mark.parametrize("sign", [1, -1])
def test_a_table_is_read_in_the_direction_of_the_levels(sign):
    table = {"log2_fold_change": sign * TRUE_CHANGE, "padj": np.where(TRUE_CHANGE, 0.001, 0.9)}
    changes = from_table(measured(TRUE_CHANGE, 1, 1).assign(**table), measured(0, 1, 2))
    assert changes.up_and_unchanged()[0].tolist() == list(range(150))
    assert ("reversed" in changes.basis) == (sign < 0)


def test_samples_without_common_genes_are_not_compared():
    other = measured(0, 2, 2)
    assert from_levels(measured(0, 2, 1), other.assign(gene_id="x" + other["gene_id"])) is None


def test_shares_are_tested_as_scipy_does():
    expected = stats.chi2_contingency([[30, 70], [90, 110]], correction=False).pvalue
    assert share_test(30, 100, 90, 200) == pytest.approx(expected)
    assert share_test(3, 3, 0, 3) == pytest.approx(0.1)
    assert np.isnan(share_test(0, 0, 1, 5))
