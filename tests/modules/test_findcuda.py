"""Projects that build with the old FindCUDA module."""

import pytest

from matrix.binaries import embedded_code
from provision import command_prefix, require
from support.project import MODULES

START = "project(app C CXX)\nfind_package(CUDA REQUIRED)\n"
STALE = (
    "list(APPEND CUDA_NVCC_FLAGS -gencode arch=compute_30,code=sm_30)\n"
    "list(APPEND CUDA_NVCC_FLAGS -gencode arch=compute_75,code=sm_75)\n"
)


def flags(project, target):
    """The flags in the script that compiles the target's file."""
    script = next(project.binary.glob(f"**/{target}_generated_*.cmake.pre-gen")).read_text()
    return " ".join(line for line in script.splitlines() if line.startswith("set(CUDA_NVCC_FLAGS"))


@pytest.mark.usefixtures("each_cmake")
def test_flags_are_repaired_for_each_call(quick, enter):
    quick.lists(
        f"{START}cuda_add_library(bare main.cu)\n"
        "cuda_add_library(special main.cu OPTIONS -gencode arch=compute_100a,code=sm_100a)\n"
        "cuda_compile_ptx(ptx main.cu OPTIONS -arch=compute_75)\n"
        f"{STALE}cuda_add_library(stale main.cu)"
    )
    result = enter("-Wno-dev").says("repair:")  # CMake warns of the module itself.
    assert not result.warns
    assert "75-virtual" not in result.output
    assert "code=sm_90" in flags(quick, "bare")
    assert "_90" not in flags(quick, "special") + flags(quick, "cuda_compile_ptx_1")
    stale = flags(quick, "stale")
    assert ("sm_30" in stale, "sm_75" in stale, "sm_90" in stale) == (False, True, True)


def test_override_replaces_the_flags(quick, enter):
    quick.lists(f"{START}{STALE}cuda_add_library(l main.cu OPTIONS -O2 DEBUG -arch=sm_80)")
    enter(OVERRIDE="ON", CMAKE_BUILD_TYPE="Debug")
    assert ("sm_75" in flags(quick, "l"), "sm_80" in flags(quick, "l")) == (False, False)
    assert "sm_90" in flags(quick, "l")


def test_authors_flags_are_obeyed_and_warned_about(quick):
    quick.lists(f"include(CudaArchAuto)\n{START}cuda_add_library(l main.cu OPTIONS -arch=sm_90)")
    assert quick.configure(MACHINE=quick.machine("8.6")).says("no code for Test GPU (8.6)").warns
    assert "sm_86" not in flags(quick, "l")


@pytest.mark.matrix
def test_removed_module_is_not_found_as_in_plain_cmake(quick, enter):
    quick.cmake = require("cmake-4.4") / "bin/cmake"
    quick.lists(
        "cmake_policy(SET CMP0146 NEW)\nproject(a CXX)\nfind_package(CUDA)\n"
        'message("<${CUDA_FOUND}>")'
    )
    enter().says("<0>")


@pytest.mark.matrix
@pytest.mark.parametrize("name", ["conda-12.9", "wheel-13", "debian-11.2"])
def test_each_layout_builds_and_starts(project, name):
    project.prefix = command_prefix(name)
    project.lists(
        f"set(CUDA_USE_STATIC_CUDA_RUNTIME OFF CACHE BOOL shared)\n{START}{STALE}"
        "set(CUDA_SEPARABLE_COMPILATION ON)\ncuda_add_executable(app main.cu)"
    )
    project.binary = project.binary.with_name("build")  # FindCUDA's device link takes no space.
    project.configure(
        CMAKE_PROJECT_TOP_LEVEL_INCLUDES=MODULES / "CudaArchAuto.cmake",
        TOOLKIT="/usr" if project.prefix else require(name),
        TARGETS="RTX 3090",
    )
    project.build()
    project.run(project.binary / "app")
    assert embedded_code(project.binary / "app") == {"sm_75", "sm_86"}
