name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  # The linters and every test but the cells that have jobs of their own below.
  checks:
    runs-on: ubuntu-24.04
    container: nvidia/cuda:13.0.0-devel-ubuntu24.04
    timeout-minutes: 60
    steps:
      - run: apt-get update && apt-get install --yes bzip2 git python3-venv
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v2
      - run: |
          dirname "$MAMBA_EXE" >> "$GITHUB_PATH"
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: PYTHONPATH=tests python3 -m provision.system
      - run: .ci/lint
      - run: >-
          tests/run --matrix -k "not test_cells.py or system"
          --matrix-markdown "$GITHUB_STEP_SUMMARY"

  list-cells:
    runs-on: ubuntu-24.04
    outputs:
      names: ${{ steps.list.outputs.names }}
    steps:
      - uses: actions/checkout@v5
      - id: list
        run: echo "names=$(python3 tests/matrix/cells.py)" >> "$GITHUB_OUTPUT"

  # CUDA 8 to 11 run under `docker run`: the runner's own programs need a newer glibc than theirs.
  cell:
    name: ${{ matrix.cell }}
    needs: list-cells
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        cell: ${{ fromJSON(needs.list-cells.outputs.names) }}
    steps:
      - uses: actions/checkout@v5
      - run: sudo PYTHONPATH=tests python3 -B -m provision.system
      - run: >-
          PATH="$PATH:$CONDA/bin" tests/run --matrix --matrix-containers
          "tests/matrix/test_cells.py::test_cell[$CELL]"
          --matrix-markdown "$GITHUB_STEP_SUMMARY" --junitxml junit.xml
        env:
          CELL: ${{ matrix.cell }}
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: junit-${{ matrix.cell }}
          path: junit.xml

  # Runs once the repository variable GPU_RUNNER holds the label of a runner with a GPU.
  # Pull requests are kept off it, since they would run anyone's code there.
  gpu:
    if: vars.GPU_RUNNER != '' && github.event_name != 'pull_request'
    runs-on: ${{ vars.GPU_RUNNER }}
    timeout-minutes: 60
    env:
      CUDA_ARCH_AUTO_REQUIRE_GPU: "ON"
    steps:
      - uses: actions/checkout@v5
      - run: cmake --workflow --preset default
      - run: >-
          tests/run --matrix --matrix-containers tests/matrix/test_cells.py
          --matrix-markdown "$GITHUB_STEP_SUMMARY"
