#!/usr/bin/env bash
# Install what `make test-containers` and `make test-slurm` need. For root on a Debian test machine.
set -euo pipefail

apt-get update -qq
DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends \
    buildah debootstrap podman procps runc slurm-client slurmctld slurmd >/dev/null

# Debian 12 has no Apptainer, and no Docker client without the engine.
for program in apptainer:apptainer docker:docker-cli; do
    if ! command -v "${program%:*}" >/dev/null; then
        micromamba create --quiet --yes --prefix "/opt/${program#*:}" -c conda-forge "${program#*:}"
        ln -s "/opt/${program#*:}/bin/${program%:*}" /usr/local/bin/
    fi
done
