"""The jobs that the plan step lists."""

import json

import pytest
from pipeline.launch import write_sheet

from loop_weaver.core.errors import InputError
from loop_weaver.core.settings import Settings, Training
from loop_weaver.steps.plan import plan

A = [
    ("a", "peaks", "CTCF", "1", ""),
    ("a", "peaks", "RAD21", "2", ""),
    ("a", "loops", "CTCF", "3", ""),
    ("a", "hic", "", "4", ""),
]
B = [("b", "peaks", "CTCF", "5", ""), ("b", "loops", "POLR2A", "6", "")]
MAKERS = {
    "loops": ["loops"],
    "samples": ["sample"],
    "features": ["features"],
    "models": ["train", "refine"],
    "predictions": ["score"],
    "results": ["evaluate", "analyse", "validate", "contact_map", "biology"],
}


@pytest.fixture
def jobs(tmp_path):
    def planned(rows, **options):
        plan(input=write_sheet(tmp_path / "sheet.csv", rows), out=tmp_path / "plan", **options)
        return json.loads((tmp_path / "plan").read_text())["jobs"]

    return planned


def needs(jobs, kind):
    return {job["id"]: job["needs"][kind] for job in jobs}


def test_each_panel_of_assays_gets_a_model_from_the_samples_with_the_targets_loops(jobs):
    found = jobs(A + B)
    assert needs(found["train"], "features") == {
        "weaver/CTCF+RAD21": ["a/weaver/CTCF+RAD21"],
        "weaver/CTCF": ["a/weaver/CTCF"],
    }
    assert needs(found["score"], "models") == {
        "a/weaver": ["weaver/CTCF+RAD21"],
        "b/weaver": ["weaver/CTCF"],
    }
    assert needs(found["bundle"], "models") == {"weaver": ["weaver/CTCF", "weaver/CTCF+RAD21"]}
    assert needs(found["validate"], "predictions") == {"hic/a/weaver": ["a/weaver"]}


def test_a_scope_is_fitted_in_the_given_number_of_batches(jobs):
    found = jobs(A, batches=3, training=Training(scope="tad"))
    assert [job["options"] for job in found["refine"]] == [
        {"batch": batch, "batches": 3} for batch in range(3)
    ]
    assert len(found["score"][0]["needs"]["models"]) == 4


@pytest.mark.parametrize(
    "options",
    [
        {"method": "weaver, Lollipop,3depiloop,weaver", "evaluate": "full"},
        {"training": Training(scope="chromosome"), "train": "a"},
        {"settings": Settings(target="hic_map"), "method": "weaver,3depiloop"},
    ],
)
def test_whatever_a_job_needs_is_made_exactly_once(jobs, options):
    """Nextflow would wait in vain for the one, and run a job twice for the other."""
    found = jobs(A + B, **options)
    for job in (job for step in found.values() for job in step):
        for kind, names in job["needs"].items():
            made = [one["id"] for step in MAKERS[kind] for one in found[step]]
            assert [made.count(name) for name in names] == [1] * len(names)
    assert len(found["report"][0]["needs"]["results"]) >= 4


def test_a_new_row_above_changes_no_job_of_another_sample(jobs):
    before, after = jobs(A), jobs([("new", *row[1:]) for row in A[:2]] + A)
    changed = [step for step in before if any(job not in after[step] for job in before[step])]
    assert changed == ["report"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"train": "a,b"}, "--train names b, but the samples with loops .* are: a"),
        ({"train": "a", "model": "x.model"}, "not both"),
        ({"method": ","}, "comma list"),
        ({"method": "lolipop"}, "no method 'lolipop'"),
        ({"training": Training(learner="oracle")}, "no learner 'oracle'"),
        ({"training": Training(scope="tad"), "model": "x.model"}, "only to a run that trains"),
    ],
)
def test_impossible_choices_are_refused(jobs, options, message):
    with pytest.raises(InputError, match=message):
        jobs(A + B, **options)
