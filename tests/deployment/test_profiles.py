"""What can be checked of the profiles and the environment without running a task."""

import re
import tomllib

import pytest
from deployment.runs import ROOT, nextflow
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

LINUX_PYTHON = {"python_full_version": "3.11.2", "python_version": "3.11", "sys_platform": "linux"}


def test_the_environment_follows_the_lock_file():
    lines = (ROOT / "requirements.lock").read_text().splitlines()
    locked = {
        f"{pin.name}{pin.specifier}"
        for pin in (Requirement(line) for line in lines if not line.startswith("#"))
        if not pin.marker or pin.marker.evaluate(LINUX_PYTHON)
    }
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    needed = project["dependencies"] + project["optional-dependencies"]["peaks"]
    pins = set(re.findall(r"\S+==\S+", (ROOT / "containers/environment.yml").read_text()))

    assert pins <= locked, "run `make lock`"
    names = {canonicalize_name(Requirement(line).name) for line in needed}
    assert names <= {pin.split("==")[0] for pin in pins}, "run `make lock`"


@pytest.mark.containers
@pytest.mark.parametrize(
    ("profile", "expected"),
    [
        ("slurm,apptainer", ["process.executor = 'slurm'", "apptainer.enabled = true"]),
        ("singularity", ["singularity.enabled = true"]),
        ("conda", ["conda.enabled = true", f"process.conda = '{ROOT}/containers/environment.yml'"]),
        ("awsbatch,wave", ["process.executor = 'awsbatch'", "wave.enabled = true"]),
        ("googlebatch", ["process.executor = 'google-batch'"]),
    ],
)
def test_each_profile_that_no_test_runs_resolves(tmp_path, profile, expected):
    settings = nextflow(tmp_path, "config", "-flat", "-profile", profile, ROOT).splitlines()
    assert set(expected) <= set(settings)
