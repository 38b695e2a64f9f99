"""Choosing a toolkit by what the project asks for, and advice that works when it is followed."""

import re
import shutil

import pytest

from provision import require
from support.decision import decide
from support.project import system_toolkit
from support.stand_in_toolkit import make_toolkit

AT_LEAST_12_9 = {
    "needs.range.low": "12.9",
    "needs.range.high": "",
    "needs.package": "find_package(CUDAToolkit 12.9)",
}
TELL_CMAKE_THE_FLAG = "set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)"


@pytest.fixture
def offer(project, simulated):
    def releases(text):
        roots = [simulated(release) for release in text.split()]
        project.env["CUDA_ARCH_AUTO_SEARCH_PATH"] = ";".join(map(str, roots))
        return roots

    return releases


def suggested(text):
    """The variables in the -D options that `text` suggests."""
    return dict(re.findall(r"-D(\w+)=([^\s']+)", text))


@pytest.mark.parametrize(
    ("needs", "expected"),
    [(AT_LEAST_12_9, "13.0"), ({"needs.standard": 20}, "12.4"), ({"needs.standard": 17}, "11.8")],
)
def test_first_toolkit_that_meets_the_needs_wins(project, offer, needs, expected):
    offer("11.8 12.4 13.0")
    report = decide(project, needs=needs, before=TELL_CMAKE_THE_FLAG, TARGETS="80")
    assert report["toolkit"]["version"] == expected


def test_advice_keeps_to_the_needed_releases(project, offer):
    offer("12.4")
    report = decide(project, needs=AT_LEAST_12_9, TARGETS="70")
    assert report["error_kind"] == "needs"
    assert "find_package(CUDAToolkit 12.9)" in report["error"]
    assert "Install CUDA 12.9," in report["error"]


@pytest.mark.parametrize(("header", "expected"), [("thrust/sort.h", "12.9"), ("cmath", "13.0")])
def test_old_standard_avoids_a_new_thrust_only_if_it_is_used(project, offer, header, expected):
    offer("13.0 12.9")
    project.write("main.cu", f"#include <{header}>\n")
    report = decide(project, needs={"needs.standard": 14}, TARGETS="80")
    assert report["toolkit"]["version"] == expected


def test_cmake_without_the_standard_is_named(quick):
    report = decide(quick, needs={"needs.standard": 20}, before="set(CMAKE_VERSION 3.22.1)")
    assert report["error_kind"] == "needs"
    assert "CMake 3.25.2" in report["error"]


def test_host_compiler_whose_library_lacks_the_standard_is_passed_over(quick):
    quick.write("old/optional", "#error no such header\n")
    old = quick.write("old/g++", f'#!/bin/sh\nexec g++ "-I{quick.source}/old" "$@"\n')
    old.chmod(0o755)
    for standard, is_kept in [(14, True), (17, False)]:
        report = decide(quick, needs={"needs.standard": standard}, CMAKE_CXX_COMPILER=old)
        assert (report["host_compiler"]["path"] == str(old)) == is_kept


def test_late_need_names_the_installed_toolkit_that_fits(project, offer):
    offer("12.4 13.0 12.9")
    late = """set(decision.settings.needs.range.low 12.9)
        _cuda_arch_auto_unmet_needs(unmet decision.toolkit decision.settings)
        _cuda_arch_auto_advise_other_toolkit(none decision 35)
        _cuda_arch_auto_advise_other_toolkit(advice decision "70-real;90")
        set(answer "${unmet}|${none}|${advice}")"""
    unmet, none, advice = decide(project, after=late, TARGETS="80")["answer"].split("|")
    assert "12.4" in unmet
    assert not none
    assert "--fresh" in advice
    assert decide(project, TARGETS="80", **suggested(advice))["toolkit"]["version"] == "12.9"


def test_cuda_version_taken_for_an_architecture_is_not_blamed_on_the_driver(quick):
    machine = quick.machine("12.0")
    error = decide(quick, MACHINE=machine, CMAKE_CUDA_ARCHITECTURES="130")["error"]
    assert "driver" not in error
    inputs = {"CMAKE_CUDA_ARCHITECTURES": suggested(error)["CMAKE_CUDA_ARCHITECTURES"]}
    assert decide(quick, MACHINE=machine, **inputs)["architectures"] == ["120"]


def test_jetson_is_sent_to_jetpack(quick, offer):
    machine = quick.machine("8.7", driver="12.6")
    error = decide(quick, MACHINE=machine)["error"]
    assert "to 12.6 from JetPack" in error
    assert "driver 580" not in error
    offer("13.0 12.6")
    assert decide(quick, MACHINE=machine)["architectures"] == ["87"]


def test_cuda_home_without_nvcc_gets_a_warning(project, simulated, tmp_path):
    project.env["PATH"] += f":{simulated('12.9')}/bin"
    assert "It has no nvcc" in decide(project, env={"CUDA_HOME": tmp_path})["warnings"]
    assert not decide(project)["warnings"]


def test_cufile_is_found_under_its_own_name(project, simulated):
    root = simulated("12.4", libraries=("cufile",))
    assert "cufile" in decide(project, TOOLKIT=root, COMPONENTS="cuFile")["toolkit"]["components"]


def test_failing_launcher_is_named_even_after_a_trial_without_it(quick):
    launcher = quick.write("cachewrap", "#!/bin/sh\necho cannot open a file >&2\nexit 1\n")
    launcher.chmod(0o755)
    quick.lists("include(CudaArchAuto)\nproject(app CUDA)")
    decide(quick)
    result = quick.refuse(env={"CMAKE_CUDA_COMPILER_LAUNCHER": launcher})
    result.says(launcher, "cannot open a file", "unset CMAKE_CUDA_COMPILER_LAUNCHER")
    quick.configure()


def test_cross_build_names_the_package_that_the_toolkit_lacks(project, tmp_path):
    root = make_toolkit(tmp_path / "cuda", "13.0")
    cross = "set(CMAKE_CROSSCOMPILING ON)\nset(CMAKE_SYSTEM_PROCESSOR aarch64)"
    library = root / "lib64/libcudart.so"
    for machine, kind in [(0x3E, "cross"), (0xB7, "")]:
        content = bytearray(library.read_bytes())
        content[18] = machine
        library.write_bytes(content)
        report = decide(project, before=cross, TOOLKIT=root, TARGETS="90", DOWNLOAD="ON")
        assert report["error_kind"] == kind
        assert ("cuda-cross-sbsa-13-0" in report["error"]) == bool(kind)


@pytest.mark.matrix
@pytest.mark.parametrize("other", [None, "conda-12.4", "wheel-13.5"])
def test_missing_or_mismatched_nvvm_is_named(project, tmp_path, other):
    real, root = system_toolkit(), tmp_path / "cuda"
    shutil.copytree(real / "bin", root / "bin", symlinks=True)
    for part in ("include", "lib64", "targets"):
        (root / part).symlink_to(real / part)
    if other:
        (root / "nvvm").symlink_to(next(require(other).glob("**/nvvm/bin/cicc")).parents[1])
    report = decide(project, TOOLKIT=root, TARGETS="80")
    assert report["error_kind"] == "nvvm", report["error"]
    assert "GCC" not in report["error"]
    (root / "nvvm").unlink(missing_ok=True)
    (root / "nvvm").symlink_to(real / "nvvm")
    assert not decide(project, TOOLKIT=root, TARGETS="80")["error"]
