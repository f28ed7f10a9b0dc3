"""The image, and the pipeline under each container engine."""

import re
import shlex
import sys
import tempfile
from itertools import pairwise
from pathlib import Path

import pytest
from deployment.images import IMAGE, build_image, build_sif, podman_environment
from deployment.runs import ROOT, Run, run_greedy, run_pipeline, run_test_profile
from deployment.servers import docker_service, file_server, output, require

pytestmark = pytest.mark.containers

# As on a batch service: a task gets copies of its declared inputs, and nothing else.
CLOUD_LIKE = """\
process.stageInMode = 'copy'
process.scratch = true
process.containerOptions = '--network none'
process.beforeScript = 'chown $(id -u) "$NXF_SCRATCH"'
env.HOME = '/'
"""


@pytest.fixture(scope="module")
def podman(local_predictions):  # named so that the local run overlaps the build
    require("podman", "mmdebstrap", "docker", "apptainer")
    env = podman_environment()
    build_image(env)
    return env


@pytest.fixture(scope="module", autouse=True)
def sif(podman, background):
    """A future of the Apptainer file, which is built while the other engines run."""
    return background.submit(build_sif, podman)


@pytest.fixture
def far_folder():
    """Nextflow mounts the common parent of bin/ and the work folder, so this shares none."""
    with tempfile.TemporaryDirectory(dir="/var/tmp") as folder:
        yield Path(folder)


def in_image(command, env, *options):
    return output("podman", "run", "--rm", *options, IMAGE, "bash", "-ec", command, env=env)


def test_image_holds_the_pinned_packages_and_no_others(podman):
    def normal(pins):
        return sorted(re.sub(r"[-_.]+(?=.*==)", "-", pin).lower() for pin in pins)

    pinned = re.findall(r"\S+==\S+", (ROOT / "containers/environment.yml").read_text())
    assert normal(in_image("pip freeze", podman).split()) == normal(pinned)


def test_image_suits_a_batch_service_without_root_or_a_compiler(podman):
    found = in_image("id -u; touch .command.log; type -p aws ps macs3 gcc || true", podman)
    assert found.split() == ["1000", "/usr/bin/aws", "/usr/bin/ps", "/opt/venv/bin/macs3"]


def test_macs3_calls_peaks_in_the_image(test_data, podman):
    command = "macs3 callpeak -t /data/RAD21.bam -f BAM -s 50 -g 6e7 --nomodel; cat *Peak"
    peaks = in_image(command, podman, f"--volume={test_data}/alpha:/data:ro").splitlines()
    assert len(peaks) > 100


def test_podman_predicts_the_same_with_a_built_in_model(tmp_path, test_data, podman):
    inputs = "--input", test_data / "minimal.csv", "--motifs", test_data / "motifs.bed.gz"
    sizes, direct = test_data / "genome.chrom.sizes", tmp_path / "direct"
    run = run_pipeline(tmp_path, "podman", *inputs, "--chrom_sizes", sizes, env=podman)
    predict = sys.executable, ROOT / "bin/loop-weaver", "predict", *inputs
    output(*predict, "--chrom-sizes", sizes, "--outdir", direct / "results")

    assert run.predictions == Run(direct).predictions
    assert all(re.search(rf"podman run .* {IMAGE} ", launcher) for launcher in run.launchers)


def test_docker_predicts_the_same_from_urls_with_no_shared_disk(
    far_folder, test_data, podman, local_predictions
):
    # Nextflow is started by user 4321, as far as `id` tells; the image does not know that user.
    (far_folder / "id").write_text("#!/bin/sh\necho 4321\n")
    (far_folder / "id").chmod(0o755)
    with docker_service(far_folder, podman) as env, file_server(test_data) as url:
        env["PATH"] = f"{far_folder}:{env['PATH']}"
        urls = "--input", f"{url}/samplesheet.csv", "--gtf", f"{url}/genes.gtf.gz"
        run = run_test_profile(far_folder, "test,docker", *urls, config=CLOUD_LIKE, env=env)

    assert run.predictions == local_predictions.result()
    for task, launcher in zip(run.tasks, run.launchers, strict=True):
        words = shlex.split(re.search(r"docker run .*", launcher)[0])
        mounts = {word.split(":")[0] for flag, word in pairwise(words) if flag == "-v"}
        assert mounts == {str(ROOT / "bin"), task["workdir"], "$NXF_TASK_WORKDIR"}


def test_apptainer_predicts_the_same_from_a_local_file(tmp_path, sif, local_predictions):
    (tmp_path / "mine.sif").symlink_to(sif.result())
    config = "apptainer.runOptions = '--no-privs'\n"
    run = run_test_profile(tmp_path, "test,apptainer", "--container", "mine.sif", config=config)
    assert run.predictions == local_predictions.result()
    assert all(re.search(r"apptainer exec .*/mine.sif ", launcher) for launcher in run.launchers)


def test_a_task_killed_for_memory_returns_with_more_up_to_the_cap(tmp_path, podman):
    options = "--container", IMAGE, "--max_memory", "3.GB"
    run = run_greedy(tmp_path, "podman", "bytes([1]) * (2200 << 20)", *options, env=podman)
    attempts = [(task["exit"], int(task["memory"]) >> 30) for task in run.tasks]
    assert attempts == [("137", 2), ("0", 3)]
