"""Every way to name a toolkit or a compiler, in the order in which CMake and nvcc take them."""

import shutil

import pytest

from support.decision import decide
from support.stand_in_toolkit import make_toolkit

# Each place, strongest first, and what it holds to name a compiler.
HOST_PINS = [
    ("NVCC_APPEND_FLAGS", "-ccbin={}"),
    ("CMAKE_CUDA_FLAGS", "-O2 --compiler-bindir {}"),
    ("CUDAHOSTCXX", "{}"),
    ("CMAKE_CUDA_HOST_COMPILER", "{}"),
    ("CUDA_HOST_COMPILER", "{}"),
    ("NVCC_PREPEND_FLAGS", "-ccbin {}"),
    ("NVCC_CCBIN", "{}"),
]


def program(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)
    return path


@pytest.mark.parametrize("first", range(len(HOST_PINS)))
def test_strongest_host_pin_wins(quick, tmp_path, first):
    values = {
        name: form.format(program(tmp_path / name / "g++", 'exec g++ "$@"'))
        for name, form in HOST_PINS[first:]
    }
    variables = {name: values.pop(name) for name in list(values) if "_CUDA_" in f"_{name}"}
    report = decide(quick, env=values, **variables)
    assert report["host_compiler"]["path"] == str(tmp_path / HOST_PINS[first][0] / "g++")
    assert ("overrules" in report["warnings"]) == (first < 3)


def test_ccbin_may_name_a_directory(quick, tmp_path):
    host = program(tmp_path / "bin/g++", 'exec g++ "$@"')
    report = decide(quick, CMAKE_CUDA_FLAGS=f"-ccbin {host.parent}")
    assert report["host_compiler"]["path"] == str(host)


@pytest.mark.parametrize("launcher", ["nice -n 5", "env A=1", "{}/distcc"])
def test_any_launcher_may_stand_before_a_compiler(project, simulated, tmp_path, launcher):
    program(tmp_path / "distcc", 'exec "$@"')
    launcher, nvcc = launcher.format(tmp_path), simulated("12.4") / "bin/nvcc"
    env = {"CXX": f"{launcher} clang++ -m64", "CUDACXX": f"{launcher} {nvcc} -w"}
    show = 'list(JOIN settings.pins.launcher " " answer)'
    for more, host in [({}, "clang++"), ({"CUDAHOSTCXX": f"{launcher} g++"}, "g++")]:
        report = decide(project, env=env | more, after=show)
        assert report["host_compiler"]["path"] == f"/usr/bin/{host}"
        assert (report["toolkit"]["nvcc"], report["answer"]) == (str(nvcc), launcher)


def test_weaker_toolkit_pins_yield(project, simulated):
    old, new = simulated("12.4"), simulated("12.9")
    assert decide(project, CUDA_TOOLKIT_ROOT_DIR=old)["toolkit"]["root"] == str(old)
    report = decide(
        project,
        env={"CUDACXX": old / "bin/nvcc"},
        CMAKE_CUDA_COMPILER=new / "bin/nvcc",
        CUDA_TOOLKIT_ROOT_DIR=old,
    )
    assert report["toolkit"]["root"] == str(new)


def test_toolkit_split_over_a_list_of_directories(project, tmp_path):
    compiler = make_toolkit(tmp_path / "nvcc", "12.4")
    runtime = make_toolkit(tmp_path / "runtime", "12.4", libraries=["cufft"])
    for part in (compiler / "include", compiler / "lib64", runtime / "bin"):
        shutil.rmtree(part)
    project.write("main.cu", "#include <cufft.h>\nint main() {}")
    project.configure(env={"CUDAToolkit_ROOT": f"{runtime}:{compiler}"}, COMPONENTS="cufft")
    project.configure()
    project.build()
    project.env["PATH"] += f":{compiler}/bin"
    assert decide(project, CUDAToolkit_ROOT=runtime)["toolkit"]["layout"] == "split"


def test_mixed_link_takes_the_projects_flags(quick, tmp_path):
    host = program(tmp_path / "bin/g++", 'exec g++ -fsanitize=undefined "$@"')
    quick.env["CUDAHOSTCXX"] = host
    assert decide(quick)["error_kind"] == "host"
    assert not decide(quick, env={"LDFLAGS": "-fsanitize=undefined"})["error"]
    assert not decide(quick, env={"LDFLAGS": "-lnot_built_yet", "CUDAHOSTCXX": "clang++"})["error"]
