"""Compiles standard input to PTX on standard output: nvrtc.py LIBRARY [--option...] [KERNEL...]

It is a program of its own because each NVRTC release needs its own library path.
"""

import ctypes
import sys


def fetch_text(nvrtc, program, what):
    size = ctypes.c_size_t()
    getattr(nvrtc, f"nvrtcGet{what}Size")(program, ctypes.byref(size))
    text = ctypes.create_string_buffer(size.value)
    getattr(nvrtc, f"nvrtcGet{what}")(program, text)
    return text.value.decode()


def main(library, *arguments):
    nvrtc = ctypes.CDLL(library)
    options = [argument.encode() for argument in arguments if argument.startswith("--")]
    kernels = [argument.encode() for argument in arguments if not argument.startswith("--")]
    program = ctypes.c_void_p()
    source = sys.stdin.buffer.read()
    status = nvrtc.nvrtcCreateProgram(ctypes.byref(program), source, b"stdin.cu", 0, None, None)
    for kernel in kernels:
        status = status or nvrtc.nvrtcAddNameExpression(program, kernel)
    array = (ctypes.c_char_p * len(options))(*options)
    status = status or nvrtc.nvrtcCompileProgram(program, len(options), array)
    if status != 0:
        sys.exit(f"NVRTC error {status}\n{fetch_text(nvrtc, program, 'ProgramLog')}")
    print(fetch_text(nvrtc, program, "PTX"))


if __name__ == "__main__":
    main(*sys.argv[1:])
