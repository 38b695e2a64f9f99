"""Layouts, host compilers and libraries, on real toolkits."""

import re
import subprocess

import pytest

from provision import command_prefix, require
from support.project import USUAL, system_toolkit

pytestmark = pytest.mark.matrix

CUDA_HALF = """
#include <sstream>
#include CUDA_ARCH_AUTO_NVTX_HEADER
__global__ void kernel() {}
std::string describe() {
  nvtxMarkA("describe");
  std::ostringstream text;
  text << "nvcc " << __CUDACC_VER_MAJOR__ << "." << __CUDACC_VER_MINOR__;
  return cudaGetErrorString(cudaSuccess) != nullptr ? text.str() : "";
}
"""
CXX_HALF = """
#include <cuda_runtime.h>
#include <iostream>
std::string describe();
int main() { std::cout << describe() << " header " << CUDART_VERSION << "\\n"; }
"""
APP = """
add_executable(app main.cu other.cpp)
set_property(TARGET app PROPERTY CUDA_RUNTIME_LIBRARY Shared)
target_link_libraries(app CUDA::cudart CudaArchAuto::nvtx)
add_library(with_driver SHARED other.cpp)
target_link_libraries(with_driver CUDA::toolkit $<TARGET_NAME_IF_EXISTS:CUDA::cuda_driver>)
message("cublas=${CUDA_cublas_LIBRARY};")
"""
ORDERS = {
    "language first": "project(app CXX CUDA)\nfind_package(CUDAToolkit REQUIRED)",
    "package first": "project(app CXX)\nfind_package(CUDAToolkit REQUIRED)\nenable_language(CUDA)",
}


@pytest.fixture
def mixed(project):
    project.write("main.cu", CUDA_HALF)
    project.write("other.cpp", CXX_HALF)
    project.env["CUDAARCHS"] = "80-real"
    return project.lists(f"include(CudaArchAuto)\n{ORDERS['language first']}{APP}")


def check_program(project, release):
    """Builds and runs, and gives the runtime library that was loaded."""
    project.build()
    major, minor = map(int, release.split("."))
    project.run(project.binary / "app").says(f"nvcc {release} header {major * 1000 + minor * 10}")
    for file in ("app", "libwith_driver.so"):
        assert "stubs" not in project.run("readelf", "-d", project.binary / file).output
    return re.search(r"libcudart\S+ => (.*) \(", project.run("ldd", project.binary / "app").output)[
        1
    ]


@pytest.mark.parametrize(
    ("name", "release", "cmake", "order", "variable"),
    [
        ("conda-12.4", "12.4", "3.20", "package first", "CONDA_PREFIX"),
        ("conda-12.9", "12.9", "3.25", "package first", "CUDA_HOME"),
        ("conda-13.2", "13.2", "4.4", "language first", "CUDAToolkit_ROOT"),
        ("wheel-13", "13.1", "3.25", "language first", "VIRTUAL_ENV"),
        ("wheel-13", "13.1", "4.4", "package first", "CUDA_ARCH_AUTO_TOOLKIT"),
    ],
)
def test_all_parts_come_from_one_toolkit(mixed, name, release, cmake, order, variable):
    mixed.cmake = require(f"cmake-{cmake}") / "bin/cmake"
    mixed.env |= {variable: require(name), "PATH": f"{system_toolkit()}/bin:/usr/bin:/bin"}
    mixed.lists(f"include(CudaArchAuto)\n{ORDERS[order]}{APP}")
    assert not re.search("cublas=/", mixed.configure().output)
    assert check_program(mixed, release).startswith(str(require(name)))


@pytest.mark.parametrize(
    ("release", "cmake", "pin"),
    [
        ("11.8", "4.4", {"CUDAToolkit_ROOT": "/usr/lib/cuda"}),
        ("11.2", "3.20", {"CMAKE_CUDA_COMPILER": "/usr/bin/nvcc"}),
    ],
)
def test_debians_toolkit_keeps_its_own_assembler_and_gets_an_older_gcc(mixed, release, cmake, pin):
    mixed.prefix = command_prefix(f"debian-{release}")
    mixed.cmake = require(f"cmake-{cmake}") / "bin/cmake"
    mixed.env["PATH"] = f"{require('conda-13.2')}/bin:/usr/bin:/bin"
    mixed.configure(CMAKE_CXX_COMPILER="/usr/bin/g++", **pin).says("since nvcc fails with")
    assert "libcudart.so.11" in check_program(mixed, release)
    mixed.configure(**pin)
    mixed.build().says("no work to do")


def test_debians_toolkit_enabled_before_the_include_is_checked_for_a_mix(project):
    project.prefix = command_prefix("debian-11.8")
    project.env["PATH"] = f"{require('conda-12.9')}/bin:/usr/bin:/bin"
    project.lists("project(app CUDA)\ninclude(CudaArchAuto)")
    project.refuse(CMAKE_CUDA_COMPILER="/usr/bin/nvcc").says("mixes releases", "ptxas", "12.9")


def test_gcc_that_is_too_new_stays_the_projects_compiler(mixed):
    newest = next(require("gcc-15").glob("bin/*-conda-*-g++"))
    mixed.env |= {"CXX": newest, "CUDA_HOME": require("conda-12.4")}
    mixed.configure().says("since nvcc fails with")
    check_program(mixed, "12.4")
    mixed.fresh().refuse(TOOLKIT=require("conda-12.4"), env={"CUDAHOSTCXX": newest}).says(
        "unsupported GNU version", "g++-13"
    )


def test_host_compiler_with_a_newer_cxx_library_links_and_loads(mixed):
    mixed.env["CUDAHOSTCXX"] = next(require("gcc-15").glob("bin/*-conda-*-g++"))
    mixed.configure(TOOLKIT=require("conda-13.2"))
    check_program(mixed, "13.2")


def test_clang_as_the_cuda_compiler(project, driver):
    project.lists(USUAL.replace("main.cu", "main.cu other.cpp")).write("other.cpp", "")
    project.env |= {"CUDACXX": require("clang-19") / "bin/clang++", **driver("8.6")}
    project.configure(SEARCH_PATH=require("conda-12.4")).says("verified on")
    project.build("--verbose").says("sm_86")
    project.configure(env=driver("9.0"))
    assert project.architectures == "90"


def test_nvcc_behind_ccache(project, tmp_path):
    (tmp_path / "nvcc").symlink_to(require("tools") / "bin/ccache")
    project.env["PATH"] = f"{tmp_path}:{require('conda-12.9')}/bin:/usr/bin:/bin"
    project.configure(TARGETS="80").says("CUDA 12.9")
    project.build("--verbose").says("ccache")


def test_nothing_is_written_into_a_toolkit(mixed, tmp_path):
    stamp = tmp_path / "stamp"
    root = require("wheel-13")
    stamp.touch()
    mixed.configure(TOOLKIT=root)
    assert subprocess.check_output(["find", root / "lib", "-newer", stamp]) == b""
