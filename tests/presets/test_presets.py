"""The reusable presets, in a user's project with simulated toolkits."""

import json
import re
import shutil

import pytest

from matrix.cells import CELLS
from support.pages import snippet
from support.project import ROOT, USUAL
from support.stand_in_toolkit import built_for, make_toolkit

MAJORS = ["8", "9", "10", "11", "12", "13"]
PAGE = ROOT / "docs/presets-and-ci.md"


@pytest.fixture(scope="module")
def toolkits(tmp_path_factory):
    directory = tmp_path_factory.mktemp("toolkits")
    releases = ("13.2", "12.9", "12.4", "11.8", "10.2", "9.2", "8.0")
    return {release: make_toolkit(directory / release, release) for release in releases}


@pytest.fixture
def user(project, toolkits):
    """A project that has copied cmake/ and presets/, with the CMakePresets.json of the manual."""
    for folder in ("cmake", "presets"):
        shutil.copytree(ROOT / folder, project.source / folder)
    project.write("CMakePresets.json", snippet(PAGE, "Using the presets in your project", "json"))
    head = 'set(CMAKE_MODULE_PATH "${CMAKE_SOURCE_DIR}/cmake")\n'
    project.lists(head + USUAL + "enable_testing()\nadd_test(NAME starts COMMAND app)")
    project.env["CUDA_ARCH_AUTO_SEARCH_PATH"] = ";".join(map(str, toolkits.values()))
    project.env["CUDA_VISIBLE_DEVICES"] = ""
    return project


def workflow(project, preset, **options):
    project.binary = project.source / "build" / preset
    return project.run(project.cmake, "--workflow", "--preset", preset, **options)


def listed(project, kind):
    """The names of the presets of one kind, as CMake lists them."""
    output = project.run(project.cmake, f"--list-presets={kind}").output
    return set(re.findall(r'^  "(.*?)"', output, re.MULTILINE))


def test_each_name_is_a_preset_of_every_kind(project):
    project.source = ROOT
    names = listed(project, "configure")
    releases = [*MAJORS, *(cell.release for cell in CELLS if cell.release)]
    assert names >= {"default", "bootstrap", "portable", "sanitize", "cli"}
    assert names >= {f"cuda-{release}" for release in releases}
    assert listed(project, "build") == listed(project, "workflow") == names
    assert listed(project, "test") == names - {"cli"}
    assert names == set(
        re.findall(r"`([a-z][\w.-]*)`(?=[^|]*\|[^|]*\|[^|]*json)", PAGE.read_text())
    )


@pytest.mark.parametrize("major", MAJORS)
def test_a_file_stands_alone_and_each_preset_pins_its_own_name(major, user):
    file = f"presets/cuda-{major}.json"
    user.write("CMakePresets.json", json.dumps({"version": 6, "include": [file]}))
    user.lists('project(app NONE)\nmessage("pin <${CUDA_ARCH_AUTO_TOOLKIT}>")')
    for name in listed(user, "workflow"):
        assert re.fullmatch(rf"cuda-{major}(\.\d)?", name)
        result = workflow(user, name).says(f"pin <{name.removeprefix('cuda-')}>")
        assert re.findall(
            r'Executing workflow step \d of 3: (\w+) preset "(.*)"', result.output
        ) == [(step, name) for step in ("configure", "build", "test")]
        assert "CUDA_ARCH_AUTO_DOWNLOAD" not in result.output


@pytest.mark.parametrize(("preset", "release"), [("cuda-8", "8.0"), ("cuda-12.4", "12.4")])
def test_a_workflow_builds_and_tests_with_its_toolkit(preset, release, user, toolkits):
    workflow(user, preset).says("100% tests passed")
    assert user.report["toolkit"]["root"] == str(toolkits[release])
    workflow(user, preset).says("no work to do")


def test_portable_ignores_the_local_gpu(user, driver):
    workflow(user, "portable", env={**driver("8.6"), "CUDA_VISIBLE_DEVICES": None})
    sass = {f"sm_{target}" for target in (75, 80, 90, 100, 120)}
    assert built_for(user.binary / "app") == {*sass, "compute_120"}


def test_a_users_preset_inherits_a_pin(user):
    user.run(user.cmake, "--preset", "cluster")
    user.binary = user.source / "build/cluster"
    assert (user.report["toolkit"]["version"], user.architectures) == ("12.9", "80-real;90")


def test_a_missing_toolkit_gets_the_command_and_no_download(user, tmp_path):
    installer = user.write("bin/micromamba", f'#!/bin/sh\ntouch "{tmp_path}/downloaded"\nexit 1\n')
    installer.chmod(0o755)
    user.env["PATH"] = f"{installer.parent}:{user.env['PATH']}"
    command = "CUDA_ARCH_AUTO_DOWNLOAD=ON cmake --workflow --preset cuda-12.0"
    workflow(user, "cuda-12.0", succeeds=False).says(command)
    assert not (tmp_path / "downloaded").exists()

    user.run("sh", "-c", command, succeeds=False)
    assert (tmp_path / "downloaded").exists()


def test_a_release_that_cannot_be_downloaded_gets_its_package(user):
    result = workflow(user, "cuda-11.2", succeeds=False)
    result.says("CUDA 11.2", "nvidia-cuda-toolkit", "cuda-toolkit-archive")
