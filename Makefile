# Every target sets up what it needs inside .venv, without root.
PYTHON ?= python3
JAVA := $(if $(JAVA_HOME),$(JAVA_HOME)/bin/)java
PACKAGES := .venv/.installed
OLDEST := .venv/nextflow/24.10.0/nextflow
STRICT := .venv/nextflow/25.04.4/nextflow
NEXTFLOW := $(if $(shell command -v nextflow),nextflow,.venv/bin/nextflow)

.PHONY: setup demo test lint test-python test-nf test-containers test-slurm test-deployment lock
.DELETE_ON_ERROR:

setup: $(PACKAGES) $(filter .venv/%,$(NEXTFLOW))

demo: setup
	$(NEXTFLOW) run . -profile test --outdir results

test: lint test-python test-nf

lint: $(PACKAGES)
	.venv/bin/ruff check
	.venv/bin/ruff format --check
	.venv/bin/mypy

test-python: $(OLDEST) $(STRICT)
	.venv/bin/pytest -n 2 --dist loadscope

test-nf: setup
	@if command -v nf-test >/dev/null; then PATH="$(CURDIR)/.venv/bin:$$PATH" nf-test test --ci; \
	else echo "nf-test is not on PATH, so its suites were not run."; fi

test-containers: $(OLDEST)
	.venv/bin/pytest tests/deployment -m containers

test-slurm: $(OLDEST)
	.venv/bin/pytest tests/deployment -m slurm

# Both of the above, which then share the local run that they compare with.
test-deployment: $(OLDEST)
	.venv/bin/pytest tests/deployment -m "containers or slurm"

# Needs uv.
lock:
	uv pip compile pyproject.toml --universal --all-extras --python-version 3.11 --no-annotate \
		--custom-compile-command "make lock" --quiet -o requirements.lock
	$(MAKE) -C containers environment

.venv/bin/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "Python 3.11 or later is needed. Name one: make PYTHON=python3.12" >&2; exit 1; }
	$(PYTHON) -m venv .venv

$(PACKAGES): pyproject.toml requirements.lock | .venv/bin/pip
	.venv/bin/pip install --quiet --disable-pip-version-check -c requirements.lock -e ".[dev]"
	@touch $@

.venv/nextflow/%/nextflow: tools/nextflow/%.toml tools/nextflow/nextflow | $(PACKAGES)
	@"$(JAVA)" -version 2>&1 | grep -Eq 'version "(1[7-9]|2[0-3])[."]' || \
		{ echo "Java 17 to 23 is needed. Put one on PATH or name it in JAVA_HOME." >&2; exit 1; }
	@mkdir -p $(@D) && cp $< $(@D)/jgo.toml
	cd $(@D) && ../../bin/jgo --quiet --ignore-config --system-java --class-path-only \
		--resolver python --timeout 60 --repo-cache ../maven --cache-dir . sync
	@cp tools/nextflow/nextflow $@

.venv/bin/nextflow: $(OLDEST)
	ln -sf ../nextflow/24.10.0/nextflow $@
