"""The labels and features of the target hic_map, against hand-worked and brute-force answers."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

from loop_weaver.core.errors import InputError
from loop_weaver.core.sample import Sample
from loop_weaver.core.settings import Settings
from loop_weaver.core.strength import peak_strengths
from loop_weaver.features.labels import LOOP, NO_LOOP, UNKNOWN
from loop_weaver.hic.labels import evened, label_pixels
from loop_weaver.hic.map_protocols import mean_auroc
from loop_weaver.methods.candidates import find_candidates
from loop_weaver.models.as_trained import remembered

SETTINGS = Settings(target="hic_map", hic_resolution=10_000, threads=1)
SUMMITS = np.array([5_000, 25_000, 41_000, 48_000, 72_000, 95_000])
STRANDS, SIGNALS = np.array([1, 1, -1, 1, -1, -1]), np.array([3.0, 6, 1, 2, 5, 4])


def sample():
    sites = pd.DataFrame({"chrom": "chr1", "start": SUMMITS - 50, "end": SUMMITS + 50})
    domains = pd.DataFrame({"chrom": "chr1", "start": [20_000, 80_000], "end": [80_000, 100_000]})
    return Sample(
        "cell",
        {"chr1": 1_005_000},
        {"CTCF": sites.assign(summit=SUMMITS, signal=SIGNALS)},
        motifs=sites.assign(score=10.0, strand=STRANDS),
        domains=domains,
    )


def test_the_strongest_and_weakest_15_percent_of_each_distance_are_labelled():
    rising = np.append(np.arange(1.0, 21), [np.nan] * 5)
    labels = label_pixels(np.column_stack([rising, 1000 * rising[::-1]]))
    wanted = [NO_LOOP] * 4 + [UNKNOWN] * 13 + [LOOP] * 3 + [UNKNOWN] * 5
    assert labels.T.tolist() == [wanted, wanted[::-1]]


def test_empty_pixels_are_never_contacts_however_many_they_are():
    assert label_pixels(np.array([[0.0]] * 19 + [[1.0]])).ravel().tolist() == [NO_LOOP] * 19 + [
        LOOP
    ]


def test_training_keeps_the_rarer_class_and_as_many_of_the_other():
    labels = np.array([LOOP] * 50 + [UNKNOWN] * 9 + [NO_LOOP] * 7, np.int8)
    kept = evened(labels, seed=1)
    assert ((kept == LOOP).sum(), (kept == NO_LOOP).sum()) == (7, 7)
    assert ((kept == labels) | (kept == UNKNOWN)).all()


@pytest.mark.parametrize("method", ["weaver", "3depiloop"])
def test_pairs_are_all_bins_of_one_domain(method):
    spans = find_candidates(sample(), method, SETTINGS).spans()
    wanted = [(i, j) for i in range(2, 8) for j in range(i + 1, 8)] + [(8, 9)]
    assert list(zip(spans["start1"] // 10_000, spans["start2"] // 10_000, strict=True)) == wanted


def test_weavers_sums_keep_direction_and_place():
    candidates = find_candidates(sample(), "weaver", SETTINGS)
    values = candidates.matrix(np.arange(len(candidates.pairs)))
    weight = peak_strengths(sample(), "CTCF") / 2

    def total(start, end, strand):
        return weight[(start <= SUMMITS) & (end > SUMMITS) & (strand == STRANDS)].sum()

    for span, row in zip(candidates.spans().itertuples(), values, strict=True):
        opens, closes = total(span.start1, span.end1, 1), total(span.start2, span.end2, -1)
        between = [total(span.end1, span.start2, strand) for strand in (1, -1)]
        wanted = {
            "forward_left": opens,
            "reverse_right": closes,
            "forward_between": between[0],
            "reverse_between": between[1],
            "forward_25kb_before_left": total(span.start1 - 25_000, span.start1, 1),
            "reverse_100kb_after_right": total(span.end2, span.end2 + 100_000, -1),
            "extrusion_bin": (opens + 0.1) * (closes + 0.1) * np.exp(-sum(between) / 2),
        }
        features = dict(zip(candidates.feature_names, row, strict=True))
        assert {name: features[name] for name in wanted} == pytest.approx(wanted, abs=1e-4)


def test_samples_read_at_different_bin_sizes_cannot_train_one_model():
    coarse = replace(SETTINGS, hic_resolution=20_000)
    one = find_candidates(sample(), "weaver", SETTINGS)
    other = find_candidates(replace(sample(), name="other"), "weaver", coarse)
    assert remembered([one]) == {"resolution": 10_000}
    with pytest.raises(InputError, match="cell at 10000, other at 20000"):
        remembered([one, other])


def test_the_mean_auroc_of_domains_is_scikit_learns():
    rng = np.random.default_rng(0)
    groups, scores = rng.integers(0, 5, 200) * 2, rng.integers(0, 9, 200)
    is_contact = (rng.random(200) < 0.7) | (groups == 4)
    each = [roc_auc_score(is_contact[groups == k], scores[groups == k]) for k in (0, 2, 6, 8)]
    assert mean_auroc(is_contact, scores, groups) == pytest.approx(np.mean(each))
