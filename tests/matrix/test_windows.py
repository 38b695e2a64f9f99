"""The cell for Windows, and what else differs there, under Wine."""

import pytest

from matrix.results import Level
from matrix.sample import write_sample
from matrix.windows import CUDA, Windows, WindowsProject, build_command

pytestmark = [pytest.mark.matrix, pytest.mark.xdist_group("windows")]


@pytest.fixture(scope="module")
def windows(tmp_path_factory, request):
    machine = Windows(tmp_path_factory.mktemp("windows"))
    request.addfinalizer(machine.stop)  # noqa: PT021 (it must run if the start fails, too)
    return machine.start().install()


@pytest.fixture(scope="module")
def command(tmp_path_factory):
    return build_command(tmp_path_factory.mktemp("command for Windows"))


@pytest.fixture
def project(tmp_path, windows):
    return WindowsProject(tmp_path, windows)


def test_cell(project, windows, command, matrix_row):
    matrix_row("windows", Level.COMPILED)
    write_sample(project)
    project.env |= windows.driver("8.6")
    project.configure(TIMEOUT=300).says("Detecting CUDA compiler ABI info - done")
    assert project.report["toolkit"]["root"] == CUDA
    assert project.report["probe"]["status"] == "verified"
    assert project.architectures == "86"

    project.build()
    project.ctest("--verbose", env={"CUDA_ARCH_AUTO_REQUIRE_GPU": "ON"}).says("answer 42")
    program = project.binary / "app.exe"
    project.run(command, "inspect", program).says("SASS sm_86 PTX compute_86", "Stand-in GPU (8.6)")
    project.run(command, "inspect", program, "--gpu", "T4", succeeds=False).says("7.5")
    matrix_row(
        "windows", Level.COMPILED, "nvcc.exe 13.0 for 86 under Wine; stand-in MSVC and driver"
    )
