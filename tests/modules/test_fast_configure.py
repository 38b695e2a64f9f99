"""CUDA_ARCH_AUTO_FAST_CONFIGURE gives the same build tree as a normal configure."""

import re
import shutil

import pytest

from provision import require
from support.project import USUAL
from support.stand_in_toolkit import make_toolkit

FAST = {"CUDA_ARCH_AUTO_FAST_CONFIGURE": "ON"}
PROJECTS = {
    "CUDA": "include(CudaArchAuto)\nproject(app CUDA)",
    "CXX CUDA": "include(CudaArchAuto)\nproject(app CXX CUDA)",
    "later": "include(CudaArchAuto)\nproject(app C CXX)\nenable_language(CUDA)",
}
TARGETS = """
file(WRITE "${CMAKE_BINARY_DIR}/part.cu" "__global__ void part() {}")
add_library(part STATIC "${CMAKE_BINARY_DIR}/part.cu")
set_property(TARGET part PROPERTY CUDA_SEPARABLE_COMPILATION ON)
add_executable(app main.cu)
target_link_libraries(app part)
"""


def tree(project):
    """The generated build files, what CMake knows of the compilers, and the cache."""
    patterns = ["*.ninja", "CMakeFiles/*.ninja", "CMakeFiles/[0-9]*/*.cmake", "CMakeCache.txt"]
    files = [path for pattern in patterns for path in project.binary.glob(pattern)]
    texts = {path.name: path.read_text() for path in files}
    texts["CMakeCache.txt"] = re.sub(r".*FAST_CONFIGURE.*\n", "", texts["CMakeCache.txt"])
    # Two statements list the modules that were read, in order to run CMake again.
    texts["build.ninja"] = re.sub(r"build .*CMakeSystem.cmake.*", "", texts["build.ninja"])
    return [f"{name}: {line}" for name in sorted(texts) for line in texts[name].splitlines()]


def reused(result):
    return re.findall(r"reusing an earlier identification of the (\w+)", result.output)


def record(project, env=None, **variables):
    """Configures a tree at another path, so that the one under test cannot owe it its paths."""
    binary, project.binary = project.binary, project.binary.with_name("earlier")
    project.fresh().configure(env={**FAST, **(env or {})}, **variables)
    project.binary = binary


@pytest.mark.parametrize(
    "version",
    [None, *(pytest.param(v, marks=pytest.mark.matrix) for v in ("3.20", "3.25", "3.31", "4.4"))],
)
@pytest.mark.parametrize("languages", PROJECTS)
def test_reused_tree_equals_a_normal_one(project, tmp_path, driver, version, languages):
    if version:
        project.cmake = require(f"cmake-{version}") / "bin/cmake"
    elif not re.search(r" (3\.2[05]|3\.31|4\.4)\.", project.run(project.cmake, "--version").output):
        pytest.skip("fast configure takes the normal path on the system's CMake")
    project.lists(PROJECTS[languages] + TARGETS).env |= {"HOME": tmp_path, **driver("8.6")}
    record(project)
    project.configure()
    normal = tree(project)
    result = project.fresh().configure(env=FAST)
    assert reused(result) == languages.replace("later", "C CXX CUDA").split()
    assert "compiler identification is" not in result.output
    assert tree(project) == normal
    project.build()


@pytest.mark.matrix
def test_shadow_is_this_trees_own(project, tmp_path):
    project.cmake = require("cmake-4.4") / "bin/cmake"
    project.binary = tmp_path / "build"
    project.env |= {"HOME": tmp_path, "VIRTUAL_ENV": require("wheel-13"), "CUDAARCHS": "120f"}
    record(project)
    project.configure()
    normal = tree(project)
    assert "CUDA" in reused(project.fresh().configure(env=FAST))
    assert tree(project) == normal


@pytest.mark.matrix
def test_each_changed_input_gives_what_a_normal_configure_would(project, tmp_path, driver):
    project.cmake = require("cmake-4.4") / "bin/cmake"
    toolkit = make_toolkit(tmp_path / "cuda", "12.9")
    project.env |= {"HOME": tmp_path, "CUDA_HOME": toolkit, **driver("8.6")}
    rules = project.write("rules.cmake", "set(CMAKE_CUDA_FLAGS_INIT -DRULES)")
    record(project)

    def check(env=None, **variables):
        project.fresh().configure(env=env, **variables)
        normal = tree(project)
        project.fresh().configure(env={**FAST, **(env or {})}, **variables)
        assert tree(project) == normal, (env, variables)

    for name, value in [
        ("CUDAHOSTCXX", "clang++"),
        ("CXX", "clang++"),
        ("CUDAARCHS", "75;90a"),
        ("LIBRARY_PATH", tmp_path),
        ("CPATH", tmp_path),
        ("CUDAFLAGS", "-std=c++14"),
        ("CXXFLAGS", "-std=c++11"),
        ("NVCC_PREPEND_FLAGS", "-std=c++14"),
        ("STAND_IN_CUDA_GPUS", "9.0"),
    ]:
        check({name: value})
    check(CMAKE_AR="/usr/bin/gcc-ar")
    check(CMAKE_BUILD_TYPE="Debug")
    check(CMAKE_USER_MAKE_RULES_OVERRIDE=rules)
    project.lists("cmake_policy(SET CMP0128 NEW)\n" + USUAL)
    check()
    shutil.rmtree(toolkit)
    make_toolkit(toolkit, "12.4")
    check()
    project.fresh().refuse(env=FAST, TARGETS="120", TOOLKIT=toolkit).says("12.8")
