name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  python:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: "21"
      - run: make lint test-python

  nf-test:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        nextflow: ["24.10.0", latest-stable]
    steps:
      - uses: actions/checkout@v5
      - uses: nf-core/setup-nextflow@v2
        with:
          version: ${{ matrix.nextflow }}
      - uses: nf-core/setup-nf-test@v1
        with:
          version: "0.9.5"
      - if: matrix.nextflow == 'latest-stable'
        run: nextflow lint main.nf nextflow.config conf modules subworkflows
      - run: make -C containers
      - run: nf-test test --ci --profile docker
