"""What a built program really holds, read with cuobjdump and binutils."""

import re

from cli.command import check
from cli.cuobjdump import theirs
from provision import require


def code_of(architectures):
    """The code that CMake's list stands for: "50-real;90" is sm_50, sm_90 and compute_90."""
    names = set()
    for target, _, kind in (item.partition("-") for item in architectures):
        prefixes = {"": ("sm", "compute"), "real": ("sm",), "virtual": ("compute",)}[kind]
        names.update(f"{prefix}_{target}" for prefix in prefixes)
    return names


def embedded_code(path):
    return {name for name, _ in theirs(path)}


def assembler_releases(path):
    """The releases of ptxas that made the SASS in a file."""
    text = check(require("tools") / "bin/cuobjdump", "--dump-elf", path)
    # The older cubin format has the release in its header, and the newer one in a note.
    old = re.findall(r"abi=7, sm=\w+, toolkit=(\d+)(\d),", text)
    new = re.findall(r"Tool Name: ptxas\s+Tool Version: .* release (\d+)\.(\d+)", text)
    return {".".join(numbers) for numbers in old + new}


def run_path(path):
    """The directories of a program's RPATH or RUNPATH."""
    entries = re.findall(r"\(R(?:UN)?PATH\).*\[(.*)\]", check("readelf", "--dynamic", path))
    return [directory for entry in entries for directory in entry.split(":")]
