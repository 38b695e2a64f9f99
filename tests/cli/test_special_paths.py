"""What need not run on a GPU: NVIDIA's other modules, special paths, and what --allow names."""

import pytest

from cli.command import SHARES_THE_BUILD, check
from cli.synthetic import ar, container, entry, library, modules, zipped
from support.project import ROOT, system_toolkit

pytestmark = SHARES_THE_BUILD

# Like cuDNN: modules for all of its GPUs, modules for one, and one left over from an older GPU.
PICKS = modules("s75 s80 s90 p90 / s80 / s90a / s70 s75")


def inspect(command, tmp_path, files, *options):
    for name, data in files.items():
        (tmp_path / "dist" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "dist" / name).write_bytes(data)
    return command("inspect", "dist", *options, cwd=tmp_path)


@pytest.mark.parametrize(
    ("code", "gpu", "verdict"),
    [
        ("s80 s90 p90 / s90a", "8.0", "native"),
        ("s80 p80 / s90a p90a p90", "8.0", "native"),
        ("s80 p80 / s90a s100f", "12.0", "jit"),
        ("s75 s80 s90 p90 / s80 s90 p90", "7.5", "native"),
        ("s90a / s100f", "8.0", "fails"),
        ("s80 / s90", "8.0", "partial"),
        ("s80 s90 s120 / s90", "8.0", "partial"),
        ("s80 s90 p90 / s90", "12.0", "partial"),
        ("s80 s90 / s80", "9.0", "partial"),
        ("s90 / s80 s100a", "9.0", "partial"),
    ],
)
def test_a_special_path_is_told_from_a_wrong_file(command, tmp_path, code, gpu, verdict):
    (tmp_path / "file").write_bytes(modules(code))
    assert command.verdict(tmp_path / "file", gpu) == verdict


def test_the_subsets_that_the_modules_build(command, tmp_path):
    for name in ("all", "hopper", "later"):
        (tmp_path / f"{name}.cu").write_text(f"__global__ void {name}_kernel() {{}}")
    (tmp_path / "CMakeLists.txt").write_text(
        f"""cmake_minimum_required(VERSION 3.20)
        include("{ROOT}/cmake/CudaArchAuto.cmake")
        project(subsets CXX CUDA)
        add_library(kernels all.cu)
        cuda_arch_auto_sources(kernels REQUIRES wgmma SOURCES hopper.cu)
        cuda_arch_auto_sources(kernels REQUIRES cp_async SOURCES later.cu)"""
    )
    options = [f"-DCUDA_ARCH_AUTO_TOOLKIT={system_toolkit()}", "-DCUDA_ARCH_AUTO_TARGETS=75;80;90"]
    check("cmake", "-GNinja", "-B", "b", *options, cwd=tmp_path, env=command.environment)
    check("cmake", "--build", "b", cwd=tmp_path, env=command.environment)
    report = command.report(tmp_path / "b/libkernels.a", "7.5, 8.0, 9.0")
    assert report["verdicts"] == ["native"] * 3
    findings = [each["findings"] for each in report["binaries"][0]["verdicts"]]
    assert [[f["verdict"] for f in each].count("special") for each in findings] == [2, 1, 0]


def test_a_library_for_one_gpu_needs_others_beside_it(command, tmp_path):
    files = {"hopper.so": modules("s90a"), "libcublas.so.13": PICKS}
    assert inspect(command, tmp_path, files, "--gpu=8.0").status == 3
    result = inspect(command, tmp_path, {"main.so": modules("s80")}, "--gpu=8.0")
    assert (result.status, "1 for other GPUs, 2 native" in result.out) == (0, True)
    program = modules("s90a", kind="program")
    assert inspect(command, tmp_path, {"app": program}, "--gpu=8.0").status == 3


NVIDIAS = [
    *("libcublasLt.so.13.0.1", "libcublas-1a2b3c4d.so.12", "libnvjpeg.36e11081.so.13"),
    *("libcudnn_engines_precompiled.so.9", "libcudnn_cnn_infer.so.8", "libnccl_static.a"),
    *("cublas64_12.dll", "cudnn_ops64_9.dll", "CUSPARSE64_12-0f3a.DLL", "libnppicc.so"),
]
OTHERS = [
    "libcublas_wrapper.so",
    "cublas.cpython-312-x86_64-linux-gnu.so",
    "libmynccl.so",
    "a.o",
    "libcuda.a",
    "libnvinfer_yolo.so",
]


def test_nvidias_libraries_are_known_by_name_and_judged_as_a_whole(command, tmp_path):
    files = dict.fromkeys(NVIDIAS + OTHERS, PICKS)
    report = inspect(command, tmp_path, files, "--json", "--gpu=7.0,9.0,12.0").json["files"][0]
    found = {b["name"][5:]: [v["verdict"] for v in b["verdicts"]] for b in report["binaries"]}
    assert found == {
        **{name: ["fails", "native", "jit"] for name in NVIDIAS},
        **{name: ["partial"] * 3 for name in OTHERS},
    }


@pytest.mark.parametrize(
    ("code", "verdicts"), [("s52", ["native"] * 2), ("s75", ["fails", "native"])]
)
def test_cufft_has_only_an_empty_module(command, tmp_path, code, verdicts):
    (tmp_path / "libcufft.so.11").write_bytes(library(container(entry(code, payload=b"x"))))
    assert command.report(tmp_path / "libcufft.so.11", "5.0, 9.0")["verdicts"] == verdicts


def test_nvidias_libraries_do_not_make_up_for_own_code(command, tmp_path):
    files = {"libcublas.so": PICKS, "own.so": modules("s80")}
    assert inspect(command, tmp_path, files, "--gpu=9.0").status == 1


def test_a_library_that_frameworks_can_do_without(command, tmp_path):
    assert inspect(command, tmp_path, {"libcusparseLt.so.0": PICKS}, "--gpu=6.1").status == 1
    assert inspect(command, tmp_path, {"own.so": modules("s61")}, "--gpu=6.1").status == 0


@pytest.mark.parametrize("name", ["cublas", "cusparse", "cufft", "nccl", "cudnn"])
def test_real_libraries_of_nvidia(command, name):
    file = system_toolkit() / f"lib64/lib{name}.so"
    if not file.exists():
        pytest.skip(f"no {file}")
    for gpu, status in (("H100", 0), ("Tesla C2075", 1)):
        result = command("inspect", file, "--gpu", gpu)
        assert (result.status, "rebuild" in result.out) == (status, False), result
    assert "Install a release of NVIDIA's libraries that supports" in result.out
    assert command("inspect", file, "--gpu=H100", "--driver=10.2").status == 1


WRONG_KERNEL = container(entry("s90", payload=b".nv.constant0._Z5wrongv\0"))
ALLOWED = {
    "a file": ({"lib/x.so": modules("s90")}, "x.so"),
    "a folder": ({"tests/deep/x.so": modules("s90")}, "tests/"),
    "a path": ({"lib/x.so": modules("s90")}, "./dist/lib/?.so"),
    "a member": ({"a.whl": zipped({"p/x.so": modules("s90")})}, "a.whl!p/*.so"),
    "an object": ({"x.a": ar(("a.o/", modules("s80")), ("b.o/", modules("s90")))}, "b.o"),
    "a kernel": ({"x.so": library(container("s80"), WRONG_KERNEL)}, "*wrong*"),
    "an unread file": ({"x.conda": b"broken"}, "*.conda"),
}


@pytest.mark.parametrize("name", ALLOWED)
def test_allow_covers_what_it_names_and_no_more(command, tmp_path, name):
    files, pattern = ALLOWED[name]
    files = {**files, "good.so": modules("s80")}
    assert inspect(command, tmp_path, files, "--gpu=8.0").status != 0
    assert inspect(command, tmp_path, {}, "--gpu=8.0", "--allow", pattern).status == 0
    more = {"xx.so": modules("s90")}
    assert inspect(command, tmp_path, more, "--gpu=8.0", "--allow", pattern).status == 3


def test_allow_ignores_the_folders_above_and_other_names_of_a_file(command, tmp_path):
    inspect(command, tmp_path / "tests", {"tests/x.so": modules("s90")}, "--gpu=8.0")
    dist = tmp_path / "tests/dist"
    assert command("inspect", dist, "--gpu=8.0", "--allow=*tests*").status == 0
    (dist / "x.so").symlink_to("tests/x.so")
    assert command("inspect", dist, "--gpu=8.0", "--allow=*tests*").status == 1


def test_a_folder_shows_its_problems_and_one_line_for_the_rest(command, tmp_path):
    files = {"a.so": modules("s80"), "b.so": modules("p80"), "bad.so": modules("s90")}
    brief = inspect(command, tmp_path, files, "--gpu=8.0").out
    assert ("dist/bad.so" in brief, "dist/a.so" in brief) == (True, False)
    assert "Other binaries: 1 after JIT, 1 native" in brief
    passed = inspect(command, tmp_path, {}, "--gpu=8.0", "--allow=bad.so").out
    assert (len(passed.splitlines()), "rebuild" in passed) == (3, False)
    full = inspect(command, tmp_path, {}, "--gpu=8.0", "--all").out
    assert all(f"dist/{name}\n" in full for name in files)
