"""The real cells: the kernels built by each toolkit, inspected, and run where there is a GPU."""

import os
import re
from pathlib import Path

import pytest

from matrix.binaries import assembler_releases, code_of, embedded_code, run_path
from matrix.cells import CELLS
from matrix.results import Level
from provision import command_prefix, require
from support.project import ROOT, run, system_toolkit

pytestmark = pytest.mark.matrix


def release_of(nvcc):
    return re.search(r"release (\d+\.\d+)", run(nvcc, "--version", env=os.environ).output)[1]


def installed_toolkit(major):
    """The root of a toolkit of that major release which someone has installed on this machine."""
    for pattern in ("usr/local/cuda*/bin/nvcc", "opt/cuda*/bin/nvcc", "usr/bin/nvcc"):
        for nvcc in sorted(Path("/").glob(pattern)):
            if release_of(nvcc).startswith(f"{major}."):
                return nvcc.parents[1]
    pytest.skip(f"no CUDA {major} is installed; --matrix-containers gets one through Docker")


def provide_toolkit(project, cell, in_container):
    """Makes the cell's toolkit visible to `project`, and returns the directory that holds it."""
    project.env["CUDA_ARCH_AUTO_REQUIRE_GPU"] = os.environ.get("CUDA_ARCH_AUTO_REQUIRE_GPU")
    if in_container:
        settings = [f"{name}={value}" for name, value in project.env.items() if value]
        project.prefix = [*command_prefix(cell.container), "env", "-i", *settings]
        return Path("/usr")
    if cell.provision:
        project.prefix = command_prefix(cell.provision)
        root = Path("/usr") if project.prefix else require(cell.provision)
    else:
        root = installed_toolkit(cell.release) if cell.release else system_toolkit()
    if cell.found_through:
        project.env[cell.found_through] = root
    return root


def configure(project, cell):
    """Configures for this machine's GPUs, or without them if the toolkit cannot serve them."""
    if cell.cmake == "3.20":
        choice = [f"-DCUDA_ARCH_AUTO_TOOLKIT={cell.release}", "-DCMAKE_BUILD_TYPE=Release"]
    else:
        choice = ["--preset", f"cuda-{cell.release}" if cell.release else "default"]
    variables = {
        "FALLBACK": cell.fallback,
        "BUILD_EXAMPLES": "OFF",
        "CMAKE_MODULE_PATH": None,
        "CMAKE_CONFIGURATION_TYPES": "Release" if "Multi" in cell.generator else None,
        "CMAKE_CUDA_RUNTIME_LIBRARY": cell.runtime,
        "CMAKE_EXE_LINKER_FLAGS": "-Wl,--trace",
    }
    result = project.configure(*choice, succeeds=None, **variables)
    if result.status != 0:
        assert not project.env["CUDA_ARCH_AUTO_REQUIRE_GPU"], result.output
        assert project.report["devices"], result.output
        assert project.report["probe"]["status"] != "failed", result.output
        project.prefix += ["env", "CUDA_VISIBLE_DEVICES="]
        project.fresh().configure(*choice, **variables)


def is_within(project, path, root):
    """Whether `path`, with its links followed as the build sees them, is a file of that toolkit."""
    real = Path(project.run("realpath", path).output.strip())
    return real.is_relative_to(root.resolve()) and (
        root != Path("/usr") or "local" not in real.parts
    )


def check_runtime(project, cell, program, build_output, root):
    """The runtime that the linker read, and the one that the loader finds, are the toolkit's."""
    linked = set(re.findall(r"(/.*/libcudart[\w.]*)\)?$", build_output, re.MULTILINE))
    loaded = re.findall(r"libcudart\S* => (.*?)(?: \(0x|$)", project.run("ldd", program).output)
    is_shared = cell.runtime == "Shared"
    assert {".so" in Path(path).name for path in linked} == {is_shared}
    assert len(loaded) == is_shared
    for path in (*linked, *loaded):
        assert is_within(project, path, root), f"{path} is not in {root}"
    assert not [directory for directory in run_path(program) if "stubs" in directory]


def run_tests(project):
    """Runs ctest, and returns whether a GPU ran the kernels."""
    has_gpu = bool(project.report["devices"])
    require_gpu = {"CUDA_ARCH_AUTO_REQUIRE_GPU": "ON"} if has_gpu else {}
    output = project.ctest("-C", "Release", "--output-on-failure", env=require_gpu).output
    results = dict(re.findall(r"#\d+: (\S+) \.+ *\**(\w+)", output))
    assert results.pop("kernels.host") == results.pop("kernels.traversal") == "Passed"
    # This one also needs more memory than many cards have.
    del results["kernels.huge"]
    assert set(results.values()) == {"Passed" if has_gpu else "Skipped"}, output
    return has_gpu


@pytest.mark.parametrize("cell", CELLS, ids=lambda cell: cell.name)
def test_cell(cell, project, matrix_row, pytestconfig):
    matrix_row(cell.name, Level.COMPILED)
    project.source = ROOT
    project.generator = cell.generator
    project.cmake = require(f"cmake-{cell.cmake}") / "bin/cmake"
    in_container = cell.container and pytestconfig.getoption("matrix_containers")
    root = provide_toolkit(project, cell, in_container)

    configure(project, cell)
    release = project.report["toolkit"]["version"]
    assert f"{release}.".startswith(f"{cell.release or release_of(root / 'bin/nvcc')}.")
    if cell.architectures and not project.report["devices"]:
        assert project.architectures == cell.architectures

    build_output = project.build("--config", "Release").output
    (program,) = project.binary.glob("tests/kernels/**/verify_kernels")
    assert embedded_code(program) == code_of(project.report["architectures"])
    has_sass = any(name.startswith("sm_") for name in embedded_code(program))
    assert assembler_releases(program) == ({release} if has_sass else set())
    check_runtime(project, cell, program, build_output, root)

    level = Level.GPU if run_tests(project) else Level.COMPILED
    tools = f"CMake {cell.cmake}, {cell.generator}, {cell.runtime.lower()} runtime"
    matrix_row(cell.name, level, f"nvcc {release} for {project.architectures}; {tools}")
