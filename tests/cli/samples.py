"""Files that a real nvcc makes. Code is written "s80 p80": SASS, and PTX, for architecture 80."""

import functools
import itertools
from pathlib import Path

from cli.command import check
from provision import command_prefix, require

SOURCES = Path(__file__).parent / "sources"


def gencode(code):
    prefixes = {"s": "sm", "p": "compute", "l": "lto"}
    return [f"-gencode=arch=compute_{w[1:]},code={prefixes[w[0]]}_{w[1:]}" for w in code.split()]


def nvcc_of(toolkit):
    """The words that run the nvcc of one of the provisioned toolkits."""
    root = require(toolkit)
    if toolkit.startswith("debian"):
        # This nvcc runs whichever ptxas is first on PATH.
        return [*command_prefix(toolkit), "env", "PATH=/usr/bin:/bin", "nvcc"]
    if toolkit.startswith("conda"):
        return [root / "bin/nvcc", "-ccbin", root / "bin/x86_64-conda-linux-gnu-g++"]
    cuda = next(root.glob("lib/python3.*/site-packages/nvidia/cu13"))
    return [cuda / "bin/nvcc", "-L", cuda / "lib"]


class Samples:
    """Builds each file once."""

    def __init__(self, directory, nvcc):
        numbers = itertools.count()

        @functools.cache
        def run(suffix, *arguments):
            output = directory / f"sample{next(numbers)}{suffix}"
            check(*nvcc, "-w", *arguments, "-o", output)
            return output

        self._run = run

    def device_file(self, kind, code, *flags):
        """A file of the kind "fatbin", "cubin" or "ptx"."""
        return self._run(f".{kind}", f"-{kind}", *gencode(code), *flags, SOURCES / "second.cu")

    def object(self, source, code, *flags):
        return self._run(".o", "-c", "-Xcompiler=-fPIC", *gencode(code), *flags, SOURCES / source)

    def link(self, objects, code, *flags):
        suffix = {"-lib": ".a", "-shared": ".so", "-dlink": ".o"}
        ending = next((suffix[flag] for flag in flags if flag in suffix), "")
        return self._run(ending, *gencode(code), *flags, *objects)

    def program(self, code, *flags):
        """A program of one source file, or of two where a "/" parts their code."""
        codes = code.split("/")
        files = zip(("first.cu", "second.cu"), codes, strict=False)
        objects = [self.object(source, code.strip(), *flags) for source, code in files]
        return self.link(objects, codes[0].strip(), *flags)
