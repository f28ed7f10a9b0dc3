"""Build the image as users do, but with no image registry and in a store of the tests' own.

The store is kept, and an image in it is used again until the Dockerfile or the pins change.
"""

import hashlib
import os
import platform
import ssl
import tempfile
from pathlib import Path

from deployment.runs import ROOT
from deployment.servers import output

from loop_weaver import __version__

STORE = Path.home() / ".cache" / "loop-weaver-tests"
IMAGE = f"loop-weaver:{__version__}"
BASE = "loop-weaver-base"

# These suit a machine without systemd, a bridge network or the right to raise limits.
CONTAINERS_CONF = """\
[containers]
netns = "none"
default_ulimits = ["nofile=1024:1024", "nproc=4096:4096"]
[engine]
runtime = "runc"
cgroup_manager = "cgroupfs"
events_logger = "file"
"""
STORAGE_CONF = f"""\
[storage]
driver = "overlay"
graphroot = "{STORE}/storage"
runroot = "/run/loop-weaver-tests"
[storage.options.overlay]
skip_mount_home = "true"
"""


def podman_environment():
    STORE.mkdir(parents=True, exist_ok=True)
    (STORE / "containers.conf").write_text(CONTAINERS_CONF)
    (STORE / "storage.conf").write_text(STORAGE_CONF)
    return os.environ | {
        "CONTAINERS_CONF": str(STORE / "containers.conf"),
        "CONTAINERS_STORAGE_CONF": str(STORE / "storage.conf"),
    }


def build_image(env):
    if not output("podman", "images", "--quiet", f"--filter=label=recipe={_recipe()}", env=env):
        output("podman", "rmi", "--all", "--force", env=env)
        _bootstrap_base(env)
        _make("image", env, f"BASE={BASE}", f"BUILD_OPTIONS={_build_options()}")


def build_sif(env):
    sif = STORE / f"{_recipe()}.sif"
    if not sif.exists():
        for stale in STORE.glob("*.sif"):
            stale.unlink()
        uncompressed = "--disable-cache --mksquashfs-args='-noD -noF -noI'"
        _make("sif", env, "--assume-old=image", f"SIF={sif}", f"SIF_OPTIONS={uncompressed}")
    return sif


def _recipe():
    files = [ROOT / "containers" / name for name in ("Dockerfile", "environment.yml")]
    return hashlib.sha256(b"".join([IMAGE.encode(), *map(Path.read_bytes, files)])).hexdigest()[:16]


def _bootstrap_base(env):
    """Make the minimal Debian 12 that the Dockerfile would otherwise pull."""
    with tempfile.TemporaryDirectory() as folder:
        options = "--variant=minbase", "--dpkgopt=force-unsafe-io"
        output("mmdebstrap", *options, "bookworm", f"{folder}/base.tar")
        output("podman", "import", f"{folder}/base.tar", BASE, env=env)


def _build_options():
    """Lend the build this machine's certificates, and a compiler that skips optimising MACS3."""
    pip, compiler = STORE / "pip.conf", STORE / "gcc"
    pip.write_text("[global]\ncert = /run/ca.crt\ntimeout = 180\n")
    compiler.write_text('#!/bin/sh\nexec /usr/bin/gcc "$@" -O0 -g0\n')
    compiler.chmod(0o755)
    mounts = {
        ssl.get_default_verify_paths().cafile: "/run/ca.crt",
        pip: "/etc/pip.conf",
        compiler: f"/usr/local/bin/{platform.machine()}-linux-gnu-gcc",
    }
    volumes = " ".join(f"--volume={source}:{target}:ro" for source, target in mounts.items())
    return f"--layers=false --network=host --label=recipe={_recipe()} {volumes}"


def _make(target, env, *arguments):
    output("make", "-C", ROOT / "containers", target, "ENGINE=podman", *arguments, env=env)
