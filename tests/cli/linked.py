"""Programs and shared libraries from the system's linker."""

from cli.command import check
from cli.synthetic import container


def link(output, *flags, code=None):
    """A program or, if named like one, a library, whose GPU code is put in by the assembler."""
    output.parent.mkdir(parents=True, exist_ok=True)
    source = '.section .note.GNU-stack,""\n'
    if code:
        source += f'.section .nv_fatbin,"a"\n.byte {",".join(map(str, container(code)))}\n'
    if ".so" in output.name:
        flags = ("-shared", f"-Wl,-soname,{output.name}", *flags)
    else:
        source += ".text\n.globl main\nmain: ret\n"
    check(
        "gcc",
        "-xassembler",
        "-",
        "-xnone",
        "-Wl,--no-as-needed",
        *flags,
        "-o",
        output,
        input=source,
    )
    return output
