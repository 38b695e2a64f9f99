"""Runs clang-tidy on C, C++ and CUDA files, named from the repository's root.

clang-tidy cannot read nvcc's command lines, so each file gets only the macros, include
directories and standard that the build gives it. Headers are checked where they are included.
"""

import json
import os
import re
import shlex
import subprocess
import sys
import sysconfig
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from provision import require, system

ROOT = Path(__file__).resolve().parent.parent
PORTABLE_FLAG = re.compile(r"-(D|I|isystem|std=)")


def build_flags(build: Path, toolkit: Path) -> dict[Path, list[str]]:
    """Configures the whole project in `build`, and returns the flags of each source file."""
    settings = {
        "CMAKE_EXPORT_COMPILE_COMMANDS": "ON",
        "CUDA_ARCH_AUTO_BUILD_BENCHMARKS": "ON",
        "CUDA_ARCH_AUTO_BUILD_CLI": "ON",
        "CUDA_ARCH_AUTO_TARGETS": "90",
        "CUDA_ARCH_AUTO_TOOLKIT": toolkit,
    }
    options = [f"-D{name}={value}" for name, value in settings.items()]
    configure = ["cmake", "-S", str(ROOT), "-B", str(build), "-GNinja", *options]
    subprocess.run(configure, check=True, stdout=subprocess.DEVNULL)
    entries = json.loads((build / "compile_commands.json").read_text())
    return {Path(entry["file"]): portable_flags(entry["command"]) for entry in entries}


def portable_flags(command: str) -> list[str]:
    words = shlex.split(re.sub(r"-isystem[ =]", "-isystem", command))
    return [word for word in words if PORTABLE_FLAG.match(word)]


def language_flags(source: Path, toolkit: Path) -> list[str]:
    if source.is_relative_to(ROOT / "tests/matrix/msvc"):
        system.install(*system.MINGW)
        (gcc,) = Path("/usr/lib/gcc/x86_64-w64-mingw32").glob("*-posix")
        headers = [gcc / "include/c++", gcc / "include/c++/x86_64-w64-mingw32"]
        paths = [f'-D{name}=""' for name in set(re.findall(r"STAND_IN_\w+", source.read_text()))]
        return ["--target=x86_64-w64-mingw32", *(f"-isystem{each}" for each in headers), *paths]
    if source.suffix != ".cu":
        return []
    (target,) = (toolkit / "targets").iterdir()
    # Left to --cuda-path, the toolkit's headers would come after those in /usr/local/include.
    flags = [f"--cuda-path={target}", f"-isystem{target}/include", "-Wno-unknown-cuda-version"]
    # The host pass reads device functions too. Clang does not know __managed__.
    return [*flags, "--cuda-host-only", "-fgpu-rdc", "-Wno-ignored-attributes"]


def standalone_flags(source: Path) -> list[str]:
    """For a file that the project's own build does not compile: all of its USE_ sections on."""
    sections = re.findall(r"^#ifdef (USE_\w+)", source.read_text(), re.MULTILINE)
    return [f"-isystem{sysconfig.get_path('include')}", *(f"-D{name}" for name in sections)]


def tidy(source: Path, flags: list[str]) -> bool:
    command = ["clang-tidy", "--quiet", f"--header-filter=^{re.escape(str(ROOT))}/", str(source)]
    result = subprocess.run([*command, "--", *flags], capture_output=True, text=True, check=False)
    if result.returncode != 0:
        print(result.stdout + result.stderr, flush=True)
    return result.returncode == 0


def main() -> int:
    toolkit = require("conda-12.9")
    with tempfile.TemporaryDirectory() as build, ThreadPoolExecutor(os.cpu_count()) as pool:
        known = build_flags(Path(build), toolkit)
        sources = [ROOT / name for name in sys.argv[1:]]
        flags = [
            known.get(each, standalone_flags(each)) + language_flags(each, toolkit)
            for each in sources
        ]
        return 0 if all(list(pool.map(tidy, sources, flags))) else 1


if __name__ == "__main__":
    sys.exit(main())
