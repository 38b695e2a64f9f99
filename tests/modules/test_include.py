"""Where the include can stand, and what it leaves alone."""

import re
import shutil

import pytest

from support.project import MODULES, USUAL

APP = "add_executable(app main.cu)"
PLACES = {
    "before": USUAL,
    "between": f"project(app CXX)\ninclude(CudaArchAuto)\nenable_language(CUDA)\n{APP}",
    "after": f"project(app CXX CUDA)\ninclude(CudaArchAuto)\n{APP}",
    "twice": f"include(CudaArchAuto)\nproject(app CUDA CXX)\ninclude(CudaArchAuto)\n{APP}",
    "path-lost": f"include(CudaArchAuto)\nset(CMAKE_MODULE_PATH x)\nproject(app CUDA)\n{APP}",
}


@pytest.mark.usefixtures("each_cmake")
@pytest.mark.parametrize("place", PLACES)
def test_list_follows_the_gpu_from_each_place(project, simulated, place):
    project.lists(PLACES[place]).env["PATH"] += f":{simulated('13.0')}/bin"
    result = project.configure(MACHINE=project.machine("12.0", "8.6"))
    assert project.compiled_for() == project.cache["CMAKE_CUDA_ARCHITECTURES"] == "86-real;120"
    assert result.output.count("architectures:") == 1
    assert not result.warns
    project.configure(MACHINE=project.machine("9.0"))
    assert project.compiled_for() == "90"


@pytest.mark.parametrize(
    ("variables", "env", "expected"),
    [
        ({"CMAKE_CUDA_ARCHITECTURES": "75"}, {}, "75"),
        ({"CMAKE_CUDA_ARCHITECTURES": "80"}, {"CUDAARCHS": "86"}, "80"),
        ({}, {"CUDAARCHS": "86"}, "86"),
    ],
)
def test_users_list_is_told_from_cmakes_default(project, simulated, variables, env, expected):
    project.lists(PLACES["after"]).env["CUDACXX"] = simulated("13.0") / "bin/nvcc"
    project.configure(MACHINE=project.machine("9.0"), env=env, **variables)
    assert project.compiled_for() == expected
    project.configure()
    assert project.compiled_for() == expected


@pytest.mark.parametrize("generator", ["Ninja", "Ninja Multi-Config", "Unix Makefiles"])
def test_real_toolkit_is_found_unaided_and_builds(project, driver, generator):
    project.generator = generator
    project.configure(env=driver("8.6")).says("verified on Stand-in GPU (8.6)")
    project.build("--verbose").says("arch=compute_86,code=[compute_86,sm_86]")


@pytest.mark.usefixtures("each_cmake")
def test_suffixed_targets_work_on_every_cmake(project):
    project.configure(CMAKE_CUDA_ARCHITECTURES="9.0a, 120f")
    assert project.compiled_for() == "90a-real;120f"
    assert project.cache["CMAKE_CUDA_ARCHITECTURES"] == "9.0a, 120f"


@pytest.mark.parametrize("parent", ["CXX", "CXX CUDA"])
def test_sub_project_sets_only_its_own_list(quick, simulated, parent):
    quick.lists(f"project(parent {parent})\nadd_subdirectory(sub)")
    quick.write("sub/CMakeLists.txt", USUAL.replace("main.cu", "../main.cu"))
    quick.env["CUDACXX"] = simulated("13.0") / "bin/nvcc"
    for gpu in ("90", "86"):
        quick.configure(MACHINE=quick.machine(gpu))
        assert quick.compiled_for() == gpu
        assert quick.cache.get("CMAKE_CUDA_ARCHITECTURES") == ("75" if "CUDA" in parent else None)


def test_sibling_projects_each_get_their_own_list(quick):
    quick.lists("project(parent CXX)\nadd_subdirectory(a)\nadd_subdirectory(b)")
    child = USUAL.replace("main.cu", "../main.cu")
    quick.write("a/CMakeLists.txt", "set(CUDA_ARCH_AUTO_TARGETS 80)\n" + child.replace("app", "a"))
    quick.write("b/CMakeLists.txt", child)
    for _ in range(2):
        quick.configure(MACHINE=quick.machine("8.6"))
        assert (quick.compiled_for("a"), quick.compiled_for()) == ("80", "86")


def test_odd_characters_in_paths_stay_text(quick, tmp_path):
    modules = shutil.copytree(MODULES, tmp_path / "modules [x] é (1)")
    cache = tmp_path / "cache $(touch x) ${y} 'z' [1]"
    quick.binary = tmp_path / "build [y] é (2)+"
    quick.configure(CMAKE_MODULE_PATH=modules, CACHE_DIR=cache)
    quick.build()
    assert any((cache / "facts").iterdir())


def test_include_alone_needs_no_toolkit(project):
    project.lists("include(CudaArchAuto)\nproject(app CXX)")
    assert "CudaArchAuto" not in project.configure(SEARCH_PATH="/nowhere").output


@pytest.mark.usefixtures("each_cmake")
def test_toolchain_file_and_project_hooks_count(project, simulated, driver):
    toolchain = project.write(
        "toolchain.cmake",
        "set(CMAKE_SYSTEM_NAME Linux)\nset(CMAKE_SYSTEM_PROCESSOR x86_64)\n"
        f'set(CMAKE_CXX_COMPILER g++)\nset(CMAKE_CUDA_COMPILER "{simulated("11.8")}/bin/nvcc")',
    )
    hook = project.write("hook.cmake", 'message(STATUS "hook sees ${CMAKE_CUDA_ARCHITECTURES}")')
    result = project.configure(
        CMAKE_TOOLCHAIN_FILE=toolchain, CMAKE_PROJECT_INCLUDE=hook, MINIMUM="8.0", env=driver("9.0")
    )
    result.says("cross-compilation", "CUDA 11.8", "/usr/bin/g++", "hook sees 80-real;90")


def test_projects_own_stand_ins_for_cmakes_modules_still_run(quick):
    name = "CMakeTestCUDACompiler.cmake"
    own = quick.write(
        f"own/{name}", f'message("own test")\ninclude(${{CMAKE_ROOT}}/Modules/{name})'
    )
    quick.configure(CMAKE_MODULE_PATH=f"{own.parent};{MODULES}", TARGETS="80;90").says("own test")
    assert quick.compiled_for() == "80;90"


DUMP = """
get_cmake_property(names VARIABLES)
list(FILTER names EXCLUDE REGEX DEPRECATED)
foreach(name IN LISTS names)
  string(REPLACE "\\n" " " value "${${name}}")
  message(STATUS "VARIABLE ${name}=${value}")
endforeach()
if(POLICY CMP0126)
  cmake_policy(GET CMP0126 policy)
  message(STATUS "VARIABLE policy=${policy}")
endif()
"""


def test_nothing_of_the_caller_changes_but_the_results(project, simulated):
    """Compares second configures, since CMake's identification leaves scratch values of its own."""
    project.env |= {"CUDACXX": simulated("13.0") / "bin/nvcc", "CUDAHOSTCXX": "/usr/bin/c++"}
    states = []
    for first in ("", "include(CudaArchAuto)"):
        project.fresh().lists(f"{first}\nproject(app CXX CUDA)\n{DUMP}")
        assert not re.search(r"VARIABLE _?cuda_arch_auto", project.configure().output)
        states.append(set(re.findall(r"VARIABLE (.*)", project.configure().output)))
    changed = {line.partition("=")[0] for line in states[0] ^ states[1]}
    assert {name for name in changed if not re.match("_?CUDA_ARCH_AUTO_", name)} == {
        "CMAKE_CUDA_ARCHITECTURES",
        "CUDAToolkit_ROOT",
    }


def test_check_serves_optional_cuda(quick):
    quick.lists(
        "include(CudaArchAuto)\nproject(app CXX)\ncuda_arch_auto_check(usable)\n"
        'message("usable=${usable} ${usable_REASON}")\n'
        f"if(usable)\nenable_language(CUDA)\n{APP}\nendif()"
    )
    quick.configure(MACHINE=quick.machine("5.0")).says("usable=FALSE no installed toolkit", "12.9")
    quick.configure(MACHINE=quick.machine("8.0")).says("usable=TRUE")
    assert quick.compiled_for() == "80"


@pytest.mark.usefixtures("each_cmake")
def test_reading_every_variable_leaves_the_module_path_alone(project):
    project.lists(
        f'include(CudaArchAuto)\nproject(app NONE){DUMP}message("<${{CMAKE_MODULE_PATH}}>")'
    )
    project.configure(CMAKE_DISABLE_FIND_PACKAGE_CUDA="OFF").says(f"<{MODULES}>")


def test_cmake_that_skips_the_stand_ins_gets_advice_that_works(quick, simulated, tmp_path):
    modules = shutil.copytree(MODULES, tmp_path / "modules")
    for stand_in in (modules / "CudaArchAuto/intercept/language").iterdir():
        stand_in.unlink()
    quick.env["CUDACXX"] = simulated("13.0") / "bin/nvcc"
    quick.refuse("-DMINE=kept", CMAKE_MODULE_PATH=modules, TARGETS="80;90").says(
        "after the project()"
    )
    quick.lists(PLACES["after"]).configure(CMAKE_MODULE_PATH=modules)
    assert (quick.compiled_for(), quick.cache["MINE"]) == ("80;90", "kept")


def test_our_spelling_in_a_toolchain_file_gets_advice_that_works(quick):
    toolchain = quick.write("toolchain.cmake", "set(CMAKE_CUDA_ARCHITECTURES 8.6)")
    quick.refuse(CMAKE_TOOLCHAIN_FILE=toolchain).says("toolchain file", "CUDA_ARCH_AUTO_TARGETS")
    toolchain.write_text("set(CUDA_ARCH_AUTO_TARGETS 8.6)")
    quick.configure()
    assert quick.compiled_for() == "86-real"
