"""What each command makes of the local driver, which is a stand-in here."""

import json

import pytest

from cli.command import SHARES_THE_BUILD
from cli.machines import machine_file
from cli.synthetic import container, entry
from support.project import system_toolkit

pytestmark = SHARES_THE_BUILD

BROKEN = {
    "stub": ({"cuInit": 34}, "a stub for linking", "LD_LIBRARY_PATH"),
    "mismatch": ({"cuInit": 803}, "does not match the kernel module", "Reboot"),
    "hang": ({"cuInit": "hang"}, "timed out", "CUDA_ARCH_AUTO_TIMEOUT"),
    "crash": ({"cuInit": "crash"}, "crashed", "nvidia-smi"),
}


@pytest.fixture
def new_ptx(tmp_path):
    (tmp_path / "file").write_bytes(container("s80", entry("p80", (8, 7))))
    return tmp_path / "file"


def test_a_machine_file_stands_for_its_machine(command, driver, new_ptx, tmp_path):
    name = 'é "a"; ${B} [c \\'
    local = driver("9.0", "8.6", "9.0", version="12.4", name=name, CHATTER=1)
    result = command("probe", "-o", "a machine.json", cwd=tmp_path, **local)
    assert (result.status, result.out, result.err) == (0, "", "")
    file = tmp_path / "a machine.json"
    devices = [{"name": name, "compute_capability": each} for each in ("9.0", "8.6", "9.0")]
    assert json.loads(file.read_text()) == {"format": 1, "driver_cuda": "12.4", "devices": devices}
    assert command("probe", "--json", **local).out == file.read_text()

    here = command("inspect", "--json", new_ptx, **local)
    assert (here.status, here.json["files"][0]["verdicts"]) == (1, ["native", "fails"])
    assert command("inspect", "--json", new_ptx, "--machine", file) == here


def test_probe_is_about_this_machine_whatever_the_settings(command, driver, tmp_path):
    other = machine_file(tmp_path / "other.json", "13.0", ("other", "7.5"))
    result = command("probe", CUDA_ARCH_AUTO_MACHINE=other, CUDACXX="missing", **driver("8.6"))
    assert [device["compute_capability"] for device in result.json["devices"]] == ["8.6"]


def test_probe_leaves_out_an_impossible_gpu(command, driver):
    result = command("probe", **driver("9999.9999", "8.6"))
    assert (result.status, len(result.json["devices"])) == (1, 1)
    assert "9999.9999" in result.err


def test_probe_names_a_file_that_it_cannot_write(command, driver, tmp_path):
    result = command("probe", "-o", tmp_path / "no/file", **driver("8.6"))
    assert result.status == 2
    assert f"cannot write {tmp_path}/no/file: No such file" in result.err


def test_inspect_options_against_the_local_gpu(command, driver, new_ptx):
    def verdicts(*options):
        result = command("inspect", "--json", new_ptx, *options, **driver("9.0", version="12.4"))
        return result.json["files"][0]["verdicts"]

    assert verdicts() == ["fails"]
    assert verdicts("--driver=12.8") == verdicts("--gpu=9.0") == ["jit"]
    assert verdicts("--gpu=auto,12.0") == ["fails", "jit"]


def test_no_gpu(command, driver, toolkits, new_ptx):
    probe = command("probe", **driver(cuInit=100))
    assert (probe.status, probe.json["devices"]) == (0, [])
    assert "note: the driver found no device" in probe.err

    inspect = command("inspect", new_ptx, **driver(cuInit=100))
    assert inspect.status == 3
    assert "sm_80" in inspect.out
    assert "use --gpu" in inspect.err

    doctor = command("doctor", **driver(cuInit=100), **toolkits("13.0"))
    assert doctor.status == 0
    assert "note: the driver found no device" in doctor.out


@pytest.mark.parametrize("fault", BROKEN)
def test_a_broken_driver_is_told_once_with_its_fix(command, driver, toolkits, fault):
    behaviour, cause, fix = BROKEN[fault]
    variables = {**driver("8.6", **behaviour), **toolkits("13.0"), "CUDA_ARCH_AUTO_TIMEOUT": 1}
    for name in ("probe", "doctor"):
        result = command(name, **variables)
        text = result.out + result.err
        assert (result.status, text.count(cause)) == (1, 1)
        assert fix in text


def test_a_broken_driver_does_not_replace_a_machine_file(command, driver, tmp_path):
    file = tmp_path / "machine.json"
    assert command("probe", "-o", file, **driver("8.6")).status == 0
    result = command("probe", "-o", file, **driver("9.0", cuInit=803))
    assert (result.status, "left as it was" in result.err) == (1, True)
    assert '"8.6"' in file.read_text()
    assert command("probe", "-o", file, **driver("9.0")).status == 0
    assert '"9.0"' in file.read_text()


def test_doctor_launches_the_probe_kernel(command, driver):
    variables = {"CUDA_ARCH_AUTO_SEARCH_PATH": system_toolkit(), "CUDA_ARCH_AUTO_CACHE_DIR": "OFF"}
    healthy = command("doctor", **driver("8.6", "8.6", version="13.9"), **variables)
    assert healthy.status == 0
    for words in (f"CUDA 13.9  {driver.library}", "2 x Stand-in GPU (8.6)", "verified on Stand-in"):
        assert words in healthy.out

    idle = command("doctor", **driver("8.6", version="13.9", IDLE=1), **variables)
    assert idle.status == 1
    assert "it wrote a wrong value" in idle.out
