"""The slurm profile, on a real Slurm that the tests start."""

import pytest
from deployment.runs import run_greedy, run_test_profile
from deployment.servers import output, require, slurm_cluster

pytestmark = pytest.mark.slurm


@pytest.fixture(scope="module")
def slurm(tmp_path_factory):
    require("slurmctld", "slurmd", "sbatch")
    with slurm_cluster(tmp_path_factory.mktemp("slurm")) as env:
        yield env


def jobs(run, fields, env):
    """Slurm's own record of each of the run's jobs."""
    ids = ",".join(task["native_id"] for task in run.tasks)
    listing = output("squeue", "-h", "-t", "all", "-S", "i", "-j", ids, "-o", fields, env=env)
    return [tuple(line.split()) for line in listing.splitlines()]


def test_slurm_predicts_the_same_within_the_users_limits(tmp_path, slurm, local_predictions):
    run = run_test_profile(
        tmp_path,
        "test,slurm",
        *("--queue", "loops", "--account", "lab-7", "--cluster_options=--comment=mine --nice=5"),
        *("--max_cpus", "1", "--max_memory", "1500.MB", "--max_time", "30.m"),
        env=slurm,
    )
    assert run.predictions == local_predictions.result()
    asked = ("loops", "lab-7", "mine", "1", "1500M", "30:00")
    assert jobs(run, "%P %a %k %C %m %l", slurm) == [asked] * len(run.tasks)


def test_a_job_out_of_time_returns_with_twice_the_resources(tmp_path, slurm):
    # USR2 to the batch script is how Slurm announces the time limit, here without the wait.
    code = (
        "import os; "
        'attempt > 1 or (os.system("scancel --batch -s USR2 $SLURM_JOB_ID"), time.sleep(60))'
    )
    run = run_greedy(tmp_path, "slurm", code, env=slurm)
    assert [task["exit"] for task in run.tasks] == ["140", "0"]
    assert jobs(run, "%P %m %l", slurm) == [("main", "2G", "4:00:00"), ("main", "4G", "8:00:00")]


def test_a_job_that_fails_by_itself_is_not_repeated(tmp_path, slurm):
    run = run_greedy(tmp_path, "slurm", "exit(1)", env=slurm, status=1)
    assert [task["exit"] for task in run.tasks] == ["1"]
