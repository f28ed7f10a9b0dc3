"""What is held out really is, and probabilities hold for all candidate pairs."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.special import expit
from sklearn.metrics import average_precision_score

from loop_weaver.core.errors import InputError
from loop_weaver.core.settings import Settings, Training
from loop_weaver.methods.candidates import find_candidates
from loop_weaver.models import folds
from loop_weaver.models.calibration import best_threshold, calibrate
from loop_weaver.models.local import train_locals
from loop_weaver.models.scoring import RegionIndex, logits, score_pairs
from loop_weaver.models.training import train_model

ONE_CORE = Settings(threads=1)


@pytest.fixture(scope="module")
def alpha(cells):
    return find_candidates(cells[0], "weaver", ONE_CORE, ["CTCF", "RAD21"])


@pytest.fixture(scope="module")
def model(alpha):
    return train_model([alpha], ONE_CORE, Training())


def scores(model, candidates):
    return score_pairs(model, candidates, np.arange(len(candidates.pairs)))


def with_random_labels(candidates, share):
    labels = np.random.default_rng(0).random(len(candidates.pairs)) < share
    return replace(candidates, pairs=candidates.pairs.assign(label=labels.astype(np.int8)))


def test_held_out_probabilities_rank_well_and_add_up(model, alpha):
    probability = scores(model, alpha)[0]
    by_length = average_precision_score(alpha.labels, -alpha.view(slice(None)).span("position"))
    assert average_precision_score(alpha.labels, probability) > 3 * by_length
    assert probability.sum() == pytest.approx(alpha.labels.sum(), rel=0.05)
    for low, high in ((0.05, 0.3), (0.3, 0.6), (0.6, 1)):
        band = (probability >= low) & (probability < high)
        assert alpha.labels[band].mean() == pytest.approx(probability[band].mean(), abs=0.05)


@pytest.mark.parametrize("scope", ["genome", "chromosome"])
def test_random_labels_cannot_be_recalled(cells, scope):
    """A forest knows its training pairs by heart, so any leak would show."""
    settings = replace(ONE_CORE, max_length=150_000)
    peaks = cells[0].peaks["CTCF"].query("chrom in ('chr1', 'chr2') and end < 3e6")
    sample = replace(cells[0], peaks={"CTCF": peaks})
    noise = with_random_labels(find_candidates(sample, "lollipop", settings, ["CTCF"]), 0.2)
    fitted = train_model([noise], settings, Training(scope=scope))
    if scope != "genome":
        fitted = replace(fitted, locals=train_locals(fitted, [noise], settings).locals)
        assert len(fitted.locals) == 2
    seen = logits(fitted.estimator, noise, np.arange(len(noise.pairs)))
    assert average_precision_score(noise.labels, seen) > 0.8
    assert average_precision_score(noise.labels, scores(fitted, noise)[0]) < 0.3


def test_labels_outside_the_training_chromosomes_change_nothing(alpha, cells):
    loops = cells[0].loops
    fewer = replace(cells[0], loops=loops[loops["chrom"].isin(["chr1", "chr3", "chr5", "chrX"])])
    blind = find_candidates(fewer, "weaver", ONE_CORE, alpha.assays)
    odd = Training(train_chroms="odd")
    one, other = train_model([alpha], ONE_CORE, odd), train_model([blind], Settings(threads=2), odd)
    assert one == other


def test_batches_fit_each_dense_domain_once_and_the_rest_fall_back(model, alpha):
    model = replace(model, card=replace(model.card, scope="tad"))
    parts = [p for n in range(3) for p in train_locals(model, [alpha], ONE_CORE, n, 3).locals]
    spans, expected = alpha.spans(), {}
    left, right = (alpha.sites["position"].to_numpy()[side] for side in (alpha.left, alpha.right))
    for chrom, start, end in alpha.domains.itertuples(index=False):
        inside = (spans["chrom"] == chrom).to_numpy() & (left >= start) & (right < end)
        if alpha.labels[inside].sum() >= 20:
            expected[f"{chrom}:{start}-{end}"] = np.flatnonzero(inside).tolist()
    assert len(expected) > 3
    assert sorted(part.name for part in parts) == sorted(expected)
    assert {p.name: RegionIndex(alpha).rows(p.region).tolist() for p in parts} == expected

    (wide, _), (refined, source) = scores(model, alpha), scores(replace(model, locals=parts), alpha)
    assert {name: np.flatnonzero(source == name).tolist() for name in expected} == expected
    assert (refined == wide)[source == "genome"].all()
    assert 0 < abs(refined - wide)[source != "genome"].mean() < 0.05


def test_a_lone_chromosome_is_cut_between_domains(alpha):
    stretches = folds.genome_folds([alpha], folds.Counter(chr1=1))
    domains = alpha.domains[alpha.domains["chrom"] == "chr1"]
    assert len(stretches) == 4
    for (region,) in stretches:
        assert not ((domains["start"] < region.start) & (region.start < domains["end"])).any()


@pytest.mark.parametrize(
    ("choice", "chosen"),
    [("odd", ["chr1", "chr3", "chrX"]), ("EVEN", ["chr2"]), ("1, chrx", ["chr1", "chrX"])],
)
def test_training_chromosomes_by_name(choice, chosen):
    assert folds.choose_chroms(choice, ["chr1", "chr2", "chr3", "chrX", "chrY"]) == chosen


@pytest.mark.parametrize(("choice", "cause"), [("chr9", "comma list"), ("1,2", "nothing to score")])
def test_useless_training_chromosomes_are_refused(choice, cause):
    with pytest.raises(InputError, match=cause):
        folds.choose_chroms(choice, ["chr1", "chr2"])


def test_too_few_loops_are_refused_with_a_remedy(alpha):
    with pytest.raises(InputError, match=r"training needs 20\. Loosen min_pets"):
        train_model([with_random_labels(alpha, 1e-5)], ONE_CORE, Training())


def test_calibration_undoes_a_known_distortion_and_a_draw():
    rng = np.random.default_rng(0)
    true = rng.normal(-3, 3, 200_000)
    is_loop = rng.random(len(true)) < expit(true)
    kept = is_loop | (rng.random(len(true)) < 0.2)
    line = calibrate((true[kept] - 1) * 2, is_loop[kept], np.where(is_loop[kept], 1, 5))
    assert line == pytest.approx([1, 0.5, 0.5, 0.5], abs=0.08)


def test_threshold_has_the_best_f1_over_all_pairs():
    probability, is_loop = np.array([0.875, 0.75, 0.5, 0.25]), np.array([1, 0, 1, 0], bool)
    assert best_threshold(probability, is_loop, np.ones(4)) == 0.5  # F1 4/5 against 2/3
    assert best_threshold(probability, is_loop, np.array([1, 9, 1, 9])) == 0.875  # 4/13
