"""Simulated CUDA toolkits, for releases whose nvcc cannot be installed or does not exist yet.

They show that a toolkit is found, read and chosen rightly. They compile no device code.
"""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

PARTS = Path(__file__).with_name("simulated_cuda")

# The targets that a release added and dropped. Kept apart from the modules' tables, to check them.
HISTORY = {
    (8, 0): ("20 21 30 32 35 37 50 52 53 60 61 62", ""),
    (9, 0): ("70", "20 21"),
    (9, 1): ("72", ""),
    (10, 0): ("75", ""),
    (11, 0): ("80", "30 32"),
    (11, 1): ("86", ""),
    (11, 4): ("87", ""),
    (11, 8): ("89 90", ""),
    (12, 0): ("90a", "35 37"),
    (12, 8): ("100 100a 101 101a 120 120a", ""),
    (12, 9): ("100f 101f 103 103a 103f 120f 121 121a 121f", ""),
    (13, 0): ("88 110 110a 110f", "50 52 53 60 61 62 70 72 101 101a 101f"),
}
STANDARDS = {"c++03": (9, 0), "c++11": (8, 0), "c++14": (9, 0), "c++17": (11, 0), "c++20": (12, 0)}
BUILD = 99


def make_toolkit(
    root, release, *, targets=None, max_gcc=None, libraries=(), runtime=None, ptxas=None
):
    """Writes a toolkit of `release`, such as "9.2", in the layout of NVIDIA's installer.

    targets    what nvcc builds for, such as "75 90 90a 140", in place of that release's own
    max_gcc    the newest GCC that its headers let through; by default, any
    libraries  more components, such as "cublas", each a header and a shared library
    runtime    the release of its headers and libcudart, to make a mixed toolkit
    ptxas      the release of its assembler and linker, likewise
    """
    root = Path(root)
    for folder in ("bin/crt", "include", "lib64/stubs", "nvvm/bin", "nvvm/libdevice"):
        (root / folder).mkdir(parents=True, exist_ok=True)
    _write_nvcc(root / "bin", release, targets.split() if targets else targets_of(release))
    for tool, title in (("ptxas", "Ptx optimizing assembler"), ("nvlink", "Cuda linker")):
        banner = _banner(tool, title, ptxas or release)
        _write_program(root / "bin" / tool, f"#!/bin/sh\necho '{banner}'\n")
    _write_runtime(root, runtime or release, max_gcc)
    for name in libraries:
        (root / "include" / f"{name}.h").touch()
        shutil.copy(root / "lib64/libcudart.so", root / f"lib64/lib{name}.so")
    return root


def targets_of(release):
    """The targets of the real nvcc of `release`."""
    targets = []
    for version, (added, dropped) in HISTORY.items():
        if version <= _numbers(release):
            targets = [each for each in targets if each not in dropped.split()] + added.split()
    return targets


def built_for(path):
    """The code that a simulated nvcc put in a file, such as {"sm_37", "compute_37"}."""
    return {name.decode() for name in re.findall(rb"simulated:(\w+)", Path(path).read_bytes())}


def _numbers(release):
    return tuple(map(int, release.split(".")))


def _banner(tool, title, release):
    lines = [f"{tool}: NVIDIA (R) {title}", "Simulated for tests"]
    lines.append(f"Cuda compilation tools, release {release}, V{release}.{BUILD}")
    if _numbers(release) >= (11, 0):
        lines.append(f"Build cuda_{release}.r{release}/compiler.0_0")
    return "\n".join(lines)


def _write_program(path, text):
    path.write_text(text)
    path.chmod(0o755)


def _write_nvcc(directory, release, targets):
    facts = {
        "release": _numbers(release),
        "build": BUILD,
        "banner": _banner("nvcc", "Cuda compiler driver", release),
        "targets": targets,
        "default": "52" if "80" in targets and "52" in targets else min(targets, key=_capability),
        "standards": [name for name, first in STANDARDS.items() if first <= _numbers(release)],
    }
    (directory / "nvcc.json").write_text(json.dumps(facts))
    shutil.copy(PARTS / "nvcc.profile", directory)
    program = (PARTS / "nvcc.py").read_text()
    _write_program(directory / "nvcc", f"#!{Path(sys.executable).resolve()} -IS\n{program}")


def _capability(target):
    return int(target.rstrip("af"))


def _write_runtime(root, release, max_gcc):
    major, minor = _numbers(release)
    version = 1000 * major + 10 * minor
    header = f"#pragma once\n#define CUDART_VERSION  {version}\n"
    if max_gcc:
        refusal = f"gcc versions later than {max_gcc} are not supported!"
        header += f"#if defined(__CUDACC__) && __GNUC__ > {max_gcc}\n"
        header += f"#error -- unsupported GNU version! {refusal}\n#endif\n"
    (root / "include/cuda_runtime_api.h").write_text(header)
    (root / "include/cuda.h").write_text(f"#pragma once\n#define CUDA_VERSION {version}\n")
    shutil.copy(PARTS / "cuda_runtime.h", root / "include")

    # 11.x kept the name of 11.0, and later releases carry the major alone.
    soname = "libcudart.so." + (release if major < 11 else "11.0" if major == 11 else str(major))
    library = root / "lib64"
    (library / "cudart.c").write_text(
        f"int cudaRuntimeGetVersion(int* version) {{ *version = {version}; return 0; }}\n"
    )
    for command in (
        "gcc -fPIC -c cudart.c",
        f"gcc -shared -nostdlib -Wl,-soname,{soname} -o {soname} cudart.o",
        "ar rcs libcudart_static.a cudart.o",
        "ar rcs libcudadevrt.a",
        f"ln -sf {soname} libcudart.so",
        "rm cudart.c cudart.o",
    ):
        subprocess.run(command.split(), cwd=library, check=True)
