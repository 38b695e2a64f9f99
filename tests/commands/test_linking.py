"""Subsets, dumps and GPU tests with real toolkits, on each CMake release and generator."""

import re
import shutil
from pathlib import Path

import pytest

from provision import require
from support.project import system_toolkit


@pytest.fixture
def linking(project):
    shutil.copytree(Path(__file__).with_name("linking"), project.source, dirs_exist_ok=True)
    return project


def kernels_by_capability(dump):
    """The kernels in the SASS that cuobjdump shows. It does not always tell 90a from 90."""
    parts = re.split(r"code for sm_(\d+)", dump)[1:]
    found = {}
    for number, code in zip(parts[::2], parts[1::2], strict=True):
        found.setdefault(number, set()).update(re.findall(r"Function : _Z\d+([a-z]+)Pi", code))
    return found


@pytest.mark.matrix
@pytest.mark.parametrize(
    ("toolkit", "cmake", "generator", "gpus", "others"),
    [
        # nvlink 12.9 fails on 90a PTX in a link for a later target.
        ("conda-12.9", "3.20", "Unix Makefiles", "90,120-real", {"120": {"portable"}}),
        # nvlink 13.2 drops 90a kernels from a link for 90.
        (
            "conda-13.2",
            "4.4",
            "Ninja Multi-Config",
            "H100,B200",
            {"100": {"portable", "blackwell"}},
        ),
    ],
)
def test_subsets_reach_the_program(linking, driver, toolkit, cmake, generator, gpus, others):
    linking.cmake = require(f"cmake-{cmake}") / "bin" / "cmake"
    linking.generator = generator
    linking.configure(TOOLKIT=require(toolkit), TARGETS=gpus)
    linking.build("--config", "Debug")

    dump = ("--config", "Debug", "--target", "uses_separable-dump")
    linking.build(*dump, succeeds=False).says("a dump needs cuobjdump and nvdisasm")
    result = linking.build(*dump, env={"PATH": f"/usr/bin:/bin:{require('tools')}/bin"})
    kernels = kernels_by_capability(result.says(".visible .entry").output)
    assert kernels == {"90": {"portable", "hopper"}, **others}

    result = linking.ctest("-C", "Debug", "-R", "separable", env=driver("8.6"))
    result.says("(8.6) lacks wgmma", "separable (Skipped)")


def test_subsets_run_on_this_machines_gpu(linking):
    linking.configure(TOOLKIT=system_toolkit(), TARGETS="portable")
    if linking.report["probe"]["status"] != "verified":
        pytest.skip("needs a GPU")
    linking.build()
    linking.ctest("-V", "-j2").says("portable: 42")
