"""What every way in must lead to: a user's project that detects, builds and verifies."""

import os

import pytest

from matrix.binaries import code_of, embedded_code
from support.checkout import copy_checkout
from support.pages import snippet
from support.project import ROOT

PROGRAM = """
add_executable(app main.cu)
enable_testing()
cuda_arch_auto_add_test(NAME multiplies COMMAND app)
"""


@pytest.fixture
def checkout(tmp_path):
    return copy_checkout(tmp_path / "checkout")


@pytest.fixture
def turing(driver):
    """A stand-in GPU. What is built for it runs on any real one that a current toolkit supports."""
    return driver("7.5")


@pytest.fixture
def main_job(project, turing, tmp_path):
    """Call it with a heading of docs/install.md: it runs the project that starts as shown there."""

    def run(heading, **variables):
        start = snippet(ROOT / "docs/install.md", heading, "cmake")
        project.write("CMakeLists.txt", start + PROGRAM)
        project.write("main.cu", (ROOT / "examples/minimal/main.cu").read_text())
        # With an empty cache, the probes must be built from the sources that came with the modules.
        project.env["CUDA_ARCH_AUTO_CACHE_DIR"] = tmp_path / "cache"
        assert not project.configure(env=turing, CMAKE_MODULE_PATH=None, **variables).warns
        assert project.report["probe"]["status"] == "verified"
        project.build()
        assert embedded_code(project.binary / "app") == code_of(["75"])
        require_gpu = {"CUDA_ARCH_AUTO_REQUIRE_GPU": os.environ.get("CUDA_ARCH_AUTO_REQUIRE_GPU")}
        project.ctest(env=require_gpu).says("multiplies", "1/1 Test", "100% tests passed")
        assert f"{ROOT}/cmake" not in (project.binary / "build.ninja").read_text()

    return run
