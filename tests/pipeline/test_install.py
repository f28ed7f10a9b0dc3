"""`pip install` gives a working command outside the checkout."""

import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest
from pipeline.launch import DATA, ROOT

from loop_weaver.cli import main

INPUTS = [
    f"--input={DATA / 'minimal.csv'}",
    f"--chrom-sizes={DATA / 'genome.chrom.sizes'}",
    f"--motifs={DATA / 'motifs.bed.gz'}",
]
PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]


def output(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The package's files as they are now, committed."""
    folder = tmp_path_factory.mktemp("repository")
    shutil.copytree(ROOT / "bin", folder / "bin")
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    author = "-c", "user.name=test", "-c", "user.email=test@example.org"
    for arguments in (["init"], ["add", "."], [*author, "commit", "--no-gpg-sign", "-m", "Test"]):
        output("git", *arguments, cwd=folder)
    return folder


def from_wheel(repository, folder):
    output(*PIP, "wheel", "--no-deps", "--wheel-dir=wheels", repository, cwd=folder)
    return next(folder.glob("wheels/*.whl"))


def from_git(repository, _folder):
    return f"git+{repository.as_uri()}"


@pytest.mark.parametrize("source", [from_wheel, from_git])
def test_the_installed_command_predicts_with_its_built_in_model(source, repository, tmp_path):
    """The new environment borrows this one's libraries, but not its link to the checkout."""
    venv.create(tmp_path / "env", symlinks=True)
    python = tmp_path / "env/bin/python"
    package = source(repository, tmp_path)
    output(*PIP, "--python", python, "install", "--no-deps", package, cwd=tmp_path)
    site = next(tmp_path.glob("env/lib/*/site-packages"))
    (site / "libraries.pth").write_text(sysconfig.get_path("purelib"))

    where = output(python, "-c", "import loop_weaver; print(loop_weaver.__file__)", cwd=tmp_path)
    assert Path(where.strip()).is_relative_to(site)
    output("env/bin/loop-weaver", "predict", *INPUTS, "--outdir=installed", cwd=tmp_path)
    main(["predict", *INPUTS, f"--outdir={tmp_path / 'checkout'}"])
    calls = "predictions/alpha/weaver.loops.bedpe"
    installed = (tmp_path / "installed" / calls).read_text()
    assert installed == (tmp_path / "checkout" / calls).read_text()
    assert installed.count("\n") > 100
