"""Windows files, made by MinGW's assembler and linker around containers that nvcc made."""

import shutil

import pytest

from cli.command import check

TOOLS = "x86_64-w64-mingw32-"


def _tool(name):
    return shutil.which(TOOLS + name) or pytest.skip(f"{TOOLS}{name} is not installed")


def coff_object(output, fatbin, *flags):
    source = f'.section .nv_fatbin,"dr"\n.balign 8\n.incbin "{fatbin}"\n'
    check(_tool("as"), *flags, "-o", output, input=source)
    return output


def dll(output, objects, *flags):
    check(_tool("ld"), "--shared", "-e", "0", *flags, "-o", output, *objects)
    return output
