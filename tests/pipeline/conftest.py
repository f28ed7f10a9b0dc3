import shutil

import pytest
from pipeline.launch import ROOT

PARTS = ("bin", "conf", "modules", "subworkflows")
FILES = ("main.nf", "nextflow.config", "nextflow_schema.json", "requirements.lock")


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """A copy of the pipeline, which a test may change and an editor will not."""
    folder = tmp_path_factory.mktemp("project")
    for name in PARTS:
        shutil.copytree(ROOT / name, folder / name)
    for name in FILES:
        shutil.copy(ROOT / name, folder)
    for name in (".venv", "test_data"):
        (folder / name).symlink_to(ROOT / name)
    return folder
