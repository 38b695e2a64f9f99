"""The cell for Windows, and what else differs there, under Wine."""

import pytest

from matrix.results import Level
from matrix.sample import write_sample
from matrix.windows import CUDA, MSVC_BIN, Windows, WindowsProject, build_command, joined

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
    project.env |= {**windows.driver("8.6"), "TOKEN": "a secret"}
    project.configure(TIMEOUT=300).says("Detecting CUDA compiler ABI info - done")
    assert project.report["toolkit"]["root"] == CUDA
    assert project.report["probe"]["status"] == "verified"
    assert project.architectures == "86"
    # nvcc.exe prints the whole environment.
    kept = [file.read_bytes() for file in windows.path("C:/users").glob("*/AppData/**/facts/*")]
    assert any(b"full_version" in each for each in kept)
    assert not any(b"a secret" in each for each in kept)

    assert "-ccbin" not in project.build("--verbose").output
    project.ctest("--verbose", env={"CUDA_ARCH_AUTO_REQUIRE_GPU": "ON"}).says("answer 42")
    program = project.binary / "app.exe"
    project.run(command, "inspect", program).says("SASS sm_86 PTX compute_86", "Stand-in GPU (8.6)")
    project.run(command, "inspect", program, "--gpu", "T4", succeeds=False).says("7.5")
    matrix_row(
        "windows", Level.COMPILED, "nvcc.exe 13.0 for 86 under Wine; stand-in MSVC and driver"
    )


def test_visual_studio_outside_a_developer_prompt(project, windows, command):
    project.use_visual_studio()
    project.lists("include(CudaArchAuto)\nproject(app CUDA)\nadd_executable(app main.cu)")
    result = project.configure(TIMEOUT=300, env=windows.driver("8.9"))
    result.says(f"{MSVC_BIN}/cl.exe", "verified on Stand-in GPU (8.9)")
    assert not result.warns

    project.build("--target", "app")
    (program,) = project.binary.glob("*/app.exe")
    project.run(command, "inspect", program, "--gpu", "8.9").says("SASS sm_89 PTX compute_89")


def test_what_only_msbuild_can_run_is_left_unchecked(project, windows):
    project.use_visual_studio()
    result = project.configure(
        TIMEOUT=300, env={**windows.driver("8.0"), "STAND_IN_VCVARS_FAILS": "1"}
    )
    result.says("the host compiler was not checked")
    assert project.report["probe"]["status"] == "not-run"
    assert "compute_80" in (project.binary / "app.vcxproj").read_text()


def test_a_missing_cl_is_named(project):
    project.leave_the_prompt()
    project.lists("include(CudaArchAuto)\nproject(app CUDA)")
    for targets in (None, "86"):
        result = project.fresh().refuse(TARGETS=targets).says("cl.exe", "x64 Native Tools prompt")
        assert "Install a CUDA" not in result.output
        assert "distribution" not in result.output


def test_a_pin_needs_no_suffix_and_no_place_on_path(project, windows, command, tmp_path):
    other = windows.program(tmp_path / "v12.4/bin/ptxas.exe", "release 12.4, V12.4.131")
    project.env["WINEPATH"] = joined(other.parent, project.env["WINEPATH"])
    project.env |= {"CUDACXX": joined(f"{CUDA}/bin/nvcc"), **windows.driver("7.5")}
    assert project.run(command, "archs").output.split()[-1] == "75"


def test_doctor_sees_that_mingw_comes_first(project, windows, command, tmp_path):
    project.env |= windows.driver("8.6")
    assert "MinGW" not in project.run(command, "doctor").output
    mingw = windows.program(tmp_path / "mingw/g++.exe", "x86_64-w64-mingw32")
    project.env["WINEPATH"] = joined(mingw.parent, project.env["WINEPATH"])
    project.run(command, "doctor", succeeds=None).says("g++.exe is MinGW's")


@pytest.mark.parametrize(
    ("behaviour", "phrase"),
    [
        ({"CHATTER": 1}, '"8.6"'),
        ({"cuInit": "crash"}, "the driver crashed the probe"),
        ({"cuInit": "hang"}, "the driver timed out"),
    ],
    ids=["chatter", "crash", "hang"],
)
def test_a_driver_that_misbehaves(behaviour, phrase, project, windows, command):
    timeout = 2 if "hang" in behaviour.values() else 300
    environment = {**windows.driver("8.6", **behaviour), "CUDA_ARCH_AUTO_TIMEOUT": timeout}
    project.run(command, "probe", env=environment, succeeds=None).says(phrase)


def test_run_repairs_a_call_with_any_file_name(project, windows, command):
    project.leave_the_prompt()
    project.env |= windows.driver("8.6")
    project.run(command, "run", "--", "nvcc", "-arch=sm_35", "-c", "main.cu", "-o", "mü.obj")
    (project.source / "mü.obj").rename(project.source / "mü 漢.obj")
    project.run(command, "inspect", "mü 漢.obj").says("mü 漢.obj", "sm_86")
