"""The verdicts of `inspect` on real programs, held against what a GPU makes of them."""

import os
import subprocess

import pytest

from cli.command import SHARES_THE_BUILD, Command
from cli.samples import Samples, nvcc_of

pytestmark = SHARES_THE_BUILD

RDC = "-rdc=true"

# The toolkit (None: the machine's own), the code, nvcc's flags, and what came of a launch on Hopper
# (9.0) with a CUDA 13.0 driver, where the machine's toolkit was 13.0 too.
LAUNCHES = [
    (None, "s90", (), "native"),
    (None, "s90a", (), "native"),
    (None, "s80", (), "fails"),
    (None, "p80", (), "jit"),
    (None, "s89 p89", (), "jit"),
    (None, "s100 p100", (), "fails"),
    (None, "s90 / s80", (), "partial"),
    (None, "p90a", (), "jit"),
    (None, "s90 / p80", (), "jit"),
    (None, "s80 p80", (RDC,), "jit"),
    (None, "s90", (RDC,), "native"),
    (None, "s80", (RDC,), "fails"),
    (None, "p80", (RDC,), "jit"),
    (None, "s90 / s80", (RDC,), "partial"),
    (None, "s90 / p80", (RDC,), "native"),
    (None, "s80 p80 / s80", (RDC,), "partial"),
    ("conda-13.2", "s90", (), "native"),
    ("conda-13.2", "p80", (), "fails"),
    ("conda-12.9", "s50 p50", (), "jit"),
    ("debian-11.2", "p86", (), "jit"),
    ("debian-11.2", "s86", (), "fails"),
]


def as_parameter(launch):
    toolkit, code, flags, _ = launch
    name = " ".join([toolkit or "system", code, *flags])
    return pytest.param(launch, id=name, marks=[pytest.mark.matrix] if toolkit else [])


each_launch = pytest.mark.parametrize("launch", [*map(as_parameter, LAUNCHES)])


def program_of(launch, samples, directory):
    toolkit, code, flags, _ = launch
    return (Samples(directory, nvcc_of(toolkit)) if toolkit else samples).program(code, *flags)


def fate_of(program):
    """Launches the program, and gives the verdict that fits what happened."""

    def ran(**variables):
        environment = {**os.environ, "CUDA_CACHE_DISABLE": "1", **variables}
        done = subprocess.run([program], capture_output=True, text=True, env=environment)
        return [line.endswith(": ran") for line in done.stdout.splitlines()]

    kernels = ran()
    assert kernels
    if not all(kernels):
        return "partial" if any(kernels) else "fails"
    return "native" if all(ran(CUDA_DISABLE_PTX_JIT="1")) else "jit"


@each_launch
def test_verdict_is_what_hopper_did(command, samples, tmp_path, launch):
    toolkit, *_, fate = launch
    driver = "13.0" if toolkit else None
    assert command.verdict(program_of(launch, samples, tmp_path), "9.0", driver) == fate


@pytest.fixture(scope="module")
def beside_the_gpu(command):
    """The command in the environment that the programs get, and the GPU that they launch on."""
    local = Command(command.path, dict(os.environ))
    devices = local("probe").json["devices"]
    if not devices:
        assert not os.environ.get("CUDA_ARCH_AUTO_REQUIRE_GPU"), "no GPU"
        pytest.skip("no GPU")
    return local, devices[0]["compute_capability"]


@each_launch
def test_verdict_is_what_this_gpu_does(beside_the_gpu, samples, tmp_path, launch):
    local, capability = beside_the_gpu
    program = program_of(launch, samples, tmp_path)
    report = local("inspect", "--json", program).json
    position = [gpu["compute_capability"] for gpu in report["gpus"]].index(capability)
    assert report["files"][0]["verdicts"][position] == fate_of(program)
