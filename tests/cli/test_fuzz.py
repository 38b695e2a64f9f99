"""A short, seeded libFuzzer run of the reader under AddressSanitizer and UBSan."""

import os
import re
import shutil
import struct
import subprocess
import zipfile

import pytest

from cli import synthetic, windows
from cli.command import build
from cli.linked import link
from cli.test_packages import PACKAGES

# CUDA_ARCH_AUTO_FUZZ_RUNS asks for a longer run.
RUNS = int(os.environ.get("CUDA_ARCH_AUTO_FUZZ_RUNS", "30000"))
FLAGS = "-O1 -gline-tables-only -fsanitize=address,undefined,fuzzer-no-link"


def seeds(samples, directory):
    fatbin = samples.device_file("fatbin", "s80 p80", "-Xfatbin=-compress-all")
    coff = windows.coff_object(directory / "seed.obj", fatbin)
    built = [
        fatbin,
        coff,
        windows.dll(directory / "seed.dll", [coff], "-s"),
        windows.program(directory / "seed.exe", "a.dll"),
        link(directory / "libseed.so", "-s", "-lm", "-Wl,-rpath,$ORIGIN,-z,noseparate-code"),
        samples.device_file("cubin", "s90a"),
        samples.device_file("ptx", "p80"),
    ]
    program = synthetic.rdc_program("s80", "s80 p80", whole=["s90a l90"])
    lz4 = synthetic.entry("p80", payload=b"\x90.entry k(", flags=synthetic.LZ4)
    return [
        *(path.read_bytes() for path in built),
        program,
        synthetic.elf([(".nv_fatbin", synthetic.container(lz4))], bits=32, table_first=True),
        synthetic.ar(("//", b"long.o/\n"), ("/0", program), ("#1/4", b"b.o\0" + program)),
        synthetic.zipped({"a.so": program}, zipfile.ZIP_STORED),
        synthetic.zipped({"a.tgz": synthetic.tarred({"a.so": program})}),
        *(data.rstrip(b"\0") + bytes(1024) for data in PACKAGES.values()),
        synthetic.container(synthetic.concatenated("s80", "s90a"), synthetic.concatenated("p80")),
        program[:40] + bytes(8) + program[48:],
        b"glibc-ld.so.cache1.1" + struct.pack("<I28xII12x", 1, 72, 73) + b"/libc.so.6\0",
    ]


def test_reader_survives_fuzzing(samples, tmp_path):
    clang = shutil.which("clang++") or pytest.skip("libFuzzer needs clang++")
    tree = build(
        tmp_path / "build",
        f"-DCMAKE_CXX_COMPILER={clang}",
        f"-DCMAKE_CXX_FLAGS={FLAGS} -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS",
        "-DCMAKE_BUILD_TYPE=None",
        target="cuda-arch-auto-fuzzer",
    )
    corpus = tmp_path / "corpus"
    corpus.mkdir()
    for number, seed in enumerate(seeds(samples, tmp_path)):
        (corpus / str(number)).write_bytes(seed)

    # A zstd frame may ask for a window of 128 MiB.
    limits = ["-timeout=20", "-malloc_limit_mb=140", "-max_len=8192"]
    fuzzer = [tree / "cli/fuzz/cuda-arch-auto-fuzzer", "-seed=1", f"-runs={RUNS}", *limits, corpus]
    done = subprocess.run(fuzzer, cwd=tmp_path, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stderr[-4000:]
    # A reader built without instrumentation would pass with a few dozen edges.
    assert int(re.search(r"DONE +cov: (\d+)", done.stderr)[1]) > 1000
