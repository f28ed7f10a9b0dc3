import numpy as np
import pytest
from biology import made
from hypothesis import given
from hypothesis import strategies as st

from loop_weaver.biology.edits import ACTIONS, Edit, edited, rearranged
from loop_weaver.core.errors import InputError


@pytest.fixture
def part():
    peaks = {"RAD21": made.peaks(100, 200, 300), "H3K27ac": made.peaks(200, half=3000)}
    motifs = made.motifs({100: 1, 200: -1, 300: -1})
    return made.sample(ctcf=(100, 200, 300), peaks=peaks, motifs=motifs)


def after(part, *edit):
    return rearranged(edited(part, Edit("chr1", *edit)), Edit("chr1", *edit))


@given(st.integers(0, 20), st.integers(1, 10), st.sampled_from(ACTIONS))
def test_positions_move_as_in_an_edited_list(start, length, action):
    bases, end = list(range(30)), start + length
    middle = {"delete": [], "invert": bases[start:end][::-1], "weaken": bases[start:end]}[action]
    result, edit = bases[:start] + middle + bases[end:], Edit("chr1", start, end, action)
    assert edit.back(np.arange(len(result))).tolist() == result
    assert edit.forward(np.array(result)).tolist() == list(range(len(result)))


def test_cutting_a_motif_unbinds_its_site_and_only_trims_a_broad_peak(part):
    found = after(part, 200_005, 200_008, "delete")
    for assay in ("CTCF", "RAD21"):
        assert found.peaks[assay]["summit"].tolist() == [100_000, 299_997]
    assert found.peaks["H3K27ac"][["start", "end"]].values.tolist() == [[197_000, 202_997]]
    assert len(found.motifs) == 2 and len(part.motifs) == 3


def test_an_inversion_mirrors_places_and_strands(part):
    found = after(part, 90_000, 250_001, "invert")
    assert found.peaks["CTCF"][["summit", "signal"]].values.tolist() == [
        [140_000, 2], [240_000, 1], [300_000, 3],
    ]  # fmt: skip
    assert found.motifs["strand"].tolist() == [1, -1, -1]


def test_cohesin_changes_sides_with_an_inverted_motif(part):
    part.peaks["RAD21"]["summit"] -= 30
    found = after(part, 199_990, 200_009, "invert")
    assert found.peaks["RAD21"]["summit"].tolist() == [99_970, 200_028, 299_970]
    assert found.motifs["strand"].tolist() == [1, 1, -1]


def test_weakening_scales_signal_and_needs_one(part):
    assert after(part, 199_000, 201_000, "weaken", 0.1).peaks["CTCF"]["signal"].tolist() == [
        1,
        0.2,
        3,
    ]
    part.peaks["CTCF"]["signal"] = np.nan
    with pytest.raises(InputError, match="CTCF peaks of one have no strengths"):
        after(part, 199_000, 201_000, "weaken")
