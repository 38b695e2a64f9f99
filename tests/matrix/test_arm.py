"""The cells for Arm: a cross build, and a native one under qemu."""

import pytest

from cli.command import SHARES_THE_BUILD, check, command_build  # noqa: F401 (a fixture)
from matrix import arm
from matrix.binaries import embedded_code
from matrix.results import Level
from matrix.sample import write_sample
from provision import require
from support.project import run

pytestmark = [pytest.mark.matrix, SHARES_THE_BUILD]


@pytest.fixture
def inspect(command_build, project):  # noqa: F811
    command = command_build / "bin/cuda-arch-auto"
    return lambda *words, **options: run(command, "inspect", *words, env=project.env, **options)


@pytest.fixture(scope="module")
def cross_toolkit(tmp_path_factory):
    return arm.cross_toolkit(tmp_path_factory.mktemp("cross") / "cuda")


def is_for_arm(program):
    return "AArch64" in check("readelf", "--file-header", program)


def test_cross(project, driver, cross_toolkit, inspect, tmp_path, matrix_row):
    matrix_row("arm-cross", Level.COMPILED)
    write_sample(project, "find_package(CUDAToolkit)\ntarget_link_libraries(app CUDA::cudart)")
    project.cmake = require("cmake-3.25") / "bin/cmake"
    project.configure(
        CMAKE_TOOLCHAIN_FILE=arm.toolchain_file(tmp_path / "arm.cmake"),
        MACHINE=project.machine("8.7", driver="13.0"),
        SEARCH_PATH=cross_toolkit,
    )
    assert project.architectures == "87"

    project.build()
    program = project.binary / "app"
    assert is_for_arm(program)
    assert embedded_code(program) == {"sm_87", "compute_87"}
    inspect(program, "--gpu", "Jetson AGX Orin").says("sm_87")
    inspect(program, "--gpu", "Jetson Nano", succeeds=False).says("5.3")
    library = arm.driver_library(tmp_path / "driver")
    on_the_board = {**driver("8.7"), "LD_LIBRARY_PATH": library.parent}
    project.ctest("--verbose", env=on_the_board).says("answer 42")
    matrix_row("arm-cross", Level.COMPILED, "nvcc 13.0 for 87; the program started under qemu")


def test_a_cross_builds_gpu_tests_skip_without_an_emulator(project, cross_toolkit, tmp_path):
    write_sample(project)
    toolchain = arm.toolchain_file(tmp_path / "arm.cmake", emulated=False)
    project.configure(CMAKE_TOOLCHAIN_FILE=toolchain, TARGETS="8.7", SEARCH_PATH=cross_toolkit)
    project.build()
    project.ctest().says("starts (Skipped)")


def test_a_toolkit_without_the_arm_target_gets_its_package(project, tmp_path):
    toolchain = arm.toolchain_file(tmp_path / "arm.cmake")
    toolkit = require("x86-13.0") / "nvidia/cu13"
    result = project.refuse(CMAKE_TOOLCHAIN_FILE=toolchain, TARGETS="8.7", SEARCH_PATH=toolkit)
    result.says("cuda-cross-sbsa-13-0")


def test_native(project, driver, inspect, home, tmp_path, matrix_row):
    matrix_row("arm-native", Level.COMPILED)
    write_sample(project)
    library = arm.driver_library(tmp_path / "driver")
    project.prefix = arm.native_prefix(tmp_path.with_suffix(".stage"), tmp_path, home)
    project.cmake = "/usr/bin/cmake"
    project.env |= {**driver("9.0"), "LD_LIBRARY_PATH": library.parent}
    project.configure(SEARCH_PATH=arm.arm_toolkit(), TIMEOUT=300)
    assert project.report["probe"]["status"] == "verified"
    assert project.architectures == "90"

    project.build()
    project.ctest("--verbose", env={"CUDA_ARCH_AUTO_REQUIRE_GPU": "ON"}).says("answer 42")
    program = project.binary / "app"
    assert is_for_arm(program)
    assert embedded_code(program) == {"sm_90", "compute_90"}
    inspect(program, "--gpu", "9.0").says("sm_90")
    matrix_row("arm-native", Level.COMPILED, "nvcc 13.0 for 90 under qemu; stand-in driver")
