"""The image, and the pipeline under each container engine."""

import re
import shlex
from itertools import pairwise

import pytest
from deployment.images import IMAGE, build_image, build_sif, podman_environment
from deployment.runs import ROOT, run_greedy, run_test_profile
from deployment.servers import docker_service, file_server, output, require

pytestmark = pytest.mark.containers

# As on a batch service: a task gets copies of its declared inputs, and nothing else.
CLOUD_LIKE = """\
process.stageInMode = 'copy'
process.scratch = true
process.containerOptions = '--network none'
"""


@pytest.fixture(scope="module")
def podman():
    require("podman", "debootstrap", "docker", "apptainer")
    env = podman_environment()
    build_image(env)
    return env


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


def test_podman_predicts_the_same_from_urls_with_no_shared_disk(
    tmp_path, test_data, podman, local_predictions
):
    with file_server(test_data) as url:
        run = run_test_profile(
            tmp_path,
            "test,podman",
            *("--input", f"{url}/samplesheet.csv", "--gtf", f"{url}/genes.gtf.gz"),
            config=CLOUD_LIKE,
            env=podman,
        )
    assert run.predictions == local_predictions
    for task, launcher in zip(run.tasks, run.launchers, strict=True):
        words = shlex.split(re.search(r"podman run .*", launcher)[0])
        mounts = {word.split(":")[0] for flag, word in pairwise(words) if flag == "-v"}
        assert mounts == {str(ROOT / "bin"), task["workdir"], "$NXF_TASK_WORKDIR"}


def test_docker_predicts_the_same(tmp_path, podman, local_predictions):
    with docker_service(tmp_path, podman) as env:
        run = run_test_profile(tmp_path, "test,docker", env=env)
    assert run.predictions == local_predictions
    assert all(re.search(rf"docker run .* {IMAGE} ", launcher) for launcher in run.launchers)


def test_apptainer_predicts_the_same_from_a_local_file(tmp_path, podman, local_predictions):
    (tmp_path / "mine.sif").symlink_to(build_sif(podman))
    config = "apptainer.runOptions = '--no-privs'\n"
    run = run_test_profile(tmp_path, "test,apptainer", "--container", "mine.sif", config=config)
    assert run.predictions == local_predictions
    assert all(re.search(r"apptainer exec .*/mine.sif ", launcher) for launcher in run.launchers)


def test_a_task_killed_for_memory_returns_with_more_up_to_the_cap(tmp_path, podman):
    options = "--container", IMAGE, "--max_memory", "3.GB"
    run = run_greedy(tmp_path, "podman", "bytes([1]) * (2200 << 20)", *options, env=podman)
    attempts = [(task["exit"], int(task["memory"]) >> 30) for task in run.tasks]
    assert attempts == [("137", 2), ("0", 3)]
