"""Run the pipeline, and read what a run left."""

import csv
import hashlib
import os
import subprocess
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
NEXTFLOW = os.environ.get("TEST_NEXTFLOW", ROOT / ".venv/nextflow/24.10.0/nextflow")

# Every task of the test profile still runs, on fewer pairs.
QUICK = "--max_length", "300000", "--train_chroms", "chr1,chr2"

TRACE = """\
trace.enabled = true
trace.file = 'trace.tsv'
trace.raw = true
trace.fields = 'name,status,exit,native_id,container,cpus,memory,time,peak_rss,workdir'
executor.pollInterval = '200ms'
"""


@dataclass
class Run:
    folder: Path

    @property
    def tasks(self):
        with (self.folder / "trace.tsv").open() as stream:
            return list(csv.DictReader(stream, delimiter="\t"))

    @property
    def predictions(self):
        """The digest of each file, by its path."""
        top = self.folder / "results" / "predictions"
        assert list(top.glob("*/weaver.scores.bedpe.gz"))
        return {
            str(path.relative_to(top)): hashlib.sha256(path.read_bytes()).hexdigest()
            for path in top.glob("*/*")
        }

    @property
    def launchers(self):
        """The script with which Nextflow started each task."""
        return [Path(task["workdir"], ".command.run").read_text() for task in self.tasks]


def nextflow(folder, *arguments, env=os.environ, status=0):
    quiet = {"NXF_OFFLINE": "true", "NXF_ANSI_LOG": "false", "NXF_HOME": str(folder / "home")}
    done = subprocess.run(
        [NEXTFLOW, *arguments], cwd=folder, env=env | quiet, capture_output=True, text=True
    )
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout


def run_pipeline(folder, profile, *arguments, config="", env=os.environ):
    (folder / "test.config").write_text(TRACE + config)
    options = "-profile", profile, "-c", "test.config", "--outdir", "results"
    nextflow(folder, "run", ROOT, *options, *arguments, env=env)
    return Run(folder)


def run_test_profile(folder, profile, *arguments, **options):
    return run_pipeline(folder, profile, *QUICK, *arguments, **options)


def run_greedy(folder, profile, code, *arguments, env=os.environ, status=0):
    """Run one task of Python code under the pipeline's resource and profile settings."""
    includes = [
        f"includeConfig '{ROOT}/conf/{name}.config'\n"
        for name in ("resources", "containers", "slurm")
    ]
    (folder / "nextflow.config").write_text("".join(includes) + TRACE)
    script = Path(__file__).with_name("greedy.nf")
    options = "-profile", profile, "--code", code
    nextflow(folder, "run", script, *options, *arguments, env=env, status=status)
    return Run(folder)
