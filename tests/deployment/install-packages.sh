#!/usr/bin/env bash
# Install what `make test-containers`, `make test-slurm` and the report's browser test need.
# For root on a Debian test machine.
set -euo pipefail

apt-get update -qq
DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends \
    buildah chromium mmdebstrap podman procps runc slurm-client slurmctld slurmd >/dev/null

# Debian 12 has no Apptainer, and no Docker client without the engine.
from_conda_forge() {
    local program=$1 package=$2
    command -v "$program" >/dev/null && return
    micromamba create --quiet --yes --prefix "/opt/$package" -c conda-forge "$package"
    # shellcheck disable=SC2016  # the launcher expands these
    printf '#!/bin/sh\nPATH="$PATH:%s" exec %s "$@"\n' "/opt/$package/bin" "/opt/$package/bin/$program" \
        > "/usr/local/bin/$program"
    chmod +x "/usr/local/bin/$program"
}
from_conda_forge apptainer apptainer
from_conda_forge docker docker-cli
