"""Weaver's anchors and features against literal loops and hand-worked cases."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from loop_weaver.anchors.clusters import thin
from loop_weaver.core.errors import InputError
from loop_weaver.core.sample import Sample
from loop_weaver.core.settings import Settings
from loop_weaver.core.strength import peak_strengths
from loop_weaver.features import extrusion, neighbours, pairs
from loop_weaver.features.labels import LOOP, UNKNOWN, draw
from loop_weaver.methods import find_method
from loop_weaver.methods.candidates import find_candidates


def peaks(summits, signal):
    at = np.array(summits)
    columns = {"start": at - 100, "end": at + 101, "summit": at, "signal": signal}
    return pd.DataFrame({"chrom": "chr1", **columns})


def small(ctcf, motifs=(), **others):
    hits = [("chr1", at - 9, at + 10, 20.0, strand) for at, strand in motifs]
    table = pd.DataFrame(hits, columns=["chrom", "start", "end", "score", "strand"])
    table = table.astype({"start": int, "end": int, "score": float, "strand": "int8"})
    return Sample("s", {"chr1": 2_000_000}, {"CTCF": ctcf, **others}, table)


@pytest.fixture(scope="module")
def alpha(cells):
    return find_candidates(cells[0], "weaver", Settings())


@given(st.lists(st.tuples(st.integers(0, 60), st.integers(0, 4)), min_size=1), st.integers(1, 9))
def test_thinning_is_greedy_from_the_strongest(summits, apart):
    places, strength = np.array(sorted(summits)).T
    kept = []
    for row in sorted(range(len(places)), key=lambda row: -strength[row]):
        if all(abs(places[row] - places[other]) >= apart for other in kept):
            kept.append(row)
    assert thin(places, strength, apart).tolist() == sorted(kept)


def test_close_summits_become_one_site_between_them():
    found = find_candidates(small(peaks([100_000, 103_000, 300_000], 5.0)), "weaver", Settings())
    assert found.sites["position"].tolist() == [101_500, 300_000]


def test_pairs_are_all_sites_within_the_length_limits(alpha):
    sites = list(alpha.sites[["chrom", "position"]].itertuples())
    expected = [
        (a.Index, b.Index)
        for a in sites
        for b in sites[a.Index : a.Index + 200]
        if a.chrom == b.chrom and 10_000 <= b.position - a.position <= 1_000_000
    ]
    assert list(zip(alpha.left, alpha.right, strict=True)) == expected


def test_too_many_pairs_are_refused_before_they_are_listed():
    with pytest.raises(InputError, match=r"10,000,000,000 candidate pairs.*max_length"):
        pairs.list_pairs(np.zeros(100_000, int), np.full(100_000, 100_000))


def test_a_lone_site_is_refused_with_the_cause():
    with pytest.raises(InputError, match="no two weaver anchors"):
        find_candidates(small(peaks([100_000], 5.0)), "weaver", Settings())


def test_cohesin_gives_a_direction_where_there_is_no_motif():
    ctcf, rad21 = peaks([100_000, 300_000, 500_000], 5.0), peaks([100_012, 299_988, 500_012], 5.0)
    sites = find_candidates(small(ctcf, [(500_000, -1)], RAD21=rad21), "weaver", Settings()).sites
    assert np.sign(sites["forward"] - sites["reverse"]).tolist() == [1, -1, -1]


def test_extrusion_and_barriers_agree_with_a_literal_reading(alpha):
    rows = np.random.default_rng(0).choice(len(alpha.pairs), 25)
    view = alpha.view(rows)
    found = dict([*extrusion.extrusion(view), *neighbours.barriers(view)])
    chrom, at = alpha.sites["chrom"].to_numpy(), alpha.sites["position"].to_numpy()
    forward, reverse = alpha.sites["forward"].to_numpy(), alpha.sites["reverse"].to_numpy()

    def score(i, j):
        held = (forward[i] + 0.12 * reverse[i] + 0.02) * (reverse[j] + 0.12 * forward[j] + 0.02)
        passed = np.prod(12 / (12 + forward[i + 1 : j] + reverse[i + 1 : j]))
        return held * passed * np.exp(-(at[j] - at[i]) / 1e6)

    for n, (i, j) in enumerate(zip(view.i, view.j, strict=True)):
        partners = np.flatnonzero((chrom == chrom[i]) & (at >= at[i] + 10_000))
        share = score(i, j) / sum(score(i, k) for k in partners)
        inside = range(i + 1, j)
        boundaries = sum(reverse[a] * forward[b] for a in inside for b in inside if a < b)
        assert np.exp(found["extrusion"][n]) == pytest.approx(score(i, j))
        assert np.exp(found["extrusion_share_left"][n]) == pytest.approx(share)
        assert found["rivals_between_right"][n] == pytest.approx(sum(reverse[k] for k in inside))
        assert found["boundaries_between"][n] == pytest.approx(boundaries, abs=1e-3)


@pytest.mark.parametrize("target", ["ctcf", "rnapii"])
def test_a_mirrored_genome_gives_the_same_features(target):
    rng = np.random.default_rng(1)
    at = np.sort(rng.choice(np.arange(20_000, 1_980_000, 9_000), 60, replace=False))
    strands, signal = rng.choice([1, -1], 60), rng.random((2, 60))

    def features(at, strands):
        marks = {"POLR2A": peaks(at, signal[1]).sort_values("start")}
        ctcf = peaks(at, signal[0]).sort_values("start")
        sample = small(ctcf, sorted(zip(at, strands, strict=True)), **marks)
        found = find_candidates(sample, "weaver", Settings(target=target))
        return found, found.matrix(np.arange(len(found.pairs)))

    (plain, values), (turned, mirrored) = features(at, strands), features(2_000_000 - at, -strands)
    view = plain.view(slice(None))
    one_is_stronger = (view.left("forward") != view.right("reverse")) | (target == "rnapii")
    assert one_is_stronger.sum() > 800
    mirrored = mirrored[np.lexsort((-turned.left, -turned.right))]
    np.testing.assert_allclose(
        mirrored[one_is_stronger], values[one_is_stronger], rtol=1e-4, atol=1e-3
    )


def test_strength_survives_other_units_and_a_stricter_cut_off(cells):
    given_peaks = cells[0].peaks["CTCF"]
    top = (given_peaks["signal"] > given_peaks["signal"].median()).to_numpy()
    other = given_peaks[top].assign(signal=np.sqrt(given_peaks["signal"]) + 3)
    strict = replace(cells[0], peaks={"CTCF": other})
    assert (peak_strengths(strict, "CTCF") == peak_strengths(cells[0], "CTCF")[top]).all()


def test_a_wide_mark_outranks_as_much_as_its_pieces_would():
    marks = peaks([100_000, 300_000], [9.0, 5.0]).assign(end=lambda p: p["start"] + [40_000, 500])
    weaker = peak_strengths(small(marks, H3K27ac=marks), "H3K27ac", by_width=True)[1]
    stronger_per_mb = ((0.25 + 40_000 / 2_000) + (0.25 + 500 / 2_000) / 2) / 2
    assert weaker == pytest.approx(4.2 * np.exp(-((stronger_per_mb / 13.2) ** 0.75)) + 0.01, 1e-3)


def test_marks_around_a_site_by_hand():
    polymerase = peaks([100_000, 101_500, 105_000, 60_000, 500_000], 5.0).sort_values("start")
    acetylated = peaks([100_000], 5.0).assign(start=100_000 - 1_024, end=100_000 + 1_024)
    sample = small(peaks([100_000, 500_000], 5.0), POLR2A=polymerase, H3K27ac=acetylated)
    method, settings = find_method("weaver", "rnapii"), Settings(target="rnapii")
    site = method.describe(pd.DataFrame({"chrom": ["chr1"], "position": 100_000}), sample, settings)
    expected = {
        "POLR2A count": 2,
        "POLR2A best": 1,
        "POLR2A core": 1,
        "POLR2A cover": 2 * 201 / 2_048,
        "POLR2A 10kb before": 0,
        "POLR2A 10kb after": 1,
        "POLR2A 200kb before": 1,
        "H3K27ac cover": 1,
    }
    assert {name: site[name][0] for name in expected} == pytest.approx(expected)


def test_a_chromosome_without_loops_gives_no_negatives(cells):
    loops = cells[0].loops
    sample = replace(cells[0], loops=loops[loops["chrom"] != "chr2"])
    found = find_candidates(sample, "weaver", Settings(), ["CTCF"])
    rows = dict(found.chromosomes())
    assert (found.labels[rows["chr2"]] == UNKNOWN).all()
    assert (found.labels[rows["chr1"]] == LOOP).any()


def test_no_anchor_lies_in_the_blacklist(cells):
    banned = pd.DataFrame({"chrom": ["chr1"], "start": [0], "end": [5_000_000]})
    sites = find_candidates(replace(cells[0], blacklist=banned), "weaver", Settings()).sites
    assert 5_000_000 <= sites.loc[sites["chrom"] == "chr1", "position"].min() < 5_500_000


def test_a_draw_follows_the_chances():
    chances = np.repeat([0, 0.1, 0.5, 1], 4000)
    picked = draw(chances, np.random.default_rng(0))
    assert abs(picked.sum() - chances.sum()) <= 1
    assert picked.reshape(4, -1).mean(axis=1) == pytest.approx([0, 0.1, 0.5, 1], abs=0.02)
