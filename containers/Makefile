# `make -C containers` builds the image, and `make -C containers sif` the Apptainer file as well.
ENGINE ?= $(if $(shell command -v docker),docker,podman)
APPTAINER ?= $(if $(shell command -v apptainer),apptainer,singularity)
VERSION := $(shell sed -n 's/^__version__ = "\(.*\)"/\1/p' ../bin/loop_weaver/__init__.py)
IMAGE ?= loop-weaver:$(VERSION)
SIF ?= loop-weaver.sif

.PHONY: image sif environment

image:
	$(ENGINE) build $(if $(BASE),--build-arg BASE=$(BASE)) $(BUILD_OPTIONS) --tag $(IMAGE) .

sif: image
	trap 'rm -f "$(SIF).tar"' EXIT; $(ENGINE) save --output "$(SIF).tar" $(IMAGE) && \
		$(APPTAINER) build --force $(SIF_OPTIONS) "$(SIF)" "docker-archive:$(SIF).tar"

# Rewrite the pins in environment.yml from the lock file. Needs uv.
environment:
	pins=$$(uv pip compile ../pyproject.toml --extra peaks --constraints ../requirements.lock \
		--python-version 3.11 --python-platform linux --no-annotate --no-header) && \
	header=$$(sed '/- pip:/q' environment.yml) && \
	{ echo "$$header"; echo "$$pins" | sed 's/^/      - /'; } > environment.yml
