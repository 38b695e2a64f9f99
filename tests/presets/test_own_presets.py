"""The project's own presets, with real toolkits."""

import os
import re
from pathlib import Path

import pytest

from matrix.binaries import code_of, embedded_code
from provision import home as provisioned
from support.checkout import copy_checkout

pytestmark = pytest.mark.matrix


@pytest.fixture
def checkout(project, tmp_path):
    project.source = copy_checkout(tmp_path / "a checkout")
    # One architecture in place of five, where there is no GPU.
    project.env["CUDA_ARCH_AUTO_FALLBACK"] = "75"
    return project


def test_default_detects_builds_and_verifies(checkout):
    checkout.binary = checkout.source / "build/default"
    result = checkout.run(checkout.cmake, "--workflow", "--preset", "default")
    result.says("100% tests passed", "kernels.vector_add", "examples.minimal")
    assert bool(re.search(r"kernels.vector_add .*Passed", result.output)) == bool(
        checkout.report["devices"]
    )
    program = checkout.binary / "tests/kernels/verify_kernels"
    assert embedded_code(program) == code_of(checkout.report["architectures"])


def test_sanitize_adds_line_information_and_a_test_for_each_tool(checkout):
    checkout.binary = checkout.source / "build/sanitize"
    checkout.run(checkout.cmake, "--preset", "sanitize", env={"CUDAFLAGS": "-DFROM_THE_USER"})
    assert checkout.cache["CMAKE_CUDA_FLAGS"] == "-lineinfo -DFROM_THE_USER"
    tools = ("memcheck", "racecheck", "initcheck", "synccheck")
    checkout.ctest("--show-only").says(*(f"kernels.atomics.{tool}" for tool in tools))


def test_only_bootstrap_downloads_a_toolkit(checkout, tmp_path):
    # The package manager needs the user's own network settings.
    checkout.env = {
        **{name: value for name, value in os.environ.items() if "CUDA" not in name.upper()},
        "CONDA_PKGS_DIRS": provisioned() / ".conda-packages",
        "CUDA_ARCH_AUTO_CACHE_DIR": tmp_path / "cache",
        "CUDA_ARCH_AUTO_SEARCH_PATH": tmp_path / "nothing",
    }
    checkout.run(checkout.cmake, "--preset", "default", succeeds=False)
    checkout.run(checkout.cmake, "--preset", "bootstrap")
    checkout.binary = checkout.source / "build/bootstrap"
    assert Path(checkout.report["toolkit"]["root"]).is_relative_to(tmp_path / "cache")
    checkout.build("--target", "minimal")
