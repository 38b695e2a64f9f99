"""Whole builds under `run`: real toolkits in each layout, CMake's releases, and compiler caches."""

import re
import tempfile

import pytest

from cli.builds import AWKWARD, NEEDS_HOPPER, Build
from cli.command import SHARES_THE_BUILD
from matrix.binaries import embedded_code
from provision import require
from support.project import HEAD, MODULES, system_toolkit

pytestmark = [SHARES_THE_BUILD, pytest.mark.matrix]


@pytest.fixture
def build(command, tmp_path):
    toolkit = {"CUDA_ARCH_AUTO_SEARCH_PATH": system_toolkit()}
    return Build(command, tmp_path, CMAKE_GENERATOR="Ninja", **toolkit)


@pytest.mark.parametrize("toolkit", ["conda-12.9", "wheel-13"])
def test_cuda_home_has_the_installers_layout_and_programs_start(build, toolkit):
    build.write(
        "Makefile",
        "all: k.cu\n"
        "\t$(CUDA_HOME)/bin/nvcc -ccbin $(CXX) -arch=sm_35 -c k.cu\n"
        "\tg++ k.o -L$(CUDA_HOME)/lib64 -lcudart -o by-g++\n"
        "\tnvcc k.o -cudart=shared -Xlinker -rpath=/elsewhere -o by-nvcc\n",
    )
    root = require(toolkit)
    # CUDA 12 refuses GCC 15.
    cxx = {"CXX": require("gcc-15") / "bin/g++"} if toolkit == "conda-12.9" else {}
    build.run("--toolkit", root, "--targets=T4", "make", **cxx)
    for program in ("./by-g++", "./by-nvcc"):
        assert "sm_75" in embedded_code(build.folder / program)
        build.plain(program)
        build.plain("ldd", program).says(f"=> {root.resolve()}/")


@pytest.mark.parametrize("release", ["3.20", "4.4"])
def test_a_superbuild_with_a_stale_list_builds_later_without_run(build, release):
    cmake = require(f"cmake-{release}") / "bin/cmake"
    build.write(
        "sub/CMakeLists.txt",
        f"""{HEAD}set(CMAKE_CUDA_ARCHITECTURES 35 80)
        project(sub CUDA CXX)
        find_package(CUDAToolkit REQUIRED)
        add_executable(app ../k.cu)
        add_custom_command(TARGET app POST_BUILD
          COMMAND ${{CUDAToolkit_NVCC_EXECUTABLE}} -arch=sm_35 -ptx ${{CMAKE_SOURCE_DIR}}/../k.cu)
        """,
    )
    build.write(
        "CMakeLists.txt",
        f"""{HEAD}project(super NONE)
        include(ExternalProject)
        ExternalProject_Add(sub SOURCE_DIR ${{CMAKE_SOURCE_DIR}}/sub BINARY_DIR sub
          BUILD_COMMAND "" INSTALL_COMMAND "")
        """,
    )
    result = build.run("--targets=H100", "sh", "-c", '"$0" -B b && "$0" --build b', cmake)
    assert "replaced" not in result.err, "CMake's own checks are no files of the project"
    build.plain(cmake, "--build", "b/sub")
    assert embedded_code(build.folder / "b/sub/app") == {"sm_80", "compute_80", "sm_90"}


@pytest.mark.parametrize("release", ["3.20", "4.4"])
@pytest.mark.parametrize(
    ("line", "expected"),
    [("set(CMAKE_CUDA_ARCHITECTURES 90a-real)", {"sm_90a"}), ("", {"sm_80", "sm_90"})],
)
def test_a_project_that_is_unpacked_during_the_build_keeps_its_list(build, release, line, expected):
    cmake = require(f"cmake-{release}") / "bin/cmake"
    if line and release == "3.20":
        line = "set(CMAKE_CUDA_ARCHITECTURES 75-real)"  # That release cannot identify with 90a.
        expected = {"sm_75", "sm_80", "sm_90"}
    text = f"cmake_minimum_required(VERSION 3.18)\n{line}\nproject(sub CUDA)\n"
    build.write("far/sub/CMakeLists.txt", f"{text}add_executable(app {build.folder}/k.cu)\n")
    build.write(
        "CMakeLists.txt",
        f"""{HEAD}project(super NONE)
        include(ExternalProject)
        ExternalProject_Add(sub URL ${{CMAKE_SOURCE_DIR}}/far/sub BINARY_DIR sub INSTALL_COMMAND "")
        """,
    )
    build.run("--targets=A100,H100", "sh", "-c", '"$0" -B b && "$0" --build b', cmake)
    assert {code for code in embedded_code(build.folder / "b/sub/app") if "sm_" in code} == expected


def test_a_project_that_includes_the_modules(build):
    build.write(
        "CMakeLists.txt",
        f"""{HEAD}include("{MODULES}/CudaArchAuto.cmake")
        project(app CUDA CXX)
        find_package(CUDAToolkit REQUIRED)
        add_executable(app k.cu)
        target_link_libraries(app CUDA::cudart)
        """,
    )
    pin = {"CUDA_ARCH_AUTO_TOOLKIT": require("conda-12.9")}
    assert "CMake Warning" not in build.run("--targets=GTX 1080", "cmake", "-B", "b", **pin).err
    build.plain("cmake", "b")
    build.plain("cmake", "--build", "b")
    assert embedded_code(build.folder / "b/app") == {"sm_61", "compute_61"}
    build.plain("b/app")


@pytest.mark.parametrize("check", ["mtime", "content"])
def test_ccache_keeps_the_objects_of_unlike_machines_apart(build, check):
    ccache = require("tools") / "bin/ccache"
    build.variables |= {"CCACHE_DIR": build.folder / "ccache", "CCACHE_COMPILERCHECK": check}
    for gpu in ("90", "120", "90"):
        build.run(f"--targets={gpu}", ccache, "nvcc", "-arch=sm_35", "-c", "k.cu", "-o", "k.o")
        assert f"sm_{gpu}" in embedded_code(build.folder / "k.o")
    build.plain(ccache, "--print-stats").says("cache_miss 2")


def test_sccache_caches_and_a_special_path_still_builds(build):
    sccache = require("run-tools") / "bin/sccache"
    build.write("new.cu", NEEDS_HOPPER)
    with tempfile.TemporaryDirectory() as short:  # A socket's path has a low limit.
        build.variables |= {"SCCACHE_DIR": build.folder / "c", "SCCACHE_SERVER_UDS": f"{short}/s"}
        build.plain(sccache, "--start-server")
        try:
            call = ("--targets=A100", sccache, "nvcc", "-c", "-o", "k.o")
            for _ in range(2):
                build.run(*call, "-arch=sm_35", "k.cu")
                assert embedded_code(build.folder / "k.o") == {"sm_80", "compute_80"}
            assert re.search(r"Cache hits +[1-9]", build.plain(sccache, "--show-stats").output)
            assert "no code for 8.0" in build.run(*call, "-arch=sm_90", "new.cu").err
            assert embedded_code(build.folder / "k.o") == {"sm_90", "compute_90"}
        finally:
            build.plain(sccache, "--stop-server")


# Each takes the variables and the completions, and prints PATH and what completes `run --ov`.
SHELLS = {
    "fish": (
        ["-c"],
        "cuda-arch-auto env --format fish | source; printenv PATH;"
        "cuda-arch-auto completions fish | source; complete -C 'cuda-arch-auto run --ov'",
    ),
    "zsh": (
        ["-fc"],
        'eval "$(cuda-arch-auto env)"; printenv PATH; autoload compinit; compinit -D -u;'
        'eval "$(cuda-arch-auto completions zsh)"; words=(cuda-arch-auto run --ov); CURRENT=3;'
        "compadd() { print -l -- $matches }; ${=_comps[cuda-arch-auto]}; true",
    ),
    "pwsh": (
        ["-NoProfile", "-Command"],
        "cuda-arch-auto env --format powershell | Out-String | Invoke-Expression; printenv PATH;"
        "cuda-arch-auto completions powershell | Out-String | Invoke-Expression;"
        "(TabExpansion2 'cuda-arch-auto run --ov').CompletionMatches.CompletionText",
    ),
}


@pytest.mark.parametrize("shell", SHELLS)
def test_each_shell_takes_the_variables_and_the_completions(build, shell):
    options, script = SHELLS[shell]
    path = f"{build.command.path.parent}:{build.command.environment['PATH']}:/{AWKWARD}"
    quiet = {"POWERSHELL_TELEMETRY_OPTOUT": 1, "POWERSHELL_UPDATECHECK": "Off"}
    program = require("run-tools") / "bin" / shell
    result = build.plain(program, *options, script, PATH=path, CUDA_ARCH_AUTO_TARGETS=90, **quiet)
    result.says("/cuda-arch-auto/run/", path, "--override")


def test_a_link_to_ccache_named_nvcc_stays_in_front(build):
    (build.folder / "links").mkdir()
    ccache = require("tools") / "bin/ccache"
    (build.folder / "links/nvcc").symlink_to(ccache)
    path = f"{build.folder}/links:{build.command.environment['PATH']}"
    build.variables |= {"CCACHE_DIR": build.folder / "ccache", "PATH": path}
    build.run("--targets=H100", "nvcc", "-c", "k.cu", "-o", "k.o")
    assert "sm_90" in embedded_code(build.folder / "k.o")
    build.plain(ccache, "--print-stats").says("cache_miss 1")
