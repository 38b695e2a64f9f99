"""Projects that know nothing of CudaArchAuto, entered from the command line."""

import pytest

from support.project import MODULES

APP = "add_executable(app main.cu)"
PROJECT = "project(app CXX CUDA)"
HARD_CODED = {
    "before": f"set(CMAKE_CUDA_ARCHITECTURES 75 80-real)\n{PROJECT}\n{APP}",
    "after": f"{PROJECT}\nset(CMAKE_CUDA_ARCHITECTURES 100 120)\n{APP}",
    "cache": f'set(CMAKE_CUDA_ARCHITECTURES 100 CACHE STRING "CUDA architectures")\n'
    f"{PROJECT}\n{APP}",
    "forced": f'{PROJECT}\nset(CMAKE_CUDA_ARCHITECTURES 100 CACHE STRING "" FORCE)\n{APP}',
    "property": f"{PROJECT}\n{APP}\nset_property(TARGET app PROPERTY CUDA_ARCHITECTURES 100)",
    "flags": f"{PROJECT}\nset(CMAKE_CUDA_ARCHITECTURES OFF)\n"
    f'string(APPEND CMAKE_CUDA_FLAGS " -gencode arch=compute_80,code=sm_80 -DKEPT")\n{APP}',
    "options": f"{PROJECT}\n{APP}\nset_property(TARGET app PROPERTY CUDA_ARCHITECTURES OFF)\n"
    'target_compile_options(app PRIVATE -DKEPT "$<$<COMPILE_LANGUAGE:CUDA>:-arch=sm_100>")',
}


@pytest.fixture
def enter(quick):
    def configure(*, way="CMAKE_PROJECT_TOP_LEVEL_INCLUDES", **options):
        options = {"MACHINE": quick.machine("9.0"), way: MODULES / "CudaArchAuto.cmake", **options}
        return quick.configure(CMAKE_MODULE_PATH=None, **options)

    return configure


@pytest.mark.parametrize(
    "way", ["CMAKE_PROJECT_TOP_LEVEL_INCLUDES", "CMAKE_PROJECT_INCLUDE_BEFORE"]
)
def test_project_is_entered_unedited(quick, enter, each_cmake, way):
    if each_cmake == "3.20" and "TOP_LEVEL" in way:
        pytest.skip("CMAKE_PROJECT_TOP_LEVEL_INCLUDES needs CMake 3.24")
    quick.lists(f"{PROJECT}\nadd_subdirectory(sub)")
    quick.write("sub/CMakeLists.txt", "project(sub CUDA)\nadd_executable(app ../main.cu)")
    for _ in range(2):
        assert enter(way=way).output.count("architectures:") == 1
        assert quick.compiled_for() == "90"


@pytest.mark.parametrize("pattern", HARD_CODED)
def test_hard_coded_list_is_named_and_can_be_replaced(quick, enter, pattern):
    quick.lists(HARD_CODED[pattern].replace("75 80-real", "75-real 80-real"))
    enter().says("no code for Test GPU (9.0)")
    for _ in range(2):
        assert not enter(OVERRIDE="ON").says("override: replaced").warns
        assert quick.compiled_for() == "90"
    commands = quick.run("ninja", "-C", quick.binary, "-t", "commands").output
    assert "sm_100" not in commands
    assert ("-DKEPT" in commands) == ("KEPT" in HARD_CODED[pattern])


def test_override_reaches_custom_commands_and_obeys_the_user(quick, enter):
    command = "add_custom_target(show ALL echo list=${CMAKE_CUDA_ARCHITECTURES})"
    quick.lists(f"{PROJECT}\nset(CMAKE_CUDA_ARCHITECTURES 35)\n{command}")
    enter(OVERRIDE="ON", CMAKE_CUDA_ARCHITECTURES="80")
    quick.build().says("list=80")


@pytest.mark.parametrize("lists", [f"{PROJECT}\n@\n", f"@\n{PROJECT}\n"])
def test_project_can_paste_the_overridden_list_into_flags(quick, enter, lists):
    loop = 'foreach(arch ${CMAKE_CUDA_ARCHITECTURES})\nmessage("<sm_${arch}>")\nendforeach()\n'
    quick.lists(lists.replace("@", "set(CMAKE_CUDA_ARCHITECTURES 75 80)") + loop + APP)
    result = enter(OVERRIDE="ON", MACHINE=quick.machine("8.6", "12.0", name="two.json"))
    assert result.says("<sm_86> <sm_120>").output.count("override:") == 1
    assert quick.compiled_for() == "86-real;120"


def test_override_serves_the_old_findcuda(quick, enter):
    flags = "set(CUDA_NVCC_FLAGS -O2 -gencode arch=compute_35,code=sm_35)"
    quick.lists(f'project(app CXX)\nfind_package(CUDA)\n{flags}\nmessage("<${{CUDA_NVCC_FLAGS}}>")')
    enter(OVERRIDE="ON").says("<-O2;-gencode=arch=compute_90,code=sm_90;", "Found CUDA")


def test_dropped_target_is_named_before_the_build(quick, enter):
    quick.lists(f"set(CMAKE_CUDA_ARCHITECTURES 52)\n{PROJECT}")
    enter(succeeds=False).says("12.9", "-DCUDA_ARCH_AUTO_OVERRIDE=ON")
    quick.lists(f"{PROJECT}\nset(CMAKE_CUDA_ARCHITECTURES 52 90)\n{APP}")
    assert enter().says("app", "no longer supports sm_52").warns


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


def test_default_after_find_package_gives_way(quick, enter):
    quick.lists(
        "project(app CXX)\nfind_package(CUDAToolkit REQUIRED)\n"
        "if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES)\nset(CMAKE_CUDA_ARCHITECTURES 52)\nendif()\n"
        f"enable_language(CUDA)\n{APP}"
    )
    for _ in range(2):
        assert enter().output.count("architectures:") == 1
        assert quick.compiled_for() == "90"


def test_other_toolkits_headers_or_library_are_an_error(quick, enter, simulated):
    other = simulated("12.4")
    quick.lists(f'{PROJECT}\ninclude_directories("{other}/include")\n{APP}')
    enter(succeeds=False).says("mixed", "CUDA 13.0", "CUDA 12.4", other)
    quick.lists(f"{PROJECT}\nfind_package(CUDAToolkit)")
    enter(succeeds=False, env={"CPATH": other / "include"}).says("mixed", "CPATH")
    enter(succeeds=False, CUDA_CUDART=other / "lib64/libcudart.so").says("mixed", other)


def test_find_package_ahead_of_the_include_pins_its_toolkit(quick, simulated):
    quick.lists(
        "project(app CXX)\nfind_package(CUDAToolkit)\ninclude(CudaArchAuto)\nenable_language(CUDA)"
    )
    quick.configure(env={"PATH": f"{simulated('12.4')}/bin:/usr/bin:/bin"}).says("CUDA 12.4")
