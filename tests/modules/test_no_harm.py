"""Where plain CMake, given the right list, builds a working program, the modules build the same."""

import os
import random
import re
import shutil

import pytest

from provision import command_prefix, require
from support.project import HEAD, MODULES, system_toolkit

ENTRY = MODULES / "CudaArchAuto.cmake"
EXPORT = "install(TARGETS l EXPORT e)\ninstall(EXPORT e FILE lConfig.cmake DESTINATION lib/cmake/l)"
STARTS = [
    "project(p CXX CUDA)\nfind_package(CUDAToolkit REQUIRED)",
    "project(p C CXX)\nfind_package(CUDAToolkit REQUIRED)\nenable_language(CUDA)",
    "project(p CXX)\ninclude(CheckLanguage)\ncheck_language(CUDA)\nenable_language(CUDA)\n"
    "find_package(CUDAToolkit)",
]
SETTINGS = [
    "set(CMAKE_CUDA_ARCHITECTURES 90 80-real)",
    "list(APPEND CMAKE_CUDA_ARCHITECTURES 75-virtual)",
    "set(CMAKE_CUDA_SEPARABLE_COMPILATION ON)",
    "set(BUILD_SHARED_LIBS ON)",
    "set(CMAKE_CUDA_STANDARD 17)",
    r'string(APPEND CMAKE_CUDA_FLAGS " -gencode=arch=compute_80,code=sm_80 -DP=\\\"C:\\Users\\\"")',
    "get_cmake_property(all VARIABLES)\nlist(FILTER all EXCLUDE REGEX DEPRECATED)\n"
    "foreach(name ${all})\nset(x ${${name}})\nendforeach()",
]
USES = [
    "target_link_libraries(l PUBLIC CUDA::cudart_static)",
    "target_include_directories(l PUBLIC ${CUDAToolkit_INCLUDE_DIRS})",
    "target_link_libraries(l PUBLIC ${CUDA_cudart_static_LIBRARY})",
    "set_property(TARGET app PROPERTY BUILD_RPATH /opt/mine)",
    "set_property(TARGET l PROPERTY CUDA_ARCHITECTURES 75-real 86)",
    "add_library(h main.cu)\nset_property(TARGET h PROPERTY CUDA_ARCHITECTURES 90a)",
    "add_executable(tool host.cpp)\ntarget_link_libraries(tool -static-pie)",
    "add_custom_target(show ALL echo ${CMAKE_CUDA_ARCHITECTURES})",
]


def outcome(project):
    """The commands and the exports, with every path that is a link resolved."""
    exports = sorted(project.binary.glob("CMakeFiles/Export/**/*.cmake"))
    text = project.commands() + "".join(file.read_text() for file in exports)
    return re.sub(r"/[\w./+-]+", lambda path: os.path.realpath(path[0]), text).splitlines()


def compare(project, nvcc, seed, trials):
    """Each trial is a project of random idioms. One start serves all, and so do two build trees."""
    rng = random.Random(seed)
    start, is_guest = rng.choice(STARTS), rng.random() < 0.5
    project.write("host.cpp", "int main() {}")
    project.env |= {"CUDACXX": nvcc, "CUDAToolkit_ROOT": nvcc.parents[1]}
    bodies = [
        "\n".join(
            [
                start,
                *rng.sample(SETTINGS, 3),
                "add_library(l main.cu)\nadd_executable(app main.cu host.cpp)",
                "target_link_libraries(app l)",
                *rng.sample(USES, 4),
                EXPORT,
            ]
        )
        for _ in range(trials)
    ]
    ours = {"MACHINE": project.machine("8.6"), "CMAKE_PROJECT_INCLUDE_BEFORE": is_guest and ENTRY}
    ours = {name: value for name, value in ours.items() if value}
    outcomes = []
    for head, variables in [
        ("", {"CMAKE_CUDA_ARCHITECTURES": 86}),
        ("" if is_guest else "include(CudaArchAuto)\n", ours),
    ]:
        project.fresh()
        for body in bodies:
            project.lists(head + body).configure(**variables)
            outcomes.append(outcome(project))
    for body, plain, with_modules in zip(bodies, outcomes, outcomes[trials:], strict=False):
        assert with_modules == plain, body


def test_same_commands_and_exports_on_each_cmake(project, simulated, each_cmake):
    compare(project, simulated("13.0") / "bin/nvcc", each_cmake, trials=5)


@pytest.mark.matrix
@pytest.mark.parametrize(("name", "cmake"), [("system", "3.28"), ("conda-12.9", "4.5")])
def test_same_commands_and_exports_with_real_toolkits(project, name, cmake):
    project.cmake = require(f"cmake-{cmake}") / "bin/cmake"
    root = system_toolkit() if name == "system" else require(name)
    compare(project, root / "bin/nvcc", name, trials=5)


@pytest.mark.matrix
def test_run_path_comes_last_and_only_where_it_is_needed(project):
    """The project's own library has the name of one that lies in the toolkit's directory too."""
    root = require("conda-12.9")
    project.write("own.cpp", "int own() { return 0; }")
    project.write("main.cu", "int own();\nint main() { cudaGetLastError(); return own(); }")
    project.write("tool.cpp", "int main() {}")
    project.lists(
        "include(CudaArchAuto)\nproject(p CXX CUDA)\nadd_library(curand SHARED own.cpp)\n"
        "add_executable(app main.cu)\ntarget_link_libraries(app curand)\n"
        "set_property(TARGET app PROPERTY CUDA_RUNTIME_LIBRARY Shared)\n"
        "add_executable(tool tool.cpp)\ntarget_link_libraries(tool -static-pie)"
    )
    project.configure(TOOLKIT=root, TARGETS="80")
    project.build()
    for program in ("app", "tool"):
        project.run(project.binary / program)
    assert "RUNPATH" not in project.run("readelf", "-d", project.binary / "libcurand.so").output


@pytest.mark.matrix
def test_driver_api_links_without_a_driver_and_leaves_no_stub_behind(project):
    project.write("l.cpp", "#include <cuda.h>\nint f() { return cuInit(0); }")
    project.write("m.cpp", "int f();\nint main() { return f(); }")
    project.lists(
        "include(CudaArchAuto)\nproject(p CXX)\nfind_package(CUDAToolkit REQUIRED)\n"
        "add_library(l SHARED l.cpp)\ntarget_link_libraries(l PRIVATE CUDA::cuda_driver)\n"
        "add_library(v SHARED l.cpp)\n"
        "target_link_libraries(v PRIVATE CUDA::toolkit ${CUDA_cuda_driver_LIBRARY})\n"
        "add_executable(app m.cpp)\ntarget_link_libraries(app l)"
    )
    project.configure(TOOLKIT=require("conda-12.9"), TARGETS="80")
    project.build()
    files = (project.binary / name for name in ("app", "libl.so", "libv.so"))
    assert not re.search("stubs|CudaArchAuto", project.run("readelf", "-d", *files).output)


def install(project):
    """Installs the project, and turns it into one that lacks the modules and finds that package."""
    prefix = project.source.with_name("prefix")
    project.build()
    project.run(project.cmake, "--install", project.binary, "--prefix", prefix)
    exports = "".join(file.read_text() for file in prefix.rglob("*.cmake"))
    for private in (project.binary, project.env["HOME"], "CudaArchAuto"):
        assert str(private) not in exports
    shutil.rmtree(project.binary)
    project.env["CMAKE_PREFIX_PATH"] = prefix


@pytest.mark.matrix
def test_export_names_neither_a_shadow_nor_the_nvtx_target(project):
    project.prefix = command_prefix("debian-11.8")
    project.lists(
        "include(CudaArchAuto)\nproject(p CXX CUDA)\nfind_package(CUDAToolkit REQUIRED)\n"
        "add_library(l main.cu)\n"
        "target_include_directories(l PUBLIC ${CUDAToolkit_INCLUDE_DIRS})\n"
        "target_include_directories(l PUBLIC ${CUDAToolkit_ROOT}/include)\n"
        "target_link_libraries(l PUBLIC CudaArchAuto::nvtx ${CUDA_cudart_LIBRARY})\n"
        f'message("<${{CUDAToolkit_INCLUDE_DIRS}}>")\n{EXPORT}'
    )
    project.configure(TOOLKIT="/usr", TARGETS="80").says("</usr/include>")
    install(project)
    project.write("m.cpp", '#include CUDA_ARCH_AUTO_NVTX_HEADER\nvoid f() { nvtxMarkA(""); }')
    project.write(
        "CMakeLists.txt",
        f"{HEAD}project(a CXX)\nfind_package(l REQUIRED)\nadd_library(a m.cpp)\n"
        "target_link_libraries(a l)",
    )
    project.configure(CMAKE_MODULE_PATH=None)
    project.build()


@pytest.mark.matrix
def test_installed_library_keeps_its_hopper_kernel_without_the_modules(project):
    root = require("conda-13.2")
    separable = "set(CMAKE_CUDA_SEPARABLE_COMPILATION ON)"
    project.write(
        "h.cu",
        '__global__ void hopper() { asm volatile("wgmma.fence.sync.aligned;"); }\n'
        "void hop() { hopper<<<1, 128>>>(); }",
    )
    project.lists(
        f"include(CudaArchAuto)\nproject(l CXX CUDA)\n{separable}\nadd_library(l)\n"
        f"cuda_arch_auto_sources(l REQUIRES wgmma SOURCES h.cu)\n{EXPORT}"
    )
    project.configure(TOOLKIT=root, TARGETS="H100")
    install(project)
    project.write("main.cu", "void hop();\nint main() { hop(); }")
    project.lists(
        f"project(a CXX CUDA)\n{separable}\nfind_package(l REQUIRED)\n"
        "add_executable(app main.cu)\ntarget_link_libraries(app l)"
    )
    project.configure(CMAKE_CUDA_COMPILER=root / "bin/nvcc", CMAKE_CUDA_ARCHITECTURES=90)
    project.build()
    cuobjdump = require("tools") / "bin/cuobjdump"
    project.run(cuobjdump, "-symbols", project.binary / "app").says("_Z6hopperv")
