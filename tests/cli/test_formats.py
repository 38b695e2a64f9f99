"""Layouts that are legal but rare, archives, and directories."""

import gzip
import random
import zipfile

import pytest

from cli import cuobjdump
from cli.command import SHARES_THE_BUILD
from cli.synthetic import ar, concatenated, container, elf, entry, library, tarred, zipped

pytestmark = SHARES_THE_BUILD

CODE = container("s80 p80")
LISTING = {("sm_80", ""): 1, ("compute_80", "7.0"): 1}
PTX = b".version 8.4\n.target sm_90a\n"


def listing(command, tmp_path, data):
    (tmp_path / "file").write_bytes(data)
    report = command.report(tmp_path / "file")
    assert report["errors"] == []
    return cuobjdump.ours(report)


LAYOUTS = {
    "32-bit": elf([(".nv_fatbin", CODE)], bits=32),
    "table first": elf([(".nv_fatbin", CODE)], table_first=True),
    "extended numbering": elf([(".nv_fatbin", CODE)], extended=True),
    "padding": library(container(), bytes(4000), CODE, bytes(24)),
    "a container that is only data": elf([(".rodata", container("s75")), (".nv_fatbin", CODE)]),
    "a signature that is only data": elf([(".rodata", CODE[:16]), (".nv_fatbin", CODE)]),
    "a longer name": elf([(".nv_fatbin.x", container("s75")), (".nv_fatbin", CODE)]),
    "an unknown kind of image": library(container("x0 s80 p80")),
    "BSD archive": ar(("#1/12", b"long_name.o\0" + library(CODE))),
    "odd member": ar(("note/", b"odd"), ("empty/", b""), ("a.o/", library(CODE))),
    "no section table": library(CODE)[:40] + bytes(8) + library(CODE)[48:],
    "concatenated": library(container(concatenated("s80"), concatenated("p80"))),
    "fatbin": CODE,
    "tar.gz": tarred({"text": b"hello", "a.so": library(CODE)}),
    "gz": gzip.compress(library(CODE)),
    "stored zip": zipped({"folder/": b"", "a.so": library(CODE)}, zipfile.ZIP_STORED),
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_layout_in_place_and_streamed(command, tmp_path, name):
    assert listing(command, tmp_path, LAYOUTS[name]) == LISTING
    assert listing(command, tmp_path, zipped({"member": LAYOUTS[name]})) == LISTING


def test_a_stream_finds_what_a_file_does_wherever_its_windows_end(command, tmp_path):
    generator = random.Random(5)
    files = {}
    for gap in [*range(65300, 65480, 3), *(generator.randrange(200_000) for _ in range(30))]:
        modules = [container(entry("s80", payload=bytes(generator.randrange(9)))), CODE]
        files[f"{gap:06}"] = elf([(".rodata", bytes(gap)), (".nv_fatbin", b"".join(modules))])
    found = listing(command, tmp_path, zipped(files))
    assert found == {("sm_80", ""): 2 * len(files), ("compute_80", "7.0"): len(files)}


@pytest.mark.parametrize(
    "text",
    [
        b"\xef\xbb\xbf" + PTX.replace(b"\n", b"\r\n"),
        b"/* .version 1.0\n.target sm_20 */ " + PTX,
        b"// a long licence\n" * 1000 + PTX,
        b"\t.version\t8.4 .target sm_90a, debug",
    ],
    ids=["mark and CRLF", "block comment", "long preamble", "one line"],
)
def test_ptx_as_people_save_it(command, tmp_path, text):
    assert listing(command, tmp_path, text) == {("compute_90a", "8.4"): 1}


def test_each_member_of_a_wheel_gets_a_verdict(command, tmp_path):
    members = {"new.so": library(container("s90")), "old.so": library(container("s80"))}
    (tmp_path / "a.whl").write_bytes(zipped({**members, "host.so": elf([]), "a.py": b"pass"}))
    report = command("inspect", "--json", "--gpu=90", "a.whl", cwd=tmp_path).json["files"][0]
    verdicts = {binary["name"]: binary["verdicts"][0]["verdict"] for binary in report["binaries"]}
    assert verdicts == {"a.whl!new.so": "native", "a.whl!old.so": "fails"}
    assert report["verdicts"] == ["partial"]


def test_a_directory_lists_each_file_once_and_ignores_what_is_not_one(command, tmp_path):
    (tmp_path / "deep/er").mkdir(parents=True)
    (tmp_path / "deep/er/lib.so.1").write_bytes(library(CODE))
    (tmp_path / "deep/er/lib.so").symlink_to("lib.so.1")
    (tmp_path / "deep/loop").symlink_to(tmp_path)
    (tmp_path / "dangling").symlink_to("nowhere")
    (tmp_path / "empty").touch()
    report = command.report(tmp_path)
    assert [binary["name"] for binary in report["binaries"]] == [f"{tmp_path}/deep/er/lib.so.1"]
    assert report["verdicts"] == ["jit"]


def test_nothing_is_left_on_disk(command, tmp_path):
    (tmp_path / "a.whl").write_bytes(zipped({"a.so": library(CODE)}))
    assert command("inspect", "--gpu=80", "a.whl", cwd=tmp_path, TMPDIR=tmp_path).status == 0
    assert [path.name for path in tmp_path.iterdir()] == ["a.whl"]
