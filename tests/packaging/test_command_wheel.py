"""The platform wheel of the command, built from a git URL and run as uvx runs it."""

import os
import re
import sys
import zipfile

import pytest

from cli.builds import KERNEL
from cli.command import check
from matrix.binaries import embedded_code
from provision import require
from support.project import system_toolkit

pytestmark = pytest.mark.matrix


def test_the_wheel_needs_nothing_but_the_c_library_and_brings_cmake(project, checkout, tmp_path):
    url = checkout.as_uri().replace("file://", "git+file://localhost")
    # Unoptimised, to save time.
    settings = ("cmake.build-type=Debug", "cmake.define.CMAKE_CXX_FLAGS_DEBUG=-O0")
    offline = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(require("build-backends"))}
    pip = (sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", tmp_path)
    words = [f"--config-settings={setting}" for setting in settings]
    check(*pip, *words, f"{url}#subdirectory=packaging/cli", env={**os.environ, **offline})
    (wheel,) = tmp_path.glob("cuda_arch_auto_cli-*-py3-none-linux_*.whl")

    zipfile.ZipFile(wheel).extractall(tmp_path / "unpacked")
    files = [file for file in (tmp_path / "unpacked").rglob("*") if file.is_file()]
    programs = [file for file in files if file.read_bytes().startswith(b"\x7fELF")]
    assert len(programs) == 3
    for name in re.findall(r"NEEDED.*\[(.*)\]", check("readelf", "--dynamic", *programs)):
        assert re.match(r"(libc|libm|libdl|librt|libpthread)\.so|ld-linux", name)

    # The system's CMake is hidden behind one that fails.
    project.write("bin/cmake", "#!/bin/sh\nexit 1\n").chmod(0o755)
    project.write("k.cu", KERNEL)
    uvx = (require("run-tools") / "bin/uvx", "--offline", "--no-index", "--python", sys.executable)
    source = ("--find-links", require("cmake-wheel"), "--from", wheel, "cuda-arch-auto")
    options = ("--targets=H100", "--toolkit", system_toolkit())
    call = ("nvcc", "-arch=sm_35", "-fatbin", project.source / "k.cu", "-o", tmp_path / "k.fatbin")
    path = {"PATH": f"{project.source}/bin:{project.env['PATH']}"}
    project.run(*uvx, *source, "run", *options, *call, env=path).says("cannot build 3.5")
    assert embedded_code(tmp_path / "k.fatbin") == {"sm_90", "compute_90"}
