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


def program(output, *libraries):
    """A program that imports a function from each of the DLLs with these names."""
    source, archives = ".data\n", []
    for number, name in enumerate(libraries):
        definition, archive = (output.with_name(f"{number}.{kind}") for kind in ("def", "lib"))
        definition.write_text(f"LIBRARY {name}\nEXPORTS\nf{number}\n")
        check(_tool("dlltool"), "-d", definition, "-l", archive, cwd=output.parent)
        source += f".quad f{number}\n"
        archives.append(archive)
    check(_tool("as"), "-o", output.with_suffix(".obj"), input=source)
    check(_tool("ld"), "-e", "0", "-o", output, output.with_suffix(".obj"), *archives)
    return output
