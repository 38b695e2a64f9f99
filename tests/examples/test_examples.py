"""Each example as a user meets it: a project of its own, built in a bare environment."""

import os
import re

import pytest

from provision import require
from support.project import ROOT, Project

EXAMPLES = ROOT / "examples"
# The Python extension is built by pip, in tests/packaging.
NAMES = sorted(
    path.parent.name
    for path in EXAMPLES.glob("*/CMakeLists.txt")
    if not path.with_name("pyproject.toml").exists()
)


def configure(project, source, **variables):
    """The examples find the modules by themselves."""
    project.source = source
    return project.configure(CMAKE_MODULE_PATH=None, **variables)


def outcomes(result):
    """Each test in ctest's output, with Passed, Skipped or Failed."""
    return dict(re.findall(r"#\d+: (\S+) \.+ *\**(\w+)", result.output))


@pytest.fixture(
    scope="module",
    params=[pytest.param(name, marks=pytest.mark.xdist_group(name)) for name in NAMES],
)
def example(request, tmp_path_factory, home):
    """Built for this machine's GPUs, or else for the one that needs every example's code."""
    project = Project(tmp_path_factory.mktemp(request.param), home)
    result = configure(project, EXAMPLES / request.param, FALLBACK="H100", succeeds=None)
    if result.status != 0:
        lack = re.search(r"\blacks (cufft|thrust|nvtx)\b", result.output)
        assert lack, result.output
        pytest.skip(f"left out: the toolkit has no {lack[1]}")
    project.build()
    return project


def test_builds_and_says_why_its_tests_cannot_run(example):
    hidden = {"CUDA_VISIBLE_DEVICES": ""}
    skipped = outcomes(example.ctest(env=hidden).says("No GPU was seen"))
    assert f"examples.{example.source.name}" in skipped
    assert set(skipped.values()) == {"Skipped"}

    required = example.ctest(env={**hidden, "CUDA_ARCH_AUTO_REQUIRE_GPU": "ON"}, succeeds=False)
    assert outcomes(required) == dict.fromkeys(skipped, "Failed")


def test_passes_on_a_gpu(example):
    settings = ("CUDA_ARCH_AUTO_REQUIRE_GPU", "CUDA_VISIBLE_DEVICES")
    result = example.ctest("--output-on-failure", env={name: os.getenv(name) for name in settings})
    if reason := re.search(r"GPU tests will skip\. (.*)", result.output):
        pytest.skip(reason[1])
    assert set(outcomes(result).values()) == {"Passed"}


def test_fleet_is_built_for_its_machine_files_and_not_for_this_gpu(project, driver):
    configure(project, EXAMPLES / "fleet", env=driver("12.0"))
    assert project.compiled_for("fleet") == "75-real;80-real;90"


@pytest.mark.parametrize(("gpus", "has_wgmma"), [("A100, H100", True), ("A100", False)])
def test_the_wgmma_file_is_built_only_for_hopper(project, gpus, has_wgmma):
    configure(project, EXAMPLES / "hopper-wgmma", TARGETS=gpus)
    commands = project.run("ninja", "-C", project.binary, "-t", "commands").output.splitlines()
    targets = {
        source[1]: set(re.findall(r"\bsm_(\w+)", line))
        for line in commands
        if (source := re.search(r"/(\w+\.cu)\"? -o", line))
    }
    assert targets.get("hopper.cu") == ({"90a"} if has_wgmma else None)
    assert targets["portable.cu"] == ({"80", "90"} if has_wgmma else {"80"})


@pytest.mark.matrix
def test_the_main_project_lists_every_example_with_an_old_gpu_and_no_cufft(project):
    result = configure(project, ROOT, TOOLKIT=require("conda-12.4"), TARGETS="GTX 750 Ti")
    result.says("Example cufft-nvtx is left out: this toolkit has no cufft")
    assert outcomes(project.ctest("-R", "cufft")) == {"examples.cufft-nvtx": "Skipped"}
    listed = re.findall(r": examples\.([\w-]+)$", project.ctest("-N").output, re.MULTILINE)
    assert sorted(listed) == NAMES
