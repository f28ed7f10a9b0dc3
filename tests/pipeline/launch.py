"""Start the pipeline under real Nextflow, and read what a run left."""

import csv
import os
import subprocess
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
DATA = ROOT / "test_data"
GENOME = ("--chrom_sizes", DATA / "genome.chrom.sizes", "--motifs", DATA / "motifs.bed.gz")
CTCF = ("alpha", "peaks", "CTCF", DATA / "alpha/CTCF.narrowPeak.gz", "")
LOOPS = ("alpha", "loops", "CTCF", DATA / "alpha/CTCF.clusters.cis.gz", "chiapipe")


@dataclass(frozen=True)
class Nextflow:
    program: str | Path
    env: dict


OLDEST = Nextflow(ROOT / ".venv/nextflow/24.10.0/nextflow", {})
STRICT = Nextflow(
    os.environ.get("TEST_NEXTFLOW", ROOT / ".venv/nextflow/25.04.4/nextflow"),
    {"NXF_SYNTAX_PARSER": "v2", "NXF_DISABLE_PARAMS_TYPE_DETECTION": "true"},
)


@dataclass(frozen=True)
class Run:
    """A run's outcome, read at once: later runs may reuse its folder."""

    output: str
    tasks: list[dict]
    files: dict[str, bytes]

    def count(self, status="COMPLETED"):
        """How many tasks of each process ended with this status."""
        names = (task["name"] for task in self.tasks if task["status"] == status)
        return Counter(name.split(" ")[0].split(":")[-1] for name in names)

    def under(self, *folders):
        return {name: data for name, data in self.files.items() if name.startswith(folders)}

    @property
    def results(self):
        return {name: self.files[name] for name in self.files.keys() - self.under("pipeline_info")}


def start(nextflow, project, folder, *arguments, env=None):
    quiet = {"NXF_OFFLINE": "true", "NXF_ANSI_LOG": "false", "NXF_HOME": str(folder / "home")}
    quiet["OMP_WAIT_POLICY"] = "passive"  # Tests run side by side, so idle threads must not spin.
    return subprocess.Popen(
        [nextflow.program, "run", project, *arguments],
        cwd=folder,
        env=os.environ | quiet | nextflow.env | (env or {}),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,
    )


def run(nextflow, project, folder, *arguments, outdir="results", status=0, env=None):
    results = folder / outdir
    earlier = set(results.glob("pipeline_info/trace_*"))
    process = start(nextflow, project, folder, *arguments, "--outdir", outdir, env=env)
    output, _ = process.communicate()
    assert process.returncode == status, output
    tasks = []
    for trace in set(results.glob("pipeline_info/trace_*")) - earlier:
        tasks += csv.DictReader(trace.read_text().splitlines(), delimiter="\t")
    return Run(output, tasks, files_in(results))


def files_in(folder):
    paths = filter(Path.is_file, folder.rglob("*"))
    return {str(path.relative_to(folder)): path.read_bytes() for path in paths}


def write_sheet(path, rows):
    with path.open("w", newline="") as stream:
        csv.writer(stream).writerows([("sample", "type", "assay", "path", "format"), *rows])
    return path
