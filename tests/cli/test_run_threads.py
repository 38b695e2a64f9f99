"""Idle cores under `run`."""

import subprocess

import pytest

from cli.builds import Build
from cli.command import SHARES_THE_BUILD
from support.project import ROOT, system_toolkit

pytestmark = SHARES_THE_BUILD


@pytest.fixture(scope="module")
def build(command, tmp_path_factory):
    """A build on a pretended machine with 16 idle cores."""
    folder = tmp_path_factory.mktemp("threads")
    source = ROOT / "tests/modules/pretend_machine.cpp"
    subprocess.run(["g++", "-shared", "-fPIC", source, "-ldl", "-o", folder / "lib"], check=True)
    variables = {"LD_PRELOAD": folder / "lib", "PRETEND_ROOT": folder}
    return Build(command, folder, CUDA_ARCH_AUTO_TOOLKIT=system_toolkit(), **variables)


@pytest.mark.parametrize(
    ("flags", "switch", "is_split"),
    [
        ([], "", True),
        ([], " Off", False),
        (["-t2"], "", False),
        (["-rdc", "true"], "", False),
        (["-dryrun"], "", False),
    ],
)
def test_a_compile_uses_idle_cores_unless_told_otherwise(flags, switch, is_split, build):
    call = "nvcc", "-v", "-cubin", *flags, "k.cu"
    result = build.run("--targets=H100", "--", *call, CUDA_ARCH_AUTO_PARALLEL=switch)
    assert "ptxas" in result.err
    assert ("--split-compile=8" in result.err) == is_split
