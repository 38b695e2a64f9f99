"""Configuring a build tree again."""

import re
import shutil

import pytest

from support.project import MODULES, USUAL, system_toolkit
from support.stand_in_toolkit import make_toolkit


def test_same_facts_rebuild_nothing(quick, driver):
    quick.configure(env=driver("8.6"))
    quick.build()
    report = quick.report
    quick.configure(env=driver("8.6"))
    quick.build().says("no work to do")
    assert quick.report == report


@pytest.mark.usefixtures("each_cmake")
def test_commands_stay_the_same(project):
    project.lists(USUAL + 'message(STATUS "host is ${CMAKE_CUDA_HOST_COMPILER}")')
    project.configure().says("host is /")
    commands = project.commands()
    project.configure().says("host is /")
    assert project.commands() == commands


@pytest.mark.usefixtures("each_cmake")
def test_list_follows_a_new_gpu_and_outlasts_a_missing_one(quick, driver):
    for gpus, expected in [(["8.6"], "86"), (["9.0"], "90"), ([], "90"), ([], "90")]:
        quick.configure(env=driver(*gpus))
        assert quick.compiled_for() == expected


@pytest.mark.usefixtures("each_cmake")
def test_users_value_sticks_even_if_it_equals_our_result(quick, driver):
    quick.configure(env=driver("8.6"))
    quick.configure(env=driver("8.6"), CMAKE_CUDA_ARCHITECTURES="86")
    assert quick.configure(env=driver("9.0", "7.5")).warns
    assert quick.compiled_for() == "86"
    quick.configure(env=driver("9.0"), CMAKE_CUDA_ARCHITECTURES="")
    assert quick.compiled_for() == "90"


def test_projects_value_sticks_even_if_it_equals_our_result(quick, driver):
    quick.configure(env=driver("8.6"))
    quick.lists("set(CMAKE_CUDA_ARCHITECTURES 86)\n" + USUAL).configure(env=driver("9.0"))
    assert quick.compiled_for() == "86"


@pytest.mark.parametrize("name", ["CUDA_ARCH_AUTO_TARGETS", "CUDAARCHS"])
def test_environment_is_remembered_until_it_gives_another(quick, name):
    quick.configure(MACHINE=quick.machine("12.0"))
    for value, expected in [("8.0+PTX", "80"), (None, "80"), ("90", "90"), ("", "120")]:
        quick.configure(env={name: value})
        assert quick.compiled_for() == expected
    quick.refuse(env={name: "nonsense"})
    quick.configure()
    assert not [
        key for key in quick.cache if key in ("CUDA_ARCH_AUTO_TARGETS", "CUDA_ARCH_AUTO_FALLBACK")
    ]


def test_order_of_the_inputs(quick):
    env = {"CUDA_ARCH_AUTO_TARGETS": "75"}
    quick.configure(env=env, TARGETS="80")
    assert quick.compiled_for() == "80"
    quick.configure(env={**env, "CUDAARCHS": "86"})
    assert quick.compiled_for() == "86"
    quick.configure(env={**env, "CUDAARCHS": "86"}, CMAKE_CUDA_ARCHITECTURES="89")
    assert quick.compiled_for() == "89"


def test_new_gpu_that_needs_another_toolkit_asks_for_a_fresh_tree(project, simulated):
    project.env["CUDA_ARCH_AUTO_SEARCH_PATH"] = f"{simulated('13.0')}:{simulated('12.9')}"
    project.configure(MACHINE=project.machine("9.0"))
    project.refuse(MACHINE=project.machine("7.0")).says("--fresh", "12.9")
    project.fresh().configure(MACHINE=project.machine("7.0"))
    project.configure(MACHINE=project.machine("9.0"))
    assert project.report["toolkit"]["version"] == "12.9"


@pytest.mark.parametrize("lists", [USUAL, "project(app CXX CUDA)\ninclude(CudaArchAuto)"])
def test_changed_compiler_is_refused_and_costs_no_option(project, simulated, lists, each_cmake):
    if each_cmake == "4.5" and lists != USUAL:
        pytest.skip("CMake 4.5 has resolved to delete the cache before it reaches the include")
    first, second = (simulated(release) / "bin/nvcc" for release in ("13.0", "12.9"))
    project.lists(lists).configure("-DMINE=kept", CMAKE_CUDA_COMPILER=first)
    project.refuse(CMAKE_CUDA_COMPILER=second).says("--fresh", "13.0", "12.9")
    project.configure()
    assert (project.cache["MINE"], project.report["toolkit"]["version"]) == ("kept", "13.0")


def test_toolkit_that_is_upgraded_or_removed_asks_for_a_fresh_tree(project, tmp_path):
    root = make_toolkit(tmp_path / "cuda", "12.4")
    project.configure(SEARCH_PATH=root)
    shutil.rmtree(root)
    make_toolkit(root, "12.9")
    project.refuse().says("12.4.99", "12.9.99", "--fresh")
    shutil.rmtree(root)
    project.refuse().says("is gone", "--fresh")


@pytest.mark.usefixtures("each_cmake")
def test_failed_first_configure_spoils_nothing(quick):
    quick.lists(
        USUAL + 'message("pointer ${CMAKE_CXX_SIZEOF_DATA_PTR} ${CMAKE_CXX_COMPILER_WORKS}")'
    )
    quick.refuse("-DMINE=kept", TARGETS="sm_35").says("11.8")
    assert "11.8" in quick.report["error"]
    quick.configure(TARGETS="80").says("pointer 8 TRUE")
    assert (quick.compiled_for(), quick.cache["MINE"]) == ("80", "kept")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("TIMEOUT", "soon"),
        ("DOWNLOAD", "maybe"),
        ("COMPONENTS", "cublaz"),
        ("TOOLKIT", "12.4...11"),
    ],
)
def test_bad_input_is_named(quick, name, value):
    quick.refuse(**{name: value}).says(f"CUDA_ARCH_AUTO_{name}", value)


def test_each_configure_decides_anew(project, driver, tmp_path):
    pin = tmp_path / "cuda"
    pin.symlink_to(system_toolkit())
    name = 'GPU "${PATH}"; @CMAKE_ROOT@ \\n'
    project.env |= driver("8.6", name=name)
    outputs = [project.configure(TOOLKIT=pin).output for _ in range(3)]
    assert re.findall("CudaArchAuto.*", outputs[2]) == re.findall("CudaArchAuto.*", outputs[0])
    assert project.report["devices"][0]["name"] == name

    project.refuse(env=driver("8.6", name=name, IDLE=1)).says("wrong value")
    project.configure()
    assert project.report["error"] == ""
    project.configure(env=driver("9.0"))
    assert project.compiled_for() == "90"
    pin.unlink()
    pin.symlink_to(make_toolkit(tmp_path / "other", "12.9"))
    project.refuse(env=driver("9.0")).says("--fresh")


def test_updated_modules_count_in_an_existing_tree(quick, tmp_path):
    modules = shutil.copytree(MODULES, tmp_path / "modules")
    for _ in range(2):
        quick.configure(CMAKE_MODULE_PATH=modules, TARGETS="H100")
    table = modules / "CudaArchAuto/data/Products.cmake"
    table.write_text(re.sub(r'("H100 +\| )90', r"\g<1>89", table.read_text()))
    quick.configure(CMAKE_MODULE_PATH=modules)
    assert quick.compiled_for() == "89"
