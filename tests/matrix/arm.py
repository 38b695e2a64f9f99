"""Arm machines: a cross toolchain on this one, and a whole arm64 system under qemu."""

import shutil
import subprocess
from pathlib import Path

import provision
from provision import WrongSystem, require, system
from support.project import ROOT

CROSS_CXX = "aarch64-linux-gnu-g++"


def arm_toolkit():
    """NVIDIA's toolkit for Arm servers."""
    return require("arm-13.0") / "nvidia/cu13"


def cross_compiler():
    system.install(*system.ARM_COMPILER)
    return CROSS_CXX


def qemu():
    return require("qemu") / "usr/bin/qemu-aarch64-static"


def emulator():
    """The words to put before a cross-compiled program."""
    return [qemu(), "-L", "/usr/aarch64-linux-gnu"]


def toolchain_file(path, emulated=True):
    lines = [
        "set(CMAKE_SYSTEM_NAME Linux)",
        "set(CMAKE_SYSTEM_PROCESSOR aarch64)",
        f"set(CMAKE_CXX_COMPILER {cross_compiler()})",
    ]
    if emulated:
        words = " ".join(f'"{word}"' for word in emulator())
        lines.append(f"set(CMAKE_CROSSCOMPILING_EMULATOR {words})")
    path.write_text("\n".join(lines) + "\n")
    return path


def cross_toolkit(root):
    """Lays out a toolkit for this machine with the Arm target, as NVIDIA's cross packages do."""
    native = require("x86-13.0") / "nvidia/cu13"
    # nvcc looks for its targets beside its real path, so it cannot be a link.
    shutil.copytree(native / "bin", root / "bin")
    (root / "nvvm").symlink_to(native / "nvvm")
    for target, wheels in (("x86_64-linux", native), ("sbsa-linux", arm_toolkit())):
        directory = root / "targets" / target
        (directory / "lib/stubs").mkdir(parents=True)
        (directory / "include").symlink_to(wheels / "include")
        for library in (wheels / "lib").glob("lib*"):
            (directory / "lib" / library.name).symlink_to(library)
        (directory / "lib/libcudart.so").symlink_to("libcudart.so.13")
    (root / "include").symlink_to("targets/x86_64-linux/include")
    (root / "lib64").symlink_to("targets/x86_64-linux/lib")
    return root


def driver_library(directory):
    """Builds the stand-in driver for Arm in `directory`."""
    directory.mkdir()
    source = ROOT / "tests/support/stand_in_driver.cpp"
    library = directory / "libcuda.so.1"
    subprocess.run([cross_compiler(), "-shared", "-fPIC", source, "-o", library], check=True)
    return library


def native_prefix(stage, *shared):
    """The words that run a command on an arm64 system which sees the checkout and `shared`."""
    unshare = ["unshare", "--map-root-user", "--mount"]
    stage.mkdir(exist_ok=True)
    trial = [*unshare, "mount", "-t", "binfmt_misc", "binfmt_misc", stage]
    if subprocess.run(trial, capture_output=True, check=False).returncode != 0:
        raise WrongSystem("a private binfmt_misc needs Linux 6.7, and user namespaces")
    script = Path(provision.__file__).with_name("arm.sh")
    visible = (ROOT, arm_toolkit(), *shared)
    return [*unshare, "sh", script, require("arm-root"), qemu(), stage, *visible, "--"]
