from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from biology import made

from loop_weaver import api
from loop_weaver.biology.between import compare_samples
from loop_weaver.biology.profiles import make_profiles
from loop_weaver.calls.prediction import Prediction, scores_table
from loop_weaver.cli import main
from loop_weaver.core import store
from loop_weaver.core.settings import DEFAULTS, Settings
from loop_weaver.report.page import gather
from loop_weaver.report.results import Results

PANELS = {"poor": [], "rich": ["RAD21"]}


def compare(folder, *samples, predictions=()):
    compare_samples(make_profiles(samples, predictions, DEFAULTS), 1, folder)
    return folder / "biology" / "between"


def read(path):
    return pd.read_csv(path, sep="\t")


def figures(folder, table, sample="a", depth="as given", loops="measured", column="value"):
    rows = read(folder / f"{table}.tsv").query(
        "sample == @sample and depth == @depth and loops == @loops"
    )
    return rows.set_index(["group", "measure"])[column]


@pytest.fixture(scope="module")
def by_hand(tmp_path_factory):
    """Five loops of a: shared, rewired, lost binding, unbound, and on a chromosome that b lacks."""
    places = {"shared": 150, "own": 450, "others": 1150} | {f"G{n}": 5000 + n for n in range(30)}
    level = np.full(len(places), 10.0)
    background = [2000 + 100 * n for n in range(8)]

    def one(name, ctcf, loops, strong, levels):
        acetyl = made.peaks(*strong, *background, signal=[90] * 2 + [1] * 8)
        return made.sample(
            name, ctcf, loops=loops, peaks={"H3K27ac": acetyl},
            motifs=made.motifs({100: 1, 200: -1, 400: 1, 500: 1}),
            genes=made.genes(places, expression=levels, expression_1=levels),
        )  # fmt: skip

    loops = made.loops(
        (100, 200), (400, 500), (600, 700), (800, 900), (100, 200),
        count=[20, 2, 3, 4, 9], chrom=["chr1"] * 4 + ["chr2"],
    )  # fmt: skip
    a = one(
        "a", (100, 200, 400, 500, 600, 700, 800), loops, (450, 1150), np.r_[99, 99, 99, level[3:]]
    )
    others = made.loops((101, 200), (1100, 1200), count=np.nan)
    b = one("b", (100, 200, 400, 500, 600, 800), others, (1150, 1500), level)
    return compare(tmp_path_factory.mktemp("hand"), a, b)


def test_each_loop_has_its_class_and_cause(by_hand):
    fates = read(by_hand / "samples/a/measured.loops.tsv")["vs_b"].fillna(".").tolist()
    assert fates == ["shared", "rewired", "lost binding", "unbound anchor", "."]
    found = figures(by_hand, "overlap")
    assert found["all", "loops"] == 4 and found["shared", "share of all"] == 0.25
    assert figures(by_hand, "overlap", "b")["shared", "share of all"] == 0.5
    shared = (by_hand / "samples/a/measured.shared_anchors.bed").read_text().splitlines()
    assert shared[1:] == ["chr1\t199500\t200500\tchr1:199500-200500"]


def test_strength_and_orientation_by_class(by_hand):
    strength, orientation = figures(by_hand, "strength"), figures(by_hand, "orientation")
    assert (strength["shared", "median"], strength["specific", "median"]) == (20, 3)
    assert orientation["shared", "convergent"] == 1
    assert orientation["specific", "tandem"] == pytest.approx(1 / 3, 1e-5)
    assert orientation["specific", "tandem among two motifs"] == 1
    assert read(by_hand / "biology.skipped.tsv")["analysis"].tolist() == [
        "Strength of shared loops"
    ]


def test_super_enhancers_and_genes_by_class(by_hand):
    found = figures(by_hand, "super_enhancers")
    assert (found["specific", "own loops"], found["specific", "other's loops"]) == (1, 0)
    assert (found["shared", "own loops"], found["shared", "other's loops"]) == (0, 1)
    for place in ("own", "shared", "others"):
        listed = by_hand / f"samples/a/vs_b/measured.up_in_{place}_loops.txt"
        assert listed.read_text() == f"{place}\n"
    assert figures(by_hand, "expression")["unchanged", "genes"] == 3
    assert figures(by_hand, "expression", "b")["up", "genes"] == 0


def test_binding_groups(by_hand):
    groups = read(by_hand / "binding_groups.tsv")
    assert groups[["group", "bound_in", "sites"]].values.tolist() == [
        ["++", "a, b", 6],
        ["+-", "a", 1],
    ]


def test_matching_depth_removes_the_excess_of_a_deeper_library(tmp_path):
    rng = np.random.default_rng(1)
    pairs, rate = np.arange(1, 4001)[:, None] * 10 + [0, 50], rng.gamma(1, 2, 4000)

    def library(name, depth):
        counts = rng.poisson(rate * depth)
        return made.sample(name, loops=made.loops(*pairs, count=counts, passed=counts >= 2))

    folder = compare(tmp_path, library("a", 5), library("b", 1))
    replicate = compare(tmp_path / "again", library("a", 1), library("b", 1))
    key = "specific", "share of all"
    low, value, high = (
        figures(folder, "overlap", depth="matched", column=column)[key]
        for column in ("low", "value", "high")
    )
    assert low < value < high
    assert value == pytest.approx(figures(replicate, "overlap")[key], abs=0.04)
    assert figures(folder, "overlap")[key] > value + 0.1


def scored(name, probabilities):
    """A prediction with a threshold of 0.4, of the pairs 100-200 kb, 300-400 kb and so on."""
    left = 2 * np.arange(len(probabilities))
    sites = made.peaks(*range(100, 200 * len(left) + 1, 100)).assign(strand=0)
    pairs = pd.DataFrame({"left": left, "right": left + 1, "probability": probabilities})
    pairs = pairs.assign(model="genome")
    loops = scores_table(sites, pairs).assign(pair=pairs.index).query("probability >= 0.4")
    return Prediction(name, "weaver", "ctcf", [], 0.4, [], [], "", {}, sites, pairs, loops, loops)


def test_a_call_is_specific_only_where_the_other_sample_scores_it_far_lower(tmp_path):
    scores = {
        "a": [0.9, 0.41, 0.9, 0.9, 0.9, 0.9],
        "b": [0.5, 0.39, 0.11, 0.09, 0.01],
        "c": [0.5, 0.5, 0.01, 0.01, 0.5],
    }
    levels = {"a": np.r_[99, np.full(30, 10.0)], "b": np.full(31, 10.0), "c": np.full(31, 10.0)}
    starts = {"risen": 550} | {f"G{n}": 5000 + n for n in range(30)}
    samples = [
        made.sample(name, range(100, 1300, 100), genes=made.genes(starts, expression_1=level))
        for name, level in levels.items()
    ]
    folder = compare(tmp_path, *samples, predictions=[scored(*one) for one in scores.items()])
    fates = read(folder / "samples/a/predicted_weaver.loops.tsv")["vs_b"].tolist()
    assert fates == ["shared", "undecided", "undecided", "rewired", "rewired", "rewired"]
    sharing = read(folder / "sharing.tsv").query("sample == 'a'").set_index("found_in")["count"]
    assert dict(sharing) == {"all others": 1, "some others": 2, "undecided": 1, "no other": 2}
    overlap = read(folder / "overlap.tsv").query("sample == 'a' and measure == 'share of all'")
    assert overlap.query("other == 'b'")["value"].tolist() == pytest.approx(
        [1 / 6, 1 / 3, 0.5], 1e-5
    )
    genes = read(folder / "expression.tsv").query("sample == 'a' and group == 'up' and value == 1")
    places = genes.query("measure != 'genes'")["measure"].tolist()
    assert places == ["share in undecided loops", "share in own loops"]


def test_most_differences_that_other_assays_make_in_one_cell_type_are_undecided(cells, tmp_path):
    both = [replace(cells[0].only(["CTCF", *more]), name=name) for name, more in PANELS.items()]
    calls = [api.predict(one, api.load_model("ctcf", one), Settings(threads=1)) for one in both]
    assert calls[0].threshold != calls[1].threshold
    folder = compare(tmp_path, *both, predictions=calls)
    for name in PANELS:
        found = figures(folder, "overlap", name, loops="predicted_weaver")
        assert found["specific", "loops"] < found["undecided", "loops"] / 2


def test_a_table_of_changes_needs_a_clear_reference(tmp_path):
    genes = made.genes({f"G{n}": n + 1 for n in range(30)})
    table = genes.assign(log2_fold_change=np.r_[2, -2, -2, np.zeros(27)], padj=0.01)
    a, b, c = (made.sample(name, genes=genes) for name in "abc")
    folder = compare(tmp_path, a, replace(b, genes=table), replace(c, genes=table))
    assert read(folder / "samples/b/vs_a/up_genes.tsv")["name"].tolist() == ["G0"]
    assert read(folder / "samples/a/vs_b/up_genes.tsv")["name"].tolist() == ["G1", "G2"]
    assert not (folder / "samples/b/vs_c/up_genes.tsv").exists()
    unclear = compare(tmp_path / "unclear", a, b, replace(c, genes=table))
    assert "reference is unclear" in (unclear / "biology.skipped.tsv").read_text()


def test_measured_loops_never_meet_predicted_ones_and_no_calls_is_no_error(
    cells, predictions, tmp_path
):
    unmeasured = replace(cells[1], loops=cells[1].loops[:0])
    nothing = replace(predictions[1], loops=predictions[1].loops[:0])
    folder = compare(tmp_path, cells[0], unmeasured, predictions=[predictions[0], nothing])
    assert set(read(folder / "overlap.tsv")["loops"]) == {"predicted_weaver"}
    assert figures(folder, "overlap", "alpha", loops="predicted_weaver")["shared", "loops"] == 0
    assert "No other sample has measured loops" in (folder / "biology.skipped.tsv").read_text()


def test_the_step_is_repeatable_and_fills_the_report(cells, predictions, tmp_path):
    for cell, prediction in zip(cells, predictions, strict=True):
        store.save(cell, tmp_path / cell.name)
        store.save(prediction, tmp_path / f"{cell.name}.calls")

    def run(outdir, names):
        samples = [str(tmp_path / name) for name in names]
        words = ["--samples", *samples, "--predictions", *(f"{one}.calls" for one in samples)]
        for part in ([], ["--between"]):
            main(["step", "biology", *words, "--outdir", str(outdir), *part])
        return {path.relative_to(outdir): path.read_bytes() for path in outdir.rglob("*.*")}

    assert run(tmp_path / "one", ["alpha", "beta"]) == run(tmp_path / "two", ["beta", "alpha"])
    titles = {section.title for section in gather(Results([tmp_path / "one"]))}
    assert len(titles) == 13 and "What could not be run" not in titles
    hubs = figures(tmp_path / "one/biology/between", "hubs", "alpha")
    assert hubs["hub", "share that are anchors"] > hubs["non-hub", "share that are anchors"] + 0.3
