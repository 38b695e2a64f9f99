"""The libraries that a program loads, held against the system's own loader."""

import re
import subprocess

import pytest

from cli import windows
from cli.command import SHARES_THE_BUILD
from cli.linked import link
from cli.synthetic import container
from support.project import system_toolkit

pytestmark = SHARES_THE_BUILD


def search_path(kind, folders):
    return f"-Wl,--{'enable' if kind == 'RUNPATH' else 'disable'}-new-dtags,-rpath,{folders}"


@pytest.mark.parametrize("kind", ["RPATH", "RUNPATH"])
@pytest.mark.parametrize("variable", ["", "other", "missing::other"])
def test_libraries_are_found_where_the_loader_finds_them(command, tmp_path, kind, variable):
    inner = link(tmp_path / "app/lib/libinner.so", code="s80")
    outer = link(tmp_path / "app/lib/libouter.so", inner, "-lm")
    link(tmp_path / "other/libouter.so", inner)
    (tmp_path / "app/arm").mkdir()
    data = outer.read_bytes()
    (tmp_path / "app/arm/libouter.so").write_bytes(data[:18] + b"\xf3" + data[19:])
    folders = search_path(kind, "$ORIGIN/../arm:${ORIGIN}/../lib")
    program = link(tmp_path / "app/bin/app", outer, folders, f"-Wl,-rpath-link,{inner.parent}")
    (tmp_path / "link").symlink_to(program)

    environment = {"LD_LIBRARY_PATH": variable, "LD_TRACE_LOADED_OBJECTS": "1"}
    trace = subprocess.run(
        ["./link"], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    theirs = dict(re.findall(r"(\S+) => (?:not found|(\S+))", trace.stdout))
    result = command(
        "inspect", "--json", "--gpu=8.0", "link", cwd=tmp_path, LD_LIBRARY_PATH=variable
    )
    ours = {each["name"]: each["path"] for each in result.json["files"][0]["libraries"]}
    assert len(theirs) >= 3
    for name, path in theirs.items():
        assert (tmp_path / ours[name]).resolve() == (tmp_path / path).resolve(), name
    # Only an RPATH serves the libraries' own needs too.
    assert result.status == (0 if kind == "RPATH" else 3)


def test_kernels_in_a_library_count_and_own_code_comes_first(command, tmp_path):
    kernels = link(tmp_path / "liba.so", code="s90")
    cublas = link(tmp_path / "libcublas.so.13", code="s80 s86 s90")
    flags = (cublas, kernels, search_path("RUNPATH", "$ORIGIN"))
    assert command.verdict(link(tmp_path / "host", *flags), "8.6") == "fails"
    link(tmp_path / "zapp", *flags, code="s86 s90")
    result = command("inspect", "zapp", "--gpu=8.6", cwd=tmp_path)
    assert result.status == 3
    assert re.match(
        r"zapp\n.*liba.so, loaded by zapp\n.*Other binaries: 1 native", result.out, re.S
    )
    assert command("inspect", "zapp", "--gpu=9.0", cwd=tmp_path).status == 0


@pytest.mark.parametrize(
    ("needed", "here", "elsewhere"),
    [("libcudart.so.7", 1, 0), ("libcublas.so.7", 1, 3), ("libown.so", 1, 3)],
)
def test_a_library_that_is_not_found(command, driver, tmp_path, needed, here, elsewhere):
    library = link(tmp_path / "away" / needed)
    program = link(tmp_path / "app", library, code="s86")
    local = command("inspect", program, **driver("8.6"))
    assert (local.status, f"{needed}: the loader cannot find it" in local.out) == (here, True)
    assert "rebuild" not in local.out
    assert command("inspect", program, "--gpu=8.6").status == elsewhere
    assert command("inspect", program, "--allow", needed, **driver("8.6")).status == 0
    plugin = link(tmp_path / "plugin.so", library, code="s86")
    assert command("inspect", plugin, **driver("8.6")).status == 0


def test_a_stub_in_place_of_the_driver(command, driver, tmp_path):
    stub = system_toolkit() / "lib64/stubs/libcuda.so"
    program = link(tmp_path / "app", stub, search_path("RPATH", "$ORIGIN"), code="s86")
    assert command("inspect", program, **driver("8.6")).status == 0
    (tmp_path / "libcuda.so.1").write_bytes(stub.read_bytes())
    result = command("inspect", program, **driver("8.6"))
    assert result.status == 1
    assert f"libcuda.so.1 ({tmp_path}/libcuda.so.1): the loader finds a stub" in result.out


@pytest.mark.parametrize(("version", "status"), [("12.9", 1), ("13.0", 0)])
def test_a_runtime_too_new_for_the_driver(command, driver, tmp_path, version, status):
    runtime = link(tmp_path / "libcudart.so.13")
    program = link(tmp_path / "app", runtime, search_path("RPATH", "$ORIGIN"), code="s86")
    result = command("inspect", program, **driver("8.6", version=version))
    assert (result.status, "update it to one for CUDA 13.0" in result.out) == (status, bool(status))
    assert "rebuild" not in result.out


def test_a_windows_program_and_its_libraries(command, tmp_path):
    (tmp_path / "code").write_bytes(container("s90"))
    kernels = windows.coff_object(tmp_path / "k.obj", tmp_path / "code")
    program = windows.program(tmp_path / "mü.exe", "Kernels.dll", "KERNEL32.dll", "cudart64_13.dll")
    assert command.verdict(program, "8.6") == "uncertain"
    windows.dll(tmp_path / "kernels.DLL", [kernels])
    assert [command.verdict(program, gpu) for gpu in ("8.6", "9.0")] == ["fails", "native"]
    assert command.report(program, "9.0", "12.4")["verdicts"] == ["fails"]
