"""What `inspect` lists in the output of real compilers, held against cuobjdump."""

import pytest

from cli import cuobjdump, synthetic, windows
from cli.command import SHARES_THE_BUILD
from cli.samples import Samples, nvcc_of
from provision import require
from support.project import system_toolkit

pytestmark = SHARES_THE_BUILD

# For each toolkit, its oldest and newest SASS and every kind of suffix that it has.
TOOLKITS = {
    "debian-11.2": "s35 s86 p86",
    "debian-11.8": "s35 s90 p90",
    "conda-12.0": "s50 s90a p90a",
    "conda-12.4": "s50 s90a p90",
    "conda-12.9": "s50 s90a s100a s120f p120f",
    "wheel-13": "s75 s90a s100f p121",
    "conda-13.2": "s75 s90a s110a s120f p120f",
}


def assert_agrees_with_cuobjdump(command, tmp_path, files):
    """Both when read in place and when streamed out of a wheel."""
    wheel = tmp_path / "streamed.whl"
    for file in files:
        expected = cuobjdump.theirs(file)
        assert expected, file
        in_place = command.report(file)
        assert cuobjdump.ours(in_place) == expected, file
        wheel.write_bytes(synthetic.zipped({"member": file.read_bytes()}))
        streamed = command.report(wheel)
        assert streamed["binaries"][0]["modules"] == in_place["binaries"][0]["modules"], file


def names_in(report):
    return [image["name"] for binary in report["binaries"] for image in binary["images"]]


def test_every_kind_of_host_file(command, samples, tmp_path):
    objects = [samples.object("second.cu", "s80"), samples.object("host_only.cu", "s80")]
    files = [
        samples.program("s90 / s80"),
        samples.program("s80 p80", "-rdc=true"),
        samples.link(objects, "s80", "-shared"),
        samples.link(objects, "s80", "-lib"),
        samples.object("second.cu", "s80 p80", "-rdc=true"),
        samples.device_file("fatbin", "s80 s90a p90a"),
    ]
    assert_agrees_with_cuobjdump(command, tmp_path, files)


@pytest.mark.matrix
@pytest.mark.parametrize("toolkit", TOOLKITS)
def test_output_of_each_toolkit(command, tmp_path, toolkit):
    code = TOOLKITS[toolkit]
    samples = Samples(tmp_path, nvcc_of(toolkit))
    oldest = code.split()[0]
    objects = [
        samples.object("first.cu", code),
        samples.object("second.cu", oldest, "-rdc=true"),
        samples.object("host_only.cu", oldest, "-G"),
    ]
    program = samples.link(objects, oldest)
    assert_agrees_with_cuobjdump(command, tmp_path, [program])

    modules = command.report(program)["binaries"][0]["modules"]
    with_kernels = {m["linkage"]: m["example"] for m in modules if m["content"] == "kernels"}
    assert sum(m["count"] for m in modules if m["content"] == "kernels") == 3
    assert "first_kernel" in with_kernels["whole"]
    assert "second_kernel" in with_kernels["relocatable"]
    assert "second_kernel" in with_kernels["linked"]

    for word in [word for word in code.split() if word[0] == "s" and word[-1] != "f"][-2:]:
        assert names_in(command.report(samples.device_file("cubin", word))) == [f"sm_{word[1:]}"]


@pytest.mark.matrix
@pytest.mark.parametrize("flags", [(), ("-G",), ("-rdc=true", "--compress-mode=speed")])
def test_concatenated_images_are_those_of_a_plain_build(command, tmp_path, flags):
    samples = Samples(tmp_path, nvcc_of("wheel-13.5"))
    code = "s80 p80 s90a p90a s100 s120f"
    plain, joined = (
        samples.object("second.cu", code, *flags, *more) for more in ([], ["--concat"])
    )
    assert b"\0\1\1\1" in joined.read_bytes()
    ours, expected = (command.report(file)["binaries"][0] for file in (joined, plain))
    assert (ours["images"], ours["verdicts"]) == (expected["images"], expected["verdicts"])
    assert "second_kernel" in ours["modules"][0]["example"]


def test_nvidias_libraries(command):
    libraries = system_toolkit() / "lib64"
    names = ("libcudadevrt.a", "libcurand.so", "libcublas.so")
    files = [libraries / name for name in names if (libraries / name).exists()]
    for file in files or pytest.skip(f"no libraries in {libraries}"):
        assert cuobjdump.ours(command.report(file)) == cuobjdump.theirs(file) != {}


@pytest.mark.matrix
@pytest.mark.parametrize("toolkit", ["nvrtc-9.2", "nvrtc-10.2"])
def test_libraries_of_old_toolkits(command, toolkit):
    for name in ("libcurand.so", "libnppicc.so"):
        file = require(toolkit) / "lib" / name
        assert cuobjdump.ours(command.report(file)) == cuobjdump.theirs(file) != {}


@pytest.mark.parametrize(
    ("kind", "code", "name"),
    [
        ("cubin", "s90", "sm_90"),
        ("cubin", "s90a", "sm_90a"),
        ("ptx", "p80", "compute_80"),
        ("ptx", "p90a", "compute_90a"),
    ],
)
def test_bare_device_code(command, samples, tmp_path, kind, code, name):
    file = samples.device_file(kind, code)
    wheel = tmp_path / "kernels.whl"
    wheel.write_bytes(synthetic.zipped({"kernel": file.read_bytes()}))
    assert names_in(command.report(file)) == names_in(command.report(wheel)) == [name]


def test_lto_ir_is_listed_and_needs_a_link(command, samples):
    report = command.report(samples.object("second.cu", "l80", "-rdc=true"))
    assert (names_in(report), report["verdicts"]) == (["lto_80"], ["uncertain"])


def test_windows_files(command, samples, tmp_path):
    good, bad = (samples.device_file("fatbin", code) for code in ("s80 s90a p90a", "s80"))
    objects = [
        windows.coff_object(tmp_path / "regular.obj", good),
        windows.coff_object(tmp_path / "big.obj", bad, "-mbig-obj"),
    ]
    long_name = b"a\\long\\name.obj"
    members = [("/", bytes(4)), ("/", bytes(8)), ("//", long_name + b"\0")]
    members += [("regular.obj/", objects[0].read_bytes()), ("/0", objects[1].read_bytes())]
    (tmp_path / "static.lib").write_bytes(synthetic.ar(*members))
    files = [
        windows.dll(tmp_path / "cut.dll", objects, "--disable-long-section-names", "-s"),
        windows.dll(tmp_path / "long.dll", objects, "--enable-long-section-names"),
        tmp_path / "static.lib",
    ]
    expected = cuobjdump.theirs(good) + cuobjdump.theirs(bad)
    for file in files:
        wheel = file.with_suffix(".whl")
        wheel.write_bytes(synthetic.zipped({file.name: file.read_bytes()}))
        for report in (command.report(file), command.report(wheel)):
            assert (cuobjdump.ours(report), report["verdicts"]) == (expected, ["partial"]), file
    assert report["binaries"][0]["modules"][1]["example"] == long_name.decode()
