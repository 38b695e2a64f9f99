"""Projects that know nothing of CudaArchAuto, entered from the command line."""

import re
import shlex

import pytest

from provision import require
from support.project import HEAD
from support.stand_in_toolkit import built_for

APP = "add_executable(app main.cu)"
PROJECT = "project(app CXX CUDA)"


@pytest.mark.parametrize(
    "way", ["CMAKE_PROJECT_TOP_LEVEL_INCLUDES", "CMAKE_PROJECT_INCLUDE_BEFORE"]
)
def test_project_is_entered_unedited(quick, enter, each_cmake, way):
    if each_cmake in ("3.20", "3.22") and "TOP_LEVEL" in way:
        pytest.skip("CMAKE_PROJECT_TOP_LEVEL_INCLUDES needs CMake 3.24")
    quick.lists(f"{PROJECT}\nadd_subdirectory(sub)")
    quick.write("sub/CMakeLists.txt", "project(sub CUDA)\nadd_executable(app ../main.cu)")
    for _ in range(2):
        assert enter(way=way).output.count("architectures:") == 1
        assert quick.compiled_for() == "90"


def test_project_without_cuda_needs_no_toolkit(quick, enter):
    quick.lists("project(app CXX)\nfind_package(CUDAToolkit QUIET)\nfind_package(Threads)")
    assert not enter(SEARCH_PATH="/nowhere").warns


def test_project_with_old_policies_gets_no_warning(quick, enter):
    lists = f"project(app CXX)\nfind_package(CUDAToolkit REQUIRED)\nenable_language(CUDA)\n{APP}"
    quick.write("CMakeLists.txt", f"cmake_minimum_required(VERSION 3.10)\n{lists}")
    for _ in range(2):
        assert not enter().warns
        assert quick.compiled_for() == "90"


def test_refusal_after_find_package_pins_nothing(quick, enter, simulated):
    quick.lists(f"project(app CXX)\nfind_package(CUDAToolkit)\nenable_language(CUDA)\n{APP}")
    machine = quick.machine("5.0", name="old.json")
    enter(MACHINE=machine, succeeds=False).says("left to CMake's own search", "12.9")
    enter(MACHINE=machine, SEARCH_PATH=simulated("12.9")).says("CUDA 12.9", 'version "12.9')


def test_pin_counts_even_if_cuda_is_never_enabled(quick, enter):
    quick.lists("project(app CXX)\nfind_package(CUDAToolkit)")
    enter(TOOLKIT="12.6", succeeds=False).says("12.6")


def test_check_language_asks_the_modules(quick, enter):
    quick.lists(
        "project(app C)\ninclude(CheckLanguage)\ncheck_language(CXX)\ncheck_language(CUDA)\n"
        'message("cxx=${CMAKE_CXX_COMPILER}")\n'
        f"if(CMAKE_CUDA_COMPILER)\nenable_language(CUDA)\n{APP}\nendif()"
    )
    enter(SEARCH_PATH="/nowhere").says("CUDA cannot be enabled", "cxx=/")
    enter(SEARCH_PATH="")
    assert quick.compiled_for() == "90"


@pytest.mark.usefixtures("each_cmake")
def test_default_after_find_package_stands(quick, enter):
    quick.lists(
        "project(app CXX)\nfind_package(CUDAToolkit REQUIRED)\n"
        "if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES)\nset(CMAKE_CUDA_ARCHITECTURES 75 90)\nendif()\n"
        f"enable_language(CUDA)\n{APP}"
    )
    for _ in range(2):
        assert enter().output.count("architectures:") == 1
        assert quick.compiled_for() == "75;90"


def test_other_toolkits_parts_are_a_mix_by_any_route(quick, enter, simulated):
    other = simulated("12.4", libraries=("cufft",))
    for route in [
        f'target_include_directories(app PUBLIC "$<BUILD_INTERFACE:{other}/include>")',
        f'target_compile_options(app PRIVATE "-I{other}/include")',
        f'target_link_directories(app PRIVATE "{other}/lib64")',
        f'target_link_libraries(app "{other}/lib64/libcufft.so")',
        f'add_library(i INTERFACE)\ntarget_include_directories(i INTERFACE "{other}/include")\n'
        "target_link_libraries(app i)",
    ]:
        quick.lists(f"{PROJECT}\n{APP}\n{route}")
        enter(succeeds=False).says("mixed", "CUDA 13.0", "CUDA 12", other)
    quick.write("host.cpp", "")
    host = f'add_library(host host.cpp)\ntarget_include_directories(host PRIVATE "{other}/include")'
    quick.lists(f"{PROJECT}\n{APP}\n{host}")
    assert enter().says("mixed", "the target host", "may not build or run").warns
    quick.lists(f"{PROJECT}\nfind_package(CUDAToolkit)")
    enter(succeeds=False, env={"CPATH": other / "include"}).says("mixed", "CPATH")
    enter(succeeds=False, CUDA_CUDART=other / "lib64/libcudart.so").says("mixed", other)


def follow(result):
    """The arguments that a message suggests with --fresh."""
    return shlex.split(re.search(r"--fresh ('?-D[^\n]*)", result.output)[1].rstrip("."))


@pytest.mark.parametrize(
    ("lists", "is_early"),
    [
        ("project(app CXX)\nfind_package(CUDAToolkit 12.9 REQUIRED)\nenable_language(CUDA)", True),
        ("project(app CXX)\nfind_package(CUDA 12.9 EXACT REQUIRED)", True),
        (f"{PROJECT}\nfind_package(CUDAToolkit 12.9 REQUIRED)", False),
        (
            f"{PROJECT}\nfind_package(CUDAToolkit)\n{APP}\ntarget_link_libraries(app CUDA::cufft)",
            False,
        ),
        pytest.param(
            f"{PROJECT}\nset(CMAKE_CUDA_STANDARD 20)\nset(CMAKE_CUDA_STANDARD_REQUIRED ON)\n{APP}",
            False,
            marks=pytest.mark.matrix,
        ),
    ],
)
def test_project_gets_the_toolkit_it_asks_for_or_advice_that_works(
    quick, enter, simulated, lists, is_early
):
    if "STANDARD 20" in lists:
        quick.cmake = require("cmake-4.4") / "bin/cmake"
    roots = f"{simulated('11.8')};{simulated('12.9', libraries=('cufft',))}"
    quick.lists(lists)
    result = enter(SEARCH_PATH=roots, succeeds=is_early)
    if not is_early:
        quick.fresh()
        enter(*follow(result), SEARCH_PATH=roots)
    assert quick.report["toolkit"]["version"] == "12.9"


def test_superbuild_hands_the_decision_on(quick):
    quick.write("sub/CMakeLists.txt", f"{HEAD}{PROJECT}\nadd_executable(app ../main.cu)")
    quick.lists(
        "include(CudaArchAuto)\nproject(all NONE)\ncuda_arch_auto_check(usable)\n"
        'include(ExternalProject)\nExternalProject_Add(sub SOURCE_DIR "${CMAKE_SOURCE_DIR}/sub"\n'
        'BINARY_DIR sub INSTALL_COMMAND "" CMAKE_CACHE_ARGS ${CUDA_ARCH_AUTO_CACHE_ARGS})'
    )
    quick.configure(TARGETS="A100, H100")
    quick.build()
    assert built_for(quick.binary / "sub/app") == {"sm_80", "sm_90", "compute_90"}


def test_find_package_ahead_of_the_include_pins_its_toolkit(quick, simulated):
    quick.lists(
        "project(app CXX)\nfind_package(CUDAToolkit)\ninclude(CudaArchAuto)\nenable_language(CUDA)"
    )
    quick.configure(env={"PATH": f"{simulated('12.4')}/bin:/usr/bin:/bin"}).says("CUDA 12.4")
