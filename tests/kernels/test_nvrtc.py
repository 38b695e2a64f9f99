"""The kernels' device code on CUDA 9 and 10, whose nvcc cannot be installed but whose NVRTC can."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from provision import require

pytestmark = pytest.mark.matrix

HERE = Path(__file__).parent
SOURCES = HERE.parents[1] / "kernels" / "src"

# An instruction, and the first architecture on which the kernels use it in place of a fallback.
INSTRUCTIONS = {
    "vadd4.u32": 30,
    "add.rn.f16x2": 53,
    "fma.rn.f16x2": 53,
    "atom.global.add.f64": 60,
    "dp4a.s32.s32": 61,
    "dp4a.u32.u32": 61,
}
CELLS = [("nvrtc-9.2", (30, 52, 70)), ("nvrtc-10.2", (50, 60, 61, 75))]


def kernel_names():
    """Every instantiation that the library launches, read from the file that binds them."""
    bindings = (SOURCES / "kernels.cu").read_text()
    maps = re.findall(r"elementwise<(device::\w+)>", bindings)
    sums = re.findall(r"total<(device::\w+), (tuning::\w+)>", bindings)
    assert maps
    assert sums
    names = ["histogram_kernel<tuning::Histogram>", "clear_kernel<double>"]
    names += [f"elementwise_kernel<{op}, tuning::Elementwise, true>" for op in maps]
    names += [f"elementwise_kernel<{op}, tuning::Shifted<{op}::arity>, false>" for op in maps]
    for aligned in ("true", "false"):
        names += [f"sum_kernel<{op}, {shape}, {aligned}>" for op, shape in sums]
    return [f"device::{name}" for name in names]


def compile_to_ptx(toolkit, architecture):
    libraries = require(toolkit) / "lib"
    headers = ("device/elementwise.cuh", "device/histogram.cuh", "device/reduce.cuh", "tuning.h")
    source = "".join(f'#include "{header}"\n' for header in headers)
    options = ["--std=c++11", f"--gpu-architecture=compute_{architecture}"]
    options += [f"--include-path={SOURCES}", f"--include-path={SOURCES / 'device'}"]
    result = subprocess.run(
        [sys.executable, HERE / "nvrtc.py", libraries / "libnvrtc.so", *options, *kernel_names()],
        input=source + "using namespace cuda_arch_auto;\n",
        # NVRTC loads its built-ins by name, and would otherwise find another release's.
        env={**os.environ, "LD_LIBRARY_PATH": str(libraries)},
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stderr
    return result.stdout


def assemble(ptx, architecture, directory):
    """NVRTC passes inline PTX through unread, and leaves unknown intrinsics as external calls."""
    source = directory / f"compute_{architecture}.ptx"
    source.write_text(ptx)
    ptxas = require("conda-12.4") / "bin" / "ptxas"  # 5.0 is the oldest that it assembles for
    command = [ptxas, f"--gpu-name=sm_{max(architecture, 50)}", source, "-o", f"{source}.cubin"]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr


@pytest.mark.parametrize(("toolkit", "architectures"), CELLS, ids=[name for name, _ in CELLS])
def test_device_code_compiles_and_assembles(toolkit, architectures, tmp_path, matrix_row):
    listed = ", ".join(map(str, architectures))
    matrix_row(toolkit, "compiled", f"the kernels' device code for {listed}, then ptxas")
    for architecture in architectures:
        ptx = compile_to_ptx(toolkit, architecture)
        assert f"release {toolkit.removeprefix('nvrtc-')}" in ptx
        assert ptx.count(".entry ") == len(kernel_names())
        for instruction, first in INSTRUCTIONS.items():
            assert (instruction in ptx) == (architecture >= first), (instruction, architecture)
        assemble(ptx, architecture, tmp_path)
