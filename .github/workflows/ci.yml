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

  # Real MSVC. The Visual Studio generator runs outside a developer prompt, and Ninja inside one.
  windows:
    runs-on: windows-2022
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        generator: [Visual Studio 17 2022, Ninja]
    env:
      CMAKE_GENERATOR: ${{ matrix.generator }}
    steps:
      - uses: actions/checkout@v5
      # Only NVIDIA's installer has the files that Visual Studio needs for CUDA.
      - name: Install CUDA 12.9
        run: |
          $site = "https://developer.download.nvidia.com/compute/cuda/12.9.1/network_installers"
          Invoke-WebRequest "$site/cuda_12.9.1_windows_network.exe" -OutFile cuda.exe
          $parts = "nvcc_12.9 cudart_12.9 thrust_12.9 visual_studio_integration_12.9"
          if ((Start-Process ./cuda.exe "-s $parts" -Wait -PassThru).ExitCode) { exit 1 }
          $root = "$env:ProgramFiles\NVIDIA GPU Computing Toolkit\CUDA\v12.9"
          "CUDA_PATH_V12_9=$root" >> $env:GITHUB_ENV
      - name: Enter a developer prompt
        if: matrix.generator == 'Ninja'
        shell: cmd
        run: |
          call "%ProgramFiles%\Microsoft Visual Studio\2022\Enterprise\VC\Auxiliary\Build\vcvars64.bat"
          for %%v in (PATH INCLUDE LIB LIBPATH) do set %%v | findstr /b /i "%%v=" >> "%GITHUB_ENV%"
      - name: Configure, build and test
        shell: bash
        run: |
          cmake -S examples/minimal -B app -DCMAKE_BUILD_TYPE=Release -DCUDA_ARCH_AUTO_FALLBACK=H100 |
            tee log
          grep "no NVIDIA driver is installed" log
          cmake --build app --config Release
          ctest --test-dir app -C Release --output-on-failure --no-tests=error
      - name: Build the command, and inspect the program
        shell: bash
        run: |
          vcpkg install zlib:x64-windows-static-md
          cmake -B command -DCMAKE_BUILD_TYPE=Release -DCUDA_ARCH_AUTO_BUILD_CLI=ON \
            -DCUDA_ARCH_AUTO_BUILD_KERNELS=OFF -DCUDA_ARCH_AUTO_BUILD_EXAMPLES=OFF \
            -DZLIB_ROOT="$VCPKG_INSTALLATION_ROOT/installed/x64-windows-static-md"
          cmake --build command --config Release --parallel 4
          command/bin/cuda-arch-auto inspect --gpu H100 "$(find app -name minimal.exe)" | grep sm_90

  arm:
    runs-on: ubuntu-24.04-arm
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - run: sudo PYTHONPATH=tests python3 -B -m provision.system
      - run: echo "VIRTUAL_ENV=$(PYTHONPATH=tests python3 -m provision wheel-13)" >> "$GITHUB_ENV"
      - run: CUDA_ARCH_AUTO_FALLBACK="Jetson AGX Orin" cmake --workflow --preset default
      - run: cmake --workflow --preset cli
      - run: >-
          build/cli/bin/cuda-arch-auto inspect --gpu "Jetson AGX Orin"
          build/default/tests/kernels/verify_kernels | grep sm_87

  # The pure wheel of the modules, and the command's wheel for any Linux with glibc 2.31 or later.
  wheels:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, processor: x86_64 }
          - { runner: ubuntu-24.04-arm, processor: aarch64 }
    runs-on: ${{ matrix.runner }}
    # It has a compiler, git, and static zlib, xz and bzip2. The other libraries are fetched.
    container: python:3.12-bullseye
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - run: pip install auditwheel build patchelf pipx
      - run: python -m build --wheel --outdir dist .
      - run: python -m build --wheel --outdir built packaging/cli
      - run: auditwheel repair --plat manylinux_2_31_${{ matrix.processor }} --wheel-dir dist built/*.whl
      - run: pipx run --spec ./dist/cuda_arch_auto_cli-*.whl cuda-arch-auto archs --targets H100
      - uses: actions/upload-artifact@v4
        with:
          name: wheels-${{ matrix.processor }}
          path: dist/*.whl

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
