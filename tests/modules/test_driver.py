"""The probe, against a stand-in driver. The kernel is compiled by the real toolkit."""

import pytest

from support.project import system_toolkit

PORTABLE = "75-real;80-real;90-real;100-real;120"


def test_kernel_is_launched_once_on_each_kind_of_gpu(project, driver, tmp_path):
    log = tmp_path / "calls"
    result = project.configure(env=driver("8.6", "12.0", "8.6", LOG=log), CACHE_DIR="OFF")
    result.says("Stand-in GPU (8.6) x2, Stand-in GPU (12.0)", "CUDA 13.0", driver.library)
    assert (project.compiled_for(), project.report["probe"]["status"]) == (
        "86-real;120",
        "verified",
    )
    project.configure(env=driver("8.6", "12.0", "8.6", LOG=log)).says("verified on")
    assert log.read_text().count("cuLaunchKernel") == 2


@pytest.mark.parametrize(
    ("gpus", "behaviour", "phrases"),
    [
        (["8.6"], {"cuInit": 803}, ["803", "kernel module", "Reboot"]),
        (["8.6"], {"cuInit": 804}, ["804", "compat"]),
        (["8.6"], {"cuInit": 500}, ["returned 500", "WSL", "Docker Desktop 4.31"]),
        (["8.6"], {"cuInit": 12345}, ["12345"]),
        (["8.6"], {"cuInit": "crash"}, ["crashed"]),
        (["8.6"], {"cuDeviceGetAttribute": 999}, ["cuDeviceGetAttribute", "999"]),
        (["8.6"], {"COUNT": -3}, ["impossible number"]),
        (["9999.9999"], {}, ["impossible", "9999.9999"]),
        (["8.16"], {}, ["impossible"]),
    ],
)
def test_broken_driver_gives_the_fallback_and_a_warning(quick, driver, gpus, behaviour, phrases):
    assert quick.configure(env=driver(*gpus, **behaviour)).says(*phrases).warns
    assert quick.compiled_for() == PORTABLE


def test_hanging_driver_is_cut_off_and_not_asked_again_by_cmake(project, driver, tmp_path):
    log = tmp_path / "calls"
    result = project.configure(env=driver("8.6", cuInit="hang", LOG=log), TIMEOUT=1)
    assert result.says("timed out", "1 s").warns
    assert project.compiled_for() == PORTABLE
    assert log.read_text() == "cuInit\n"


def test_toolkits_stub_is_named(quick, tmp_path):
    stub = next(system_toolkit().glob("**/stubs/libcuda.so"), None)
    if stub is None:
        pytest.skip("the system's toolkit has no stub of the driver")
    (tmp_path / "libcuda.so.1").symlink_to(stub)
    assert quick.configure(env={"LD_LIBRARY_PATH": tmp_path}).says("stub", tmp_path).warns


def test_library_that_cannot_be_loaded_is_broken_not_absent(quick, tmp_path):
    (tmp_path / "libcuda.so.1").touch()
    assert quick.configure(env={"LD_LIBRARY_PATH": tmp_path}).says("file too short").warns


def test_hidden_gpus_are_no_fault(quick, driver):
    result = quick.configure(env={**driver("8.6"), "CUDA_VISIBLE_DEVICES": ""})
    assert not result.says('CUDA_VISIBLE_DEVICES=""').warns
    assert quick.compiled_for() == PORTABLE


@pytest.mark.parametrize(
    ("behaviour", "status"),
    [
        ({"CHATTER": 1}, "verified"),
        ({"cuDeviceGetName": 1, "cuDeviceGetUuid_v2": 1, "cuDriverGetVersion": 1}, "verified"),
        ({"BUSY": 0}, "verified"),
        ({"cuCtxCreate_v2": 46}, "unverified"),
        ({"cuMemAlloc_v2": 2}, "unverified"),
        ({"cuLaunchKernel": "crash"}, "unverified"),
        ({"cuCtxCreate_v2": "hang"}, "unverified"),
    ],
)
def test_gpu_counts_whatever_else_goes_wrong(quick, driver, behaviour, status):
    result = quick.configure(env=driver("8.6", "8.6", **behaviour), TIMEOUT=3)
    assert (quick.compiled_for(), quick.report["probe"]["status"]) == ("86", status)
    assert ("seen but not verified" in result.output) == (status == "unverified")


def test_one_impossible_gpu_does_not_hide_the_other(quick, driver):
    assert quick.configure(env=driver("0.0", "9.0")).warns
    assert quick.compiled_for() == "90"


@pytest.mark.parametrize(
    ("behaviour", "phrase"),
    [
        ({"IDLE": 1}, "wrong value"),
        ({"cuModuleLoadData": 209}, "no kernel image"),
        ({"cuModuleLoadData": 222}, "PTX is newer"),
    ],
)
def test_failed_launch_stops_only_a_build_for_that_gpu(quick, driver, behaviour, phrase):
    quick.refuse(env=driver("8.6", **behaviour)).says("probe kernel failed", phrase)
    assert quick.configure(env=driver("8.6", **behaviour), TARGETS="86").says(phrase).warns


def test_list_that_misses_the_gpu_warns_and_launches_nothing(quick, driver):
    result = quick.configure(env=driver("9.0"), CMAKE_CUDA_ARCHITECTURES="80-real")
    assert result.says("no code for Stand-in GPU (9.0)").warns
    assert quick.report["probe"]["status"] == "not-run"


def test_gpu_name_stays_text(quick, driver):
    name = 'A "GPU"; $(touch x) ${PATH} [é\\'
    quick.configure(env=driver("8.6", name=name)).says(f"verified on {name} (8.6)")
    assert quick.report["devices"][0]["name"] == name
    assert quick.compiled_for() == "86"


def test_probe_that_does_not_compile_is_not_taken_for_no_gpu(quick, tmp_path):
    (tmp_path / "dlfcn.h").write_text("#error no loader")
    quick.refuse(env={"CPATH": tmp_path}).says("did not compile", "no loader")
