"""Start the servers that deployment tests need, on loopback or a Unix socket, and stop them."""

import functools
import http.server
import os
import shutil
import socket
import subprocess
import threading
import time
from contextlib import contextmanager

import pytest

SLURM_CONF = """\
ClusterName=loopback
SlurmctldHost={host}(127.0.0.1)
SlurmctldPort={ports[0]}
SlurmdPort={ports[1]}
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthType=auth/none
CredType=cred/none
SlurmUser=root
StateSaveLocation={folder}
SlurmdSpoolDir={folder}
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_Core_Memory
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
MinJobAge=3600
NodeName={host} NodeAddr=127.0.0.1 CPUs=2 RealMemory=8000
PartitionName=main Nodes=ALL Default=YES
PartitionName=loops Nodes=ALL
"""


def require(*programs):
    """Fail, not skip: these tests run only when they are asked for."""
    missing = [program for program in programs if not shutil.which(program)]
    if missing or os.geteuid() != 0:
        pytest.fail(
            f"These tests need root and {', '.join(programs)} (missing: {missing}). "
            "tests/deployment/install-packages.sh installs the programs.",
            pytrace=False,
        )


def output(*command, env=None):
    done = subprocess.run(command, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done.stdout.strip()


@contextmanager
def running(command, env, log, ready):
    with log.open("w") as stream:
        server = subprocess.Popen(command, env=env, stdout=stream, stderr=stream)
    try:
        deadline = time.monotonic() + 60
        while not ready():
            assert server.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.2)
        yield
    finally:
        server.terminate()
        server.wait(60)


@contextmanager
def docker_service(folder, podman):
    """The environment in which the Docker client talks to Podman."""
    path = folder / "docker.sock"
    command = ["podman", "system", "service", "--time=0", f"unix://{path}"]
    with running(command, podman, folder / "service.log", path.exists):
        yield podman | {"DOCKER_HOST": f"unix://{path}"}


@contextmanager
def slurm_cluster(folder):
    """The environment in which sbatch talks to a cluster of one node, with 2 cores and 8 GB."""
    with (
        socket.create_server(("127.0.0.1", 0)) as one,
        socket.create_server(("127.0.0.1", 0)) as two,
    ):
        ports = one.getsockname()[1], two.getsockname()[1]
    conf = folder / "slurm.conf"
    host = socket.gethostname().split(".")[0]
    conf.write_text(SLURM_CONF.format(host=host, ports=ports, folder=folder))
    env = os.environ | {"SLURM_CONF": str(conf)}

    def state():
        return subprocess.run(["sinfo", "-ho", "%T"], env=env, capture_output=True).stdout.strip()

    with (
        running(["slurmctld", "-D"], env, folder / "slurmctld.log", state),
        running(["slurmd", "-D"], env, folder / "slurmd.log", lambda: state() == b"idle"),
    ):
        try:
            yield env
        finally:
            output("scancel", "--user=root", env=env)


@contextmanager
def file_server(folder):
    """The URL under which the folder's files are served."""
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
