"""Input that `inspect` must refuse, quickly and with the cause."""

import gzip
import lzma
import os
import random
import struct

import pytest

from cli.command import SHARES_THE_BUILD
from cli.synthetic import ar, concatenated, container, elf, entry, library, zipped

pytestmark = SHARES_THE_BUILD

CODE = container("s90 p90")
MIB = 1 << 20


def patched(data, offset, layout, value):
    copy = bytearray(data)
    struct.pack_into(layout, copy, offset, value)
    return bytes(copy)


def nested(wrap, depth):
    data = library(CODE)
    for _ in range(depth):
        data = wrap(data)
    return data


def in_zip(data):
    return zipped({"inner": data})


def many_code_sets():
    return library(*(container(f"s{a} s{b}") for a in range(10, 50) for b in range(50, 80)))


CASES = {
    "empty": (lambda: b"", "not a program"),
    "text": (lambda: b"#!/bin/sh\n", "not a program"),
    "host code only": (lambda: elf([(".data", b"x")]), "no GPU code"),
    "no kernels": (lambda: library(container(entry("s90", payload=b"x"))), "no kernels"),
    "pure wheel": (lambda: zipped({"a.py": b""}), "no GPU code"),
    "container too long": (lambda: library(patched(CODE, 8, "<Q", 1 << 40)), "overruns"),
    "size that wraps": (lambda: patched(CODE, 24, "<Q", 2**64 - 64), "impossible"),
    "header of no size": (lambda: patched(CODE, 20, "<I", 0), "does not fit"),
    "architecture 0": (lambda: patched(CODE, 44, "<I", 0), "architecture 0"),
    "second container spoilt": (lambda: library(CODE, b"?" + CODE[1:]), "no container"),
    "spoilt in a wheel": (lambda: in_zip(library(CODE, b"?" + CODE[1:])), "!inner: corrupt"),
    "wheel cut short": (lambda: in_zip(library(CODE))[:-30], "truncated"),
    "concatenated": (lambda: patched(container(concatenated("s80", "s90")), 80, "<I", 1), "add up"),
    "PTX with no target": (lambda: b".version 8.0\n.entry k() {}", ".target"),
    "thin archive": (lambda: b"!<thin>\n", "thin archive"),
    "nested zip": (lambda: nested(in_zip, 9), "limit of 8 archives"),
    "nested gzip": (lambda: nested(gzip.compress, 9), "limit of 8 archives"),
    "nested ar": (lambda: nested(lambda data: ar(("a/", data)), 9), "limit of 8 archives"),
    "bomb": (
        lambda: zipped(dict.fromkeys(map(str, range(40)), in_zip(bytes(8 * MIB)))),
        "may unpack to",
    ),
    "xz bomb": (
        lambda: lzma.compress(CODE) + lzma.compress(bytes(8 * MIB), preset=0) * 33,
        "may unpack to",
    ),
    "members": (lambda: ar(*[("a/", b"")] * 1_000_001), "limit of 1000000 archive members"),
    "modules": (lambda: container() * 500_001, "limit of 500000 modules"),
    "images": (lambda: container(*(f"s{n}" for n in range(10, 139))), "limit of 128"),
    "code sets": (many_code_sets, "limit of 1024"),
}


@pytest.mark.parametrize("name", CASES)
def test_refusal_names_the_file_and_the_cause(command, tmp_path, name):
    make, cause = CASES[name]
    (tmp_path / "input").write_bytes(make())
    result = command("inspect", "--gpu", "9.0", "input", cwd=tmp_path)
    assert result.status == 2
    assert result.err.startswith("cuda-arch-auto: error: input")
    assert cause in result.err


def test_nesting_up_to_the_limit_is_read(command, tmp_path):
    (tmp_path / "input").write_bytes(nested(in_zip, 8))
    assert command.verdict(tmp_path / "input") == "native"


def test_a_file_cut_anywhere_gets_no_verdict(command, samples, tmp_path):
    generator = random.Random(11)
    whole = [
        samples.object("second.cu", "s80"),
        samples.link([samples.object("second.cu", "s80")], "s80", "-lib"),
        samples.device_file("fatbin", "s80"),
    ]
    files = []
    for data in (path.read_bytes() for path in whole):
        for size in generator.sample(range(len(data) - 1), 25):
            for wrap in (bytes, in_zip):
                files.append(tmp_path / str(len(files)))
                files[-1].write_bytes(wrap(data[:size]))
    reports = command("inspect", "--json", "--gpu", "8.0", *files).json["files"]
    assert [(len(r["errors"]), r["verdicts"]) for r in reports] == [(1, [])] * len(files)


def test_what_is_not_a_file_is_not_opened(command, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    result = command("inspect", "--gpu", "9.0", "pipe", "missing", cwd=tmp_path)
    assert result.status == 2
    assert "pipe: not a regular file" in result.err
    assert "missing: no such file" in result.err


def test_a_bad_file_does_not_silence_the_others(command, tmp_path):
    (tmp_path / "bad").write_bytes(CODE[:-8])
    (tmp_path / "good").write_bytes(CODE)
    result = command("inspect", "--gpu", "9.0", tmp_path)
    assert result.status == 2
    assert "runs natively" in result.out
    assert "bad: truncated" in result.err


def test_names_stay_text(command, tmp_path):
    name = '$(touch x); "${A}" [\\ \x1b[2J\udcff'
    (tmp_path / name).write_bytes(CODE)
    text = command("inspect", "--gpu", "9.0", name, cwd=tmp_path)
    assert text.out.startswith('$(touch x); "${A}" [\\ ?[2J')
    report = command("inspect", "--json", "--gpu", "9.0", name, cwd=tmp_path).json
    assert report["files"][0]["path"] == name.replace("\udcff", "\ufffd")
    assert len(list(tmp_path.iterdir())) == 1
