# Dependencies only: Nextflow brings the package itself to each task, from bin/.
# BASE is any Debian-like image whose python3 is 3.11, the version that the pins are for.
ARG BASE=debian:12-slim

FROM ${BASE} AS build
RUN apt-get update \
    && apt-get install --yes --no-install-recommends gcc python3-dev python3-venv zlib1g-dev
COPY environment.yml .
# MACS3 is compiled here, on every core. pip's cache saves compiling its helper, cykhash, twice.
RUN sed -n 's/^ *- \(.*==.*\)/\1/p' environment.yml > pins.txt \
    && printf '[build_ext]\nparallel = %s\n' "$(nproc)" > /build.cfg \
    && python3 -m venv /opt/venv \
    && DIST_EXTRA_CONFIG=/build.cfg /opt/venv/bin/pip install --no-deps -r pins.txt \
    && /opt/venv/bin/pip check \
    && /opt/venv/bin/pip cache purge

FROM ${BASE}
# aws stages files on AWS Batch, ps gives Nextflow its task metrics, and LightGBM needs libgomp.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends awscli ca-certificates libgomp1 procps python3 \
    && rm -rf /var/lib/apt/lists/* /var/cache/apt/archives/*.deb \
    && useradd --create-home --uid 1000 weaver
COPY --from=build /opt/venv /opt/venv
ENV PATH=/opt/venv/bin:$PATH LANG=C.UTF-8
USER 1000:1000
# AWS Batch writes its log and a copy of bin/ into the starting folder.
WORKDIR /home/weaver
