"""Packages and container images are opened, and whatever is not is named."""

import bz2
import gzip
import json
import lzma
import shutil
import tarfile

import pytest

from cli.command import SHARES_THE_BUILD, check
from cli.synthetic import ar, cpio, modules, rpm, tar, zipped, zstd_frame

pytestmark = SHARES_THE_BUILD

GOOD, BAD = modules("s86"), modules("s90")
FILES = {"lib/bad.so": BAD}


def image(*layers, style="docker"):
    """What `docker save` writes, or an archive of an OCI layout. The manifest comes last."""
    blobs = {f"blobs/sha256/{9 - n}": gzip.compress(tar(files)) for n, files in enumerate(layers)}
    if style == "docker":
        return tar({**blobs, "manifest.json": json.dumps([{"Layers": [*blobs]}]).encode()})
    digests = [{"digest": name[6:].replace("/", ":")} for name in blobs]
    return tar({**blobs, "blobs/sha256/m": json.dumps({"layers": digests}).encode()})


def without_magic(archive):
    header = bytearray(archive[:512])
    header[257:265], header[148:156] = bytes(8), b" " * 8
    header[148:156] = b"%06o\0 " % sum(header)
    return bytes(header) + archive[512:]


PACKAGES = {
    "x.conda": zipped({"info.tar.zst": zstd_frame(tar({})), "pkg.tar.zst": zstd_frame(tar(FILES))}),
    "x.tar.bz2": bz2.compress(tar(FILES)),
    "x.tar.xz": lzma.compress(tar(FILES)),
    "x.so.zst": zstd_frame(BAD),
    "two streams.xz": lzma.compress(BAD[:99]) + lzma.compress(BAD[99:]),
    "x.deb": ar(("debian-binary", b"2.0\n"), ("data.tar.xz", lzma.compress(tar(FILES)))),
    "x.rpm": rpm(zstd_frame(cpio(FILES))),
    "old.tar": without_magic(tar(FILES)),
    "image.tar": image({"a": b""}, FILES),
    "wheel in an image.tar": image({"x.whl": zipped(FILES)}, style="oci"),
}


@pytest.mark.parametrize("name", PACKAGES)
def test_a_package_is_opened_and_refused_if_cut(command, tmp_path, name):
    (tmp_path / name).write_bytes(PACKAGES[name])
    (tmp_path / "good.so").write_bytes(GOOD)
    assert command.verdict(tmp_path / name, "8.6") == "fails"
    assert command.verdict(tmp_path, "8.6") == "partial"
    (tmp_path / name).write_bytes(PACKAGES[name][: min(600, len(PACKAGES[name]) * 2 // 3)])
    result = command("inspect", "--gpu=8.6", tmp_path)
    assert (result.status, name in result.err) == (2, True), result


@pytest.mark.parametrize("compression", ["xz", "gzip", "none"])
def test_a_package_from_dpkg(command, tmp_path, compression):
    dpkg = shutil.which("dpkg-deb") or pytest.skip("dpkg-deb is not installed")
    (tmp_path / "root/DEBIAN").mkdir(parents=True)
    (tmp_path / "root/DEBIAN/control").write_text("Package: x\nVersion: 1\nArchitecture: all\n")
    (tmp_path / "root/bad.so").write_bytes(BAD)
    check(dpkg, f"-Z{compression}", "--build", tmp_path / "root", tmp_path / "x.deb")
    assert command.verdict(tmp_path / "x.deb", "8.6") == "fails"


@pytest.mark.parametrize("style", ["docker", "oci"])
@pytest.mark.parametrize(
    ("later", "verdict"),
    [
        ({"lib/bad.so": GOOD}, "native"),
        ({"./lib/.wh.bad.so": b""}, "native"),
        ({".wh.lib": b""}, "native"),
        ({"lib/.wh..wh..opq": b""}, "native"),
        ({"lib/other.so": GOOD, "bad.so": GOOD, ".wh.li": b""}, "partial"),
    ],
)
def test_only_what_is_left_in_an_image_counts(command, tmp_path, style, later, verdict):
    (tmp_path / "image").write_bytes(image({**FILES, "good.so": GOOD}, later, style=style))
    assert command.verdict(tmp_path / "image", "8.6") == verdict


def test_a_hard_link_keeps_a_deleted_file_in_an_image(command, tmp_path):
    link = tarfile.TarInfo("kept.so")
    link.type, link.linkname = tarfile.LNKTYPE, "lib/bad.so"
    (tmp_path / "image").write_bytes(image({**FILES, "kept.so": link}, {".wh.lib": b""}))
    assert command.verdict(tmp_path / "image", "8.6") == "fails"


UNREAD = {
    "x.7z": (b"7z\xbc\xaf\x27\x1c" + bytes(40), "7-Zip"),
    "x.sif": (b"#!/usr/bin/env run-singularity\n\0SIF_MAGIC", "Singularity"),
    "x.AppImage": (GOOD[:8] + b"AI\2" + GOOD[11:], "AppImage"),
    "x.run": (b"#!/bin/sh\n# This script was generated using Makeself 2.1.4\n", "installer"),
    "libx.so.1": (b"version https://git-lfs.github.com/spec/v1\n", "Git LFS"),
    "x.whl": (b"<html>404</html>", "damaged"),
    "empty.conda": (b"", "damaged"),
    "inner.zip": (zipped({"x.sqsh": b"hsqs" + bytes(40)}), "!x.sqsh: a SquashFS"),
}


def test_what_is_not_read_is_named(command, tmp_path):
    harmless = {
        "good.so": GOOD,
        "empty.gz": gzip.compress(b""),
        "empty.xz": lzma.compress(b""),
        "digits.txt": b"070701 12\n",
        "libc.so": b"GROUP ( libc.so.6 )",
    }
    for name, data in {**harmless, **{name: data for name, (data, _) in UNREAD.items()}}.items():
        (tmp_path / name).write_bytes(data)
    (tmp_path / "libgone.so").symlink_to("nowhere")
    result = command("inspect", "--gpu=8.6", ".", cwd=tmp_path)
    lines = result.err.splitlines()
    assert (result.status, len(lines)) == (2, len(UNREAD) + 1), lines
    for name, (_, cause) in {**UNREAD, "libgone.so": (b"", "leads to no file")}.items():
        assert any(f"./{name}" in line and cause in line for line in lines), name


def test_a_bad_member_does_not_hide_the_next(command, tmp_path):
    (tmp_path / "x.whl").write_bytes(
        zipped({"cut.so": GOOD[:-9], "cut.a": ar(("a/", BAD))[:99], **FILES})
    )
    report = command.report(tmp_path / "x.whl", "8.6")
    assert (len(report["errors"]), report["verdicts"]) == (2, [])
    assert [binary["name"] for binary in report["binaries"]] == [f"{tmp_path}/x.whl!lib/bad.so"]


def test_links_to_directories_are_followed_once(command, tmp_path):
    for folder in ("dist", "outside"):
        (tmp_path / folder).mkdir()
    (tmp_path / "outside/bad.so").write_bytes(BAD)
    for link in ("dist/a", "dist/b", "outside/again"):
        (tmp_path / link).symlink_to("../outside")
    (tmp_path / "outside/back").symlink_to("../dist")
    report = command("inspect", "--json", "--gpu=8.6", "dist/", cwd=tmp_path).json["files"][0]
    assert [binary["name"] for binary in report["binaries"]] == ["dist/a/bad.so"]
    assert report["verdicts"] == ["fails"]


def test_no_file_of_a_large_folder_is_passed_over(command, tmp_path):
    for number in range(4200):
        (tmp_path / f"{number:04}").write_bytes(b"text" if number % 3 else BAD)
    names = [binary["name"] for binary in command.report(tmp_path, "8.6")["binaries"]]
    assert names == [f"{tmp_path}/{number:04}" for number in range(0, 4200, 3)]
