from collections import Counter

import numpy as np
import pandas as pd
import pytest
from hic.matrices import BIN, prediction_of, simulated, sinkhorn, write_cool
from hypothesis import given
from hypothesis import strategies as st

from loop_weaver.cli import main
from loop_weaver.core import store
from loop_weaver.core.errors import InputError
from loop_weaver.core.sample import Sample
from loop_weaver.hic import band, validation
from loop_weaver.hic.controls import NO_MATCH, matched
from loop_weaver.inputs.matrix import open_matrix

BINS, MASKED = 160, 50
SIZES = {"chr1": BINS * BIN, "chr2": 6 * BIN, "chr3": 10**6}
LOOPS = [(3 * k + 1, 3 * k + 13 + k % 11) for k in range(17, 44)]


def scored(i, j, probability, support=None, chrom="chr1", shift=0):
    return chrom, i * BIN + 4_000 + shift, j * BIN + 6_000, probability, support


@pytest.fixture(scope="module")
def dense():
    counts = simulated(BINS)
    for i, j in LOOPS:
        counts[i, j] = counts[j, i] = 4 * counts[i, j] + 10
    counts[MASKED] = counts[:, MASKED] = 0
    return counts


@pytest.fixture(scope="module")
def truth(dense):
    """The balanced matrix on the scale of the counts, and its observed over expected."""
    weights = sinkhorn(dense)
    contact = dense * np.outer(weights, weights)
    contact *= dense.sum() / np.nansum(contact)
    expected = np.array([np.nanmean(np.diagonal(contact, d)) for d in range(BINS)])
    with np.errstate(invalid="ignore"):
        return contact, contact / expected[abs(np.arange(BINS) - np.arange(BINS)[:, None])]


def run(folder, dense, rows, **vectors):
    star = np.zeros((6, 6))
    star[0, 1:] = star[1:, 0] = 4
    matrix = write_cool(folder / "m.cool", {"1": dense, "2": star}, **vectors)
    store.save(Sample("cell", SIZES, {}), folder / "sample")
    store.save(prediction_of(rows), folder / "calls")
    inputs = [f"--sample={folder}/sample", f"--prediction={folder}/calls", f"--hic={matrix}"]
    main(["step", "validate", *inputs, f"--outdir={folder}"])
    return lambda name: pd.read_csv(folder / f"hic/cell/weaver.{name}.tsv", sep="\t")


CALLS = [scored(i, j, 0.9, "significant" if i % 2 else "unsupported") for i, j in LOOPS]
UNCALLED = [scored(i, i + d, 0.05) for i in range(0, 130, 3) for d in range(12, 22)]
DROPPED = {
    validation.MASKED: scored(MASKED, 70, 0.9),
    validation.TOO_SHORT: scored(4, 5, 0.9),
    validation.SHARED: scored(*LOOPS[0], 0.8, shift=-2_000),
    validation.UNBALANCED: scored(0, 4, 0.9, chrom="chr2"),
    validation.NO_CHROMOSOME: scored(0, 9, 0.9, chrom="chr3"),
}
ROWS = [*CALLS, *UNCALLED, *DROPPED.values()]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("validate")


@pytest.fixture(scope="module")
def result(folder, dense):
    return run(folder, dense, ROWS)


def test_calls_and_controls_get_the_values_of_the_dense_matrix(result, truth):
    calls = result("calls").query("status == 'used'")
    for table in (calls, result("controls")):
        at = table["start1"] // BIN, table["start2"] // BIN
        np.testing.assert_allclose(table["contact"], truth[0][at], rtol=1e-4)
        np.testing.assert_allclose(table["observed_over_expected"], truth[1][at], rtol=1e-4)
    assert list(zip(calls["start1"] // BIN, calls["start2"] // BIN, strict=True)) == LOOPS


def test_every_call_is_used_or_dropped_for_its_reason(result):
    counts = result("counts").query("calls > 0").set_index("status")["calls"].to_dict()
    assert counts == {"used": len(LOOPS), **dict.fromkeys(DROPPED, 1)}
    assert result("calls").set_index("status").loc[validation.SHARED, "probability"] == 0.8


def test_controls_match_their_calls_and_the_harder_ones_are_uncalled_candidates(result):
    both = result("controls").merge(result("calls"), left_on="call", right_on="name")
    distance = both["start2_x"] // BIN - both["start1_x"] // BIN
    assert (distance == both["start2_y"] // BIN - both["start1_y"] // BIN).all()
    harder = both[both["control"] == validation.UNCALLED]
    pixels = set(zip(harder["start1_x"] // BIN, harder["start2_x"] // BIN, strict=True))
    assert pixels <= {(left // BIN, right // BIN) for _, left, right, *_ in UNCALLED}
    assert len(pixels) == sum(j - i < 22 for i, j in LOOPS) < len(LOOPS)
    assert (both["control"] == validation.RANDOM).sum() == len(LOOPS)


def test_the_effect_size_is_the_share_of_comparisons_that_calls_win(result):
    tests = result("tests")
    assert set(tests["support"]) == {"all", "significant", "unsupported"}
    both = result("controls").merge(result("calls"), left_on="call", right_on="name")
    for row in tests.itertuples():
        own = both[
            (both["control"] == row.control)
            & ((both["support"] == row.support) | (row.support == "all"))
        ]
        controls, calls = (own[f"{row.measure}_{side}"].to_numpy() for side in "xy")
        wins = np.mean(
            [(call > other) + (call == other) / 2 for call in calls for other in controls]
        )
        assert (row.pairs, row.effect_size) == (len(own), pytest.approx(wins, rel=1e-4))
        assert row.fold == pytest.approx(calls.mean() / controls.mean(), rel=1e-4)
        assert row.p_value < 1e-3


def test_the_pileup_is_the_mean_of_the_squares_around_the_calls(result, truth):
    far = abs(np.arange(BINS) - np.arange(BINS)[:, None]) >= 2
    padded = np.pad(np.where(np.triu(far), truth[1], np.nan), 10, constant_values=np.nan)
    mean = np.nanmean([padded[i : i + 21, j : j + 21] for i, j in LOOPS], axis=0)
    ours = result("pileup").query("pixels == 'calls'")
    square = ours.pivot(index="offset1", columns="offset2", values="observed_over_expected")
    np.testing.assert_allclose(square, mean, rtol=1e-4)


def test_enrichment_by_probability_counts_each_pixel_at_its_best(result, truth):
    table = result("by_probability").set_index("from")
    assert table.loc[0.9, "pixels"] == len(LOOPS)
    assert 0.8 not in table.index
    wanted = np.mean([truth[1][pixel] for pixel in LOOPS])
    assert table.loc[0.9, "observed_over_expected"] == pytest.approx(wanted, rel=1e-4)


@pytest.mark.parametrize(("name", "power"), [("weight", 1), ("KR", -1)])
def test_multiplying_and_dividing_vectors_validate_alike(name, power, dense, result, tmp_path):
    stored = run(tmp_path, dense, ROWS, **{name: np.append(5 * sinkhorn(dense), [1] * 6) ** power})
    assert stored("balancing")["weights"][0].startswith(f"the file's {name}")
    for table in ("calls", "controls", "tests", "pileup"):
        pd.testing.assert_frame_equal(stored(table), result(table), rtol=1e-4)


def test_a_second_run_writes_the_same_bytes_and_the_report_shows_them(
    dense, result, folder, tmp_path
):
    run(tmp_path, dense, ROWS)
    for path in (folder / "hic/cell").iterdir():
        assert path.read_bytes() == (tmp_path / "hic/cell" / path.name).read_bytes(), path.name
    main(["step", "report", f"--results={folder}", f"--outdir={tmp_path}"])
    page = (tmp_path / "report/multiqc_report.html").read_text()
    for text in ("Calls against controls", "Pile-up", "Enrichment by probability", "too sparse"):
        assert text in page


@pytest.mark.parametrize(
    ("rows", "reason"),
    [(UNCALLED, "there are none"), ([DROPPED[validation.NO_CHROMOSOME]], "1: no contacts on its")],
)
def test_without_usable_calls_the_step_says_why(rows, reason, dense, tmp_path):
    assert reason in run(tmp_path, dense, rows)("hi_c_validation.skipped")["reason"][0]
    assert not list(tmp_path.glob("hic/cell/*.tests.tsv"))


def test_calls_without_uncalled_candidates_still_meet_the_random_control(dense, tmp_path):
    assert set(run(tmp_path, dense, CALLS)("tests")["control"]) == {validation.RANDOM}


def test_too_many_pixels_are_refused_before_reading(dense, tmp_path, monkeypatch):
    monkeypatch.setattr(band, "MOST_PIXELS", 1_000)
    with pytest.raises(InputError, match="Raise hic_resolution"):
        band.read_band(open_matrix([write_cool(tmp_path / "m", {"1": dense})], None), "1", 10)


@given(st.sets(st.integers(0, 99)), st.sets(st.integers(0, 99)), st.integers(1, 9))
def test_matching_takes_as_many_distinct_pixels_as_each_diagonal_offers(calls, pool, width):
    calls, pool = np.array(sorted(calls), int), np.array(sorted(pool), int)
    partners = matched(calls, pool, width, np.random.default_rng(0))
    found = partners[partners != NO_MATCH]
    assert len(set(found)) == len(found)
    assert set(found) <= set(pool)
    assert (found % width == calls[partners != NO_MATCH] % width).all()
    assert Counter(found % width) == Counter(calls % width) & Counter(pool % width)


def test_calls_at_arbitrary_places_are_not_enriched(dense, tmp_path):
    arbitrary = [scored(i, i + d, 0.9) for i in range(2, 130, 3) for d in range(12, 22)]
    tests = run(tmp_path, dense, [*arbitrary, *UNCALLED])("tests")
    assert tests["effect_size"].between(0.45, 0.55).all()
    assert (tests["p_value"] > 0.01).all()
