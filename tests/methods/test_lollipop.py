"""Lollipop against a slow, literal reading of its Methods."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from methods.paper_samples import SETTINGS, SIZES, features_of, listed, matches, on, random_sample

from loop_weaver.core import tables
from loop_weaver.core.track import Track
from loop_weaver.features.labels import LOOP, NO_LOOP, UNKNOWN
from loop_weaver.methods.candidates import find_candidates
from loop_weaver.models.examples import draw_examples

TRACKS = [
    *("DNase", "H2AZ", "H3K4me1", "H3K4me2", "H3K4me3", "H3K9ac", "H3K9me3", "H3K27ac"),
    *("H3K27me3", "H3K36me3", "H3K79me2", "H4K20me1", "CTCF", "RAD21"),
]


def per_base(regions, chrom, column):
    bases = np.zeros(SIZES[chrom])
    for region in on(regions, chrom):
        bases[region.start : region.end] += getattr(region, column)
    return bases


def literal_features(sample, chrom, pairs):
    bases = {assay: per_base(peaks, chrom, "signal") for assay, peaks in sample.peaks.items()}
    millions = {
        assay: sum(per_base(peaks, other, "signal").sum() for other in SIZES) / 1e6
        for assay, peaks in sample.peaks.items()
    }
    steps = pd.DataFrame(vars(sample.conservation.on(chrom)) | {"chrom": chrom})
    conserved = per_base(steps.rename(columns={"starts": "start", "ends": "end"}), chrom, "values")
    summits = [peak.summit for peak in on(sample.peaks["CTCF"], chrom)]
    motifs, genes = on(sample.motifs, chrom), on(sample.genes, chrom)

    def rpkm(assay, start, end):
        return (
            bases[assay][max(start, 0) : end].sum() / millions[assay] / (max(end - start, 1) / 1e3)
        )

    def motif(at):
        near = [one for one in motifs if one.end > at - 1_000 and one.start <= at + 1_000]
        return max(((one.score, one.strand) for one in near), default=(0, 0))

    for left, right in pairs:
        (score1, strand1), (score2, strand2) = motif(left), motif(right)
        pattern = {(0, 0): 0, (-1, 1): 2, (1, 1): 3, (-1, -1): 3, (1, -1): 4}
        inside = [one.expression for one in genes if left + 2_000 <= one.tss <= right - 2_000]
        row = {
            "length": right - left,
            "motif_pattern": pattern.get((strand1, strand2), 1),
            "expression": np.mean(inside) if inside else 0,
        }
        local = {
            "motif_strength": [score1, score2],
            "conservation": [
                conserved[max(at - 20, 0) : at + 21].sum() / 41 for at in (left, right)
            ],
        }
        before = max((at for at in summits if at < left), default=0)
        after = min((at for at in summits if at > right), default=SIZES[chrom])
        for assay in TRACKS:
            local[assay] = [rpkm(assay, at - 2_000, at + 2_000) for at in (left, right)]
            row[f"{assay}_in-between"] = rpkm(assay, left, right)
            row[f"{assay}_left"] = rpkm(assay, before, left)
            row[f"{assay}_right"] = rpkm(assay, right, after)
        for name, both in local.items():
            row[f"{name}_avg"], row[f"{name}_std"] = np.mean(both), np.std(both)
        yield row


@pytest.mark.parametrize("seed", [1, 2])
def test_all_77_features_are_the_papers(seed):
    sample = random_sample(seed, [*TRACKS, "SMC3"])
    candidates = find_candidates(sample, "lollipop", SETTINGS)
    rows = []
    for chrom in SIZES:
        pairs = [(left, right) for own, left, right in listed(candidates) if own == chrom]
        rows += literal_features(sample, chrom, pairs)
    ours, literal = features_of(candidates), pd.DataFrame(rows)
    assert ours.shape[1] == 77
    assert set(ours["motif_pattern"]) == {0, 1, 2, 3, 4}
    pd.testing.assert_frame_equal(
        ours, literal, check_like=True, check_dtype=False, rtol=1e-5, atol=2e-3
    )


def test_fewer_inputs_give_the_matching_subset():
    sample = random_sample(1, TRACKS)
    bare = replace(sample.only(["CTCF"]), motifs=tables.empty(tables.MOTIFS))
    few, every = (features_of(find_candidates(one, "lollipop", SETTINGS)) for one in (bare, sample))
    kinds = ("avg", "std", "in-between", "left", "right")
    assert list(few) == ["length", *(f"CTCF_{kind}" for kind in kinds)]
    pd.testing.assert_frame_equal(few, every[few.columns])


def test_reads_take_the_place_of_peak_signal():
    sample = random_sample(1, ["CTCF", "RAD21"])
    counted = replace(sample, signals={"RAD21": Track.from_peaks(sample.peaks["CTCF"])})
    features = features_of(find_candidates(counted, "lollipop", SETTINGS))
    assert features["RAD21_in-between"].equals(features["CTCF_in-between"])


@pytest.mark.parametrize("seed", range(5))
def test_pairs_and_labels_match_brute_force(seed):
    sample = random_sample(seed, ["CTCF"])
    expected = {}
    for chrom in SIZES:
        loops, true = on(sample.loops, chrom), on(sample.true_loops(SETTINGS), chrom)
        seen = [loop for loop in loops if loop.assay in ("CTCF", "HiC")]
        summits = sorted({peak.summit for peak in on(sample.peaks["CTCF"], chrom)})
        for left, right in combinations(summits, 2):
            if 3_000 <= right - left <= 40_000:
                other = UNKNOWN if matches(left, right, seen) else NO_LOOP
                expected[chrom, left, right] = LOOP if matches(left, right, true) else other
    candidates = find_candidates(sample, "lollipop", SETTINGS)
    assert list(zip(listed(candidates), candidates.labels, strict=True)) == list(expected.items())
    assert set(expected.values()) == {LOOP, NO_LOOP, UNKNOWN}


def test_loops_change_labels_but_no_feature():
    sample = random_sample(3, ["CTCF", "RAD21"])
    blind = replace(sample, loops=tables.empty(tables.LOOPS))
    both = (features_of(find_candidates(one, "lollipop", SETTINGS)) for one in (sample, blind))
    pd.testing.assert_frame_equal(*both)


def test_five_unsupported_negatives_are_drawn_for_each_loop():
    candidates = find_candidates(random_sample(3, ["CTCF"]), "lollipop", SETTINGS)
    examples = draw_examples([candidates], [np.arange(len(candidates.pairs))], 1)
    drawn = candidates.labels[examples.row[~examples.is_loop]]
    assert list(drawn) == [NO_LOOP] * 5 * (candidates.labels == LOOP).sum()
