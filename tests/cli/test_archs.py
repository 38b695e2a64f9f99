"""`archs`: the list on standard output, and everything else on standard error."""

import pytest

from cli import cuobjdump
from cli.command import SHARES_THE_BUILD, check
from cli.machines import machine_file
from cli.samples import SOURCES
from support.project import system_toolkit

pytestmark = SHARES_THE_BUILD


@pytest.mark.parametrize(
    ("dialect", "text"),
    [
        ("cmake", "86-real;120"),
        ("torch", "8.6 12.0+PTX"),
        ("tensorflow", "sm_86,compute_120"),
        ("opencv", "-DCUDA_ARCH_BIN=8.6,12.0 -DCUDA_ARCH_PTX=12.0"),
    ],
)
def test_the_list_for_a_machine(command, toolkits, tmp_path, dialect, text):
    file = machine_file(tmp_path / "m.json", "13.0", ("new", "12.0"), ("old", "8.6"))
    result = command("archs", "--format", dialect, "--machine", file, **toolkits("13.0"))
    assert (result.status, result.out, result.err) == (0, text + "\n", "")


def test_real_nvcc_builds_what_the_flags_say(command, tmp_path):
    nvcc = system_toolkit() / "bin/nvcc"
    flags = command("archs", "--format=nvcc", "--targets=T4", "--targets=8.0+PTX", CUDACXX=nvcc).out
    check(nvcc, "-fatbin", *flags.split(), SOURCES / "second.cu", "-o", tmp_path / "a.fatbin")
    built = {name for name, _ in cuobjdump.theirs(tmp_path / "a.fatbin")}
    assert built == {"sm_75", "compute_75", "sm_80", "compute_80"}


def test_variables_apply_and_the_option_wins(command, toolkits):
    variables = {"CUDAARCHS": "8.9", **toolkits("13.0")}
    assert command("archs", **variables).out == "89-real\n"
    assert command("archs", "--targets", "H100", **variables).out == "90\n"


def test_the_fallback_is_not_silent(command, toolkits, tmp_path):
    file = machine_file(tmp_path / "m.json", "13.0")
    result = command("archs", "--json", "--machine", file, **toolkits("13.0"))
    assert result.json["architectures"] == ["75-real", "80-real", "90-real", "100-real", "120"]
    assert result.json["warnings"][0].startswith("no GPU was seen")
    assert "warning: no GPU was seen" in result.err


def test_a_refusal_of_the_fallback_says_that_no_gpu_was_seen(command, toolkits, tmp_path):
    file = machine_file(tmp_path / "m.json", "13.0")
    result = command("archs", "--format=kokkos", "--machine", file, **toolkits("13.0"))
    assert (result.status, result.out) == (1, "")
    assert "No GPU was seen" in result.err


def test_json_names_the_toolkit_and_the_host_compiler(command, toolkits):
    reply = command("archs", "--json", "--targets=6.1", **toolkits("13.0", "12.9")).json
    assert reply["toolkit"]["version"] == reply["toolkit_version"] == "12.9"
    assert reply["toolkit"]["nvcc"].endswith("/12.9/bin/nvcc")
    assert reply["host_compiler"]["path"] == "/usr/bin/c++"
    assert command("archs", "--json", "--targets=6.1", **toolkits()).json["toolkit"] is None


def test_a_dialect_that_builds_more_says_so(command, toolkits):
    result = command("archs", "--format=visual-studio", "--targets=8.6", **toolkits("13.0"))
    assert (result.status, result.out) == (0, "compute_86,sm_86\n")
    assert "builds that code and more" in result.err


def test_a_list_for_a_later_toolkit_names_it(command, toolkits):
    result = command("archs", "--targets=RTX 5090", **toolkits("12.4", "12.9"))
    assert result.out == "120\n"
    assert "the list is for CUDA 12.9 at" in result.err


@pytest.mark.parametrize(
    ("targets", "pin", "text", "release"),
    [("K80, A100", "", "37-real;80", "11.8"), ("RTX 5090", "12.4", "90-virtual", "12.4")],
)
def test_with_no_toolkit_a_release_is_assumed(command, toolkits, targets, pin, text, release):
    result = command("archs", "--targets", targets, CUDA_ARCH_AUTO_TOOLKIT=pin, **toolkits())
    assert (result.status, result.out) == (0, text + "\n")
    assert f"no toolkit was found, so the list is for CUDA {release}" in result.err


@pytest.mark.parametrize(
    ("options", "status", "words"),
    [
        (["--targets=GTX 750 Ti"], 1, "The last release for 5.0 is CUDA 12.9"),
        (["--targets=90a", "--format=opencv"], 1, "no a or f targets"),
        (["--targets=sm_9x; $(a) [b"], 2, "cannot use --targets.\n    sm_9x; $(a) [b"),
        (["--format=bazel"], 2, "Dialects: cmake"),
        (["--machine=missing.json"], 2, "missing.json does not exist"),
    ],
)
def test_a_refusal_prints_no_list_and_downloads_nothing(command, toolkits, options, status, words):
    result = command("archs", *options, CUDA_ARCH_AUTO_DOWNLOAD="ON", **toolkits("13.0"))
    assert (result.status, result.out) == (status, "")
    assert words in result.err
