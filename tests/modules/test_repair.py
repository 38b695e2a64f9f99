"""A project's own lists and flags: repaired for a guest, and obeyed for the author."""

import re

import pytest

from support.project import HEAD, MODULES

APP = "add_executable(app main.cu)"
PROJECT = "project(app CXX CUDA)"
NONE = f"{PROJECT}\nset(CMAKE_CUDA_ARCHITECTURES OFF)"
FLAGS = "-gencode=arch=compute_52,code=sm_52 -gencode=arch=compute_80,code=sm_80 -DKEPT"
LISTED = "52-real 80-real"
BEFORE = {
    "variable": f"set(CMAKE_CUDA_ARCHITECTURES {LISTED})\n{PROJECT}\n{APP}",
    "cache": 'set(CMAKE_CUDA_ARCHITECTURES 52-real 80-real CACHE STRING "CUDA architectures")\n'
    f"{PROJECT}\n{APP}",
}
AFTER = {
    "variable": f"{PROJECT}\nset(CMAKE_CUDA_ARCHITECTURES {LISTED})\n{APP}",
    "appended": f"{PROJECT}\nset(CMAKE_CUDA_ARCHITECTURES 52-real)\n"
    f"list(APPEND CMAKE_CUDA_ARCHITECTURES 80-real)\n{APP}",
    "property": f"{PROJECT}\n{APP}\nset_property(TARGET app PROPERTY CUDA_ARCHITECTURES {LISTED})",
    "flags": f'{NONE}\nstring(APPEND CMAKE_CUDA_FLAGS " {FLAGS}")\n{APP}',
    "configuration": (
        f'{NONE}\nset(CMAKE_BUILD_TYPE Odd)\nset(CMAKE_CUDA_FLAGS_ODD "{FLAGS}")\n{APP}'
    ),
    "options": f"{NONE}\n{APP}\n"
    f'target_compile_options(app PRIVATE "$<$<COMPILE_LANGUAGE:CUDA>:{FLAGS.replace(" ", ";")}>")',
    "interface": f"{NONE}\nadd_library(i INTERFACE)\ntarget_compile_options(i INTERFACE {FLAGS})\n"
    f"{APP}\ntarget_link_libraries(app i)",
    "file": f'{NONE}\n{APP}\nset_property(SOURCE main.cu PROPERTY COMPILE_FLAGS "{FLAGS}")',
    "language": f"{PROJECT}\nadd_executable(app k.cpp)\n"
    "set_property(SOURCE k.cpp PROPERTY LANGUAGE CUDA)\n"
    f"set_property(TARGET app PROPERTY CUDA_ARCHITECTURES {LISTED})",
    "second use": f"{NONE}\nadd_subdirectory(sub one)\nset(name app)\nadd_subdirectory(sub two)",
    "forced": f'{PROJECT}\nset(CMAKE_CUDA_ARCHITECTURES {LISTED} CACHE STRING "" FORCE)\n{APP}',
}


def write_sources(project):
    project.write("k.cpp", "")
    project.write(
        "sub/CMakeLists.txt",
        f'if(name)\nset(CMAKE_CUDA_FLAGS "{FLAGS}")\nadd_executable(app ../main.cu)\nendif()',
    )


def code(project, target="app"):
    return set(re.findall(r"(?:code=[^ ]?|,)((?:sm|compute)_\w+)", project.commands(target)))


@pytest.mark.usefixtures("each_cmake")
def test_list_is_repaired_wherever_it_is_set(quick, enter):
    write_sources(quick)
    for name, lists in AFTER.items():
        quick.lists(lists)
        result = enter().says("repair:", "build: 80-real;90-real")
        assert not result.warns, name
        assert code(quick) == {"sm_80", "sm_90"}, name
        assert ("-DKEPT" in quick.commands()) == ("KEPT" in lists or name == "second use"), name


def test_override_also_drops_what_no_gpu_needs(quick, enter):
    write_sources(quick)
    for name, lists in AFTER.items():
        quick.lists(lists)
        assert not enter(OVERRIDE="ON").says("override:").warns, name
        assert code(quick) == {"sm_90", "compute_90"}, name


def test_authors_list_is_obeyed_and_warned_about(quick, driver):
    write_sources(quick)
    for name, lists in AFTER.items():
        result = quick.lists(f"include(CudaArchAuto)\n{lists}").configure(env=driver("9.0"))
        result.says("no longer supports sm_52", "no code for Stand-in GPU (9.0)", "OVERRIDE=ON")
        assert "verified" not in result.output, name
        assert quick.report["probe"]["status"] != "verified"
        assert code(quick) == {"sm_52", "sm_80"}, name


@pytest.mark.usefixtures("each_cmake")
@pytest.mark.parametrize("pattern", BEFORE)
def test_list_from_before_the_project_is_repaired_unless_the_user_gives_one(quick, enter, pattern):
    quick.lists(BEFORE[pattern])
    for _ in range(2):
        assert enter().output.count("repair:") == 1
        assert quick.compiled_for() == "80-real;90-real"
    for arguments in (["-DCMAKE_CUDA_ARCHITECTURES=86"], ["-DCUDA_ARCH_AUTO_OVERRIDE=ON"]):
        enter(*arguments).says("from CMAKE_CUDA_ARCHITECTURES")
        assert quick.compiled_for() == "86"


@pytest.mark.usefixtures("each_cmake")
def test_users_list_wins_over_the_override(quick, enter):
    command = "add_custom_target(show ALL echo list=${CMAKE_CUDA_ARCHITECTURES})"
    default = 'set(CMAKE_CUDA_ARCHITECTURES 75 CACHE STRING "Ours")'
    quick.lists(f"{default}\n{PROJECT}\nset(CMAKE_CUDA_ARCHITECTURES 35)\n{command}\n{APP}")
    enter(OVERRIDE="ON", CMAKE_CUDA_ARCHITECTURES="80")
    quick.build().says("list=80")
    enter()
    assert quick.compiled_for() == "80"


@pytest.mark.parametrize("own", ["", "set(CMAKE_CUDA_ARCHITECTURES native)"])
def test_project_can_compute_with_the_items(quick, enter, own):
    loop = (
        'foreach(a ${CMAKE_CUDA_ARCHITECTURES})\nmath(EXPR n "${a}0")\nmessage(<${n}>)\n'
        "endforeach()"
    )
    quick.lists(f"{PROJECT}\n{own}\n{loop}\n{APP}")
    for _ in range(2):
        enter(MACHINE=quick.machine("8.6", "12.0", name="two.json")).says("<860> <1200>")
        assert quick.compiled_for() == "86-real;120"


@pytest.mark.parametrize("override", ["OFF", "ON"])
def test_special_paths_are_left_alone(quick, enter, override):
    libraries = "".join(
        f"set(CMAKE_CUDA_ARCHITECTURES {arch})\nadd_library(for{arch} main.cu)\n"
        for arch in ("100", "100a", "75")
    )
    quick.lists(f"{PROJECT}\n{libraries}")
    assert not enter(OVERRIDE=override).says("special path").warns
    assert (quick.compiled_for("for100"), quick.compiled_for("for100a")) == ("100", "100a")
    assert "sm_90" in code(quick, "for75")


def test_build_with_only_a_special_path_is_warned_about(quick, enter):
    quick.lists(f"{PROJECT}\nset(CMAKE_CUDA_ARCHITECTURES 100a)\n{APP}")
    assert enter().says("no code for Test GPU (9.0)", "may not build or run").warns


def test_flags_are_the_whole_list_under_the_old_policy(quick, enter):
    flags = "set(CMAKE_CUDA_FLAGS -gencode=arch=compute_90a,code=sm_90a)"
    quick.write(
        "CMakeLists.txt", f"cmake_minimum_required(VERSION 3.10)\n{PROJECT}\n{flags}\n{APP}"
    )
    enter()
    assert code(quick) == {"sm_90a"}


def test_verified_is_about_the_code_that_is_built(quick, enter, driver, tmp_path):
    log = tmp_path / "calls"
    quick.lists(f"{PROJECT}\nset(CMAKE_CUDA_ARCHITECTURES 80-real)\n{APP}")
    result = enter(MACHINE=None, CACHE_DIR="OFF", env=driver("8.6", LOG=log))
    result.says("build: 80-real, verified on Stand-in GPU (8.6)")
    assert (result.output.count("verified on"), log.read_text().count("cuLaunchKernel")) == (1, 2)


def test_toolkit_with_the_dropped_archs_is_named(quick, enter, simulated):
    quick.lists(BEFORE["variable"])
    enter(SEARCH_PATH=f"{simulated('13.0')};{simulated('12.9')}").says(simulated("12.9"))


def test_author_who_is_also_injected_stays_the_author(quick, enter):
    quick.lists(
        f'{PROJECT}\ninclude("{MODULES}/CudaArchAuto.cmake")\n{APP}\n'
        "set_property(TARGET app PROPERTY CUDA_ARCHITECTURES 80-real)"
    )
    assert enter(way="CMAKE_PROJECT_TOP_LEVEL_INCLUDES").warns
    assert quick.compiled_for() == "80-real"


def test_dependency_is_built_for_its_parents_device_link_too(quick, simulated):
    quick.write("dep/CMakeLists.txt", f"{HEAD}include(CudaArchAuto)\nadd_library(dep ../main.cu)")
    quick.lists(
        f"{PROJECT}\nset(CMAKE_CUDA_SEPARABLE_COMPILATION ON)\nadd_subdirectory(dep)\n{APP}\n"
        "target_link_libraries(app dep)"
    )
    quick.configure(MACHINE=quick.machine("8.6"), env={"CUDACXX": simulated("13.0") / "bin/nvcc"})
    assert quick.compiled_for("dep") == "75;86"


def test_link_time_optimisation_cannot_serve_a_gpu_through_ptx(quick, enter, simulated):
    properties = "CUDA_SEPARABLE_COMPILATION ON INTERPROCEDURAL_OPTIMIZATION ${lto}"
    quick.lists(f"{PROJECT}\n{APP}\nset_target_properties(app PROPERTIES {properties})")
    options = {"TOOLKIT": simulated("12.4"), "MACHINE": quick.machine("12.0", name="new.json")}
    enter("-Dlto=ON", succeeds=False, **options).says("INTERPROCEDURAL_OPTIMIZATION off", "12.8")
    enter("-Dlto=OFF", **options)


@pytest.mark.parametrize(("own", "expected"), [("", "86"), ("75", "75"), ("52", "86")])
def test_ptx_target_keeps_to_one_arch(quick, enter, own, expected):
    own = own and f"set(CMAKE_CUDA_ARCHITECTURES {own})"
    ptx = "add_library(p OBJECT main.cu)\nset_property(TARGET p PROPERTY CUDA_PTX_COMPILATION ON)"
    quick.lists(f"{PROJECT}\n{own}\n{ptx}")
    enter(MACHINE=quick.machine("8.6", "12.0", name="two.json"))
    assert code(quick, "p") == {f"sm_{expected}", f"compute_{expected}"}


def test_project_can_take_the_list_apart(quick, enter):
    name = "CMAKE_CUDA_ARCHITECTURES"
    loop = f"while({name})\nlist(POP_BACK {name} arch)\nmessage(<${{arch}}>)\nendwhile()"
    quick.lists(f"{PROJECT}\nset({name} 75 80)\n{loop}")
    enter().says("<90> <80> <75>")


def test_authors_flags_for_one_file_are_checked(quick):
    flags = "set_property(SOURCE main.cu PROPERTY COMPILE_OPTIONS -arch=sm_52)"
    quick.lists(f"include(CudaArchAuto)\n{PROJECT}\n{APP}\n{flags}")
    assert quick.configure(TARGETS="80").says("no longer supports sm_52").warns


@pytest.mark.usefixtures("each_cmake")
def test_list_may_go_through_cmakes_select_compute_arch(quick, enter):
    quick.lists(
        f"{PROJECT}\ninclude(FindCUDA/select_compute_arch)\n"
        'string(REGEX REPLACE ".$" ".\\\\0" dotted ${CMAKE_CUDA_ARCHITECTURES})\n'
        "cuda_select_nvcc_arch_flags(flags ${dotted})\n"
        f"set(CMAKE_CUDA_ARCHITECTURES OFF)\n{APP}\n"
        "target_compile_options(app PRIVATE ${flags})"
    )
    enter(MACHINE=quick.machine("12.0", name="new.json"))
    assert code(quick) == {"sm_90", "sm_120"}


@pytest.mark.usefixtures("each_cmake")
def test_a_target_is_not_taken_for_an_earlier_one_that_it_resembles(quick, enter):
    old = "-gencode=arch=compute_52,code=sm_52"
    differences = {
        "first": "",
        "options": f"target_compile_options(options PRIVATE {old})",
        "file": f"set_source_files_properties(file.cu PROPERTIES COMPILE_FLAGS {old})",
        "list": "set_property(TARGET list PROPERTY CUDA_ARCHITECTURES 75-real)",
        "last": "",
    }
    lists = f"set(CMAKE_CUDA_ARCHITECTURES 80-real)\n{PROJECT}"
    for name, line in differences.items():
        quick.write(f"{name}.cu", "")
        lists += f"\nadd_library({name} {name}.cu)\n{line}"
    quick.lists(lists)
    assert not enter().warns
    for name in differences:
        assert code(quick, name) == {"sm_75" if name == "list" else "sm_80", "sm_90"}, name


def test_a_sound_list_can_be_taken_apart_in_a_later_directory(quick, enter):
    quick.write(
        "sub/CMakeLists.txt",
        "foreach(turn RANGE 5)\nif(CMAKE_CUDA_ARCHITECTURES)\n"
        "list(POP_BACK CMAKE_CUDA_ARCHITECTURES arch)\nlist(APPEND seen ${arch})\n"
        'endif()\nendforeach()\nmessage("seen <${seen}>")',
    )
    quick.lists(f"{PROJECT}\nset(CMAKE_CUDA_ARCHITECTURES 80 90)\n{APP}\nadd_subdirectory(sub)")
    enter().says("seen <90;80>")
