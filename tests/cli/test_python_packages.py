"""What `doctor` makes of the active Python environment."""

import pytest

from cli.command import SHARES_THE_BUILD
from cli.linked import link
from cli.machines import machine_file
from cli.synthetic import container, entry, library, modules

pytestmark = SHARES_THE_BUILD

SITE = "lib/python3.12/site-packages"
CUDA_13 = library(*[container(*(entry(code, (1, 8)) for code in ("s75", "s80", "s90")))] * 3)
TORCH = {
    "torch/__init__.py": b"open('imported', 'w')",
    "torch/lib/libtorch_cuda.so": CUDA_13,
    "torch/lib/small.so": modules("p50"),
    "torch-2.9.0+cu130.dist-info/RECORD": b"torch/lib/libtorch_cuda.so,,\r\ntorch/lib/small.so,,",
    "nvidia/cu13/lib/libcublas.so.13": CUDA_13,
    "nvidia_cublas-13.0.dist-info/RECORD": b"nvidia/cu13/lib/libcublas.so.13,sha256=x,1\n",
    "nvidia/lib/libcusparseLt.so.0": modules("s90"),
    "my_ext.cpython-312-x86_64-linux-gnu.so": modules("s61 s80"),
    "numpy/core.so": library(),
}


def install(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


@pytest.fixture
def doctor(command, toolkits, tmp_path):
    def run(*options, gpu=("A100", "8.0"), driver="13.0", **variables):
        file = machine_file(tmp_path / "machine.json", driver, gpu)
        variables = {**toolkits("12.4"), **(variables or {"VIRTUAL_ENV": tmp_path / "env"})}
        return command("doctor", "--machine", file, *options, cwd=tmp_path, **variables)

    return run


def test_packages_are_judged_without_being_imported(doctor, tmp_path):
    install(tmp_path / "env" / SITE, TORCH)
    healthy = doctor()
    assert healthy.status == 0
    assert "error" not in healthy.out

    old = doctor("--json", gpu=("GeForce GTX 1080", "6.1"))
    assert old.status == 1
    assert [error.splitlines()[0] for error in old.json["errors"]] == [
        "torch has no code for GeForce GTX 1080 (6.1).",
        "NVIDIA's libraries in nvidia-cublas do not support GeForce GTX 1080 (6.1).",
    ]
    assert [tuple(package.values()) for package in old.json["python"]["packages"]] == [
        ("my_ext", "", ["native"]),
        ("nvidia", "", ["fails"]),
        ("nvidia-cublas", "13.0", ["fails"]),
        ("torch", "2.9.0+cu130", ["partial"]),
    ]
    (error,) = doctor("--json", driver="12.4").json["errors"]
    assert "too old for nvidia-cublas, torch.\nUpdate it to one for CUDA 13.0" in error
    assert not (tmp_path / "imported").exists()


def test_torch_without_cuda_and_an_extension_for_another_cuda(doctor, tmp_path):
    site = tmp_path / "env" / SITE
    install(site, {"torch/lib/libtorch_cpu.so": library()})
    link(site / "flash.so", link(tmp_path / "libcudart.so.7"), code="s80")
    warnings = "\n".join(doctor("--json").json["warnings"])
    assert "torch is built without CUDA" in warnings
    assert "flash needs libcudart.so.7" in warnings
    install(site, {"torch/lib/libtorch_cuda.so": CUDA_13, "nvidia/libcudart.so.7": library()})
    assert doctor("--json").json["warnings"] == []


def test_the_active_environment_and_its_search_path(command, doctor, tmp_path):
    config = f"home = {tmp_path}/base/bin\r\ninclude-system-site-packages = true\r\n"
    install(tmp_path, {"venv/pyvenv.cfg": config.encode(), "venv/bin/python": b""})
    install(tmp_path, {f"venv/{SITE}/e.pth": b"import os\n# x\n../../../../source\n"})
    for folder, name in [
        (f"venv/{SITE}", "a"),
        ("source", "b"),
        (f"base/{SITE}", "c"),
        (f"conda/{SITE}", "d"),
    ]:
        install(tmp_path / folder, {f"{name}/__init__.py": b"", f"{name}/x.so": modules("s80")})
    install(tmp_path / "source", {"build/stale.so": modules("s50")})
    install(tmp_path / "base" / SITE, {"a/__init__.py": b"", "a/hidden.so": modules("s50")})

    def packages(**variables):
        report = doctor("--json", CONDA_PREFIX=tmp_path / "conda", **variables).json
        return {each["name"]: each["verdicts"][0] for each in report["python"]["packages"]}

    path = f"{tmp_path}/venv/bin:{command.environment['PATH']}"
    assert packages(PATH=path) == dict.fromkeys("abc", "native")
    assert packages(PATH="/usr/bin:/bin") == {"d": "native"}
