"""The per-user cache never gives a stale or foreign answer, and is never needed."""

import os
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from support.decision import decide
from support.project import USUAL, Project
from support.stand_in_toolkit import make_toolkit


@pytest.fixture
def launches(quick, driver, tmp_path):
    """Configures a fresh tree on a cache of its own, and tells whether the kernel was launched."""
    log = tmp_path / "calls"
    quick.env["CUDA_ARCH_AUTO_CACHE_DIR"] = tmp_path / "cache"
    quick.lists("include(CudaArchAuto)\nproject(app NONE)\nfind_package(CUDAToolkit QUIET)")

    def configure(*gpus, env=None, **inputs):
        log.unlink(missing_ok=True)
        quick.fresh().configure(
            env={**driver(*(gpus or ["8.6"]), LOG=log), **(env or {})}, **inputs
        )
        assert "cuInit" in log.read_text()
        assert quick.report["probe"]["status"] == "verified"
        return "cuLaunchKernel" in log.read_text()

    return configure


def test_launch_is_reused_until_an_input_changes(launches, simulated):
    assert launches()
    assert not launches()
    assert launches("8.9")
    assert launches(env={"STAND_IN_CUDA_VERSION": 13010})
    assert launches(env={"CUDA_VISIBLE_DEVICES": "0"})
    assert launches(env={"CUDAHOSTCXX": "clang++"})
    assert launches(CMAKE_CUDA_FLAGS="-DX")
    assert launches(TARGETS="80")
    assert launches(TOOLKIT=simulated("12.9"))
    assert not launches()


def test_unverified_launch_is_tried_again(quick, driver):
    for _ in range(2):
        quick.configure(env=driver("8.6", cuCtxCreate_v2=46)).says("not verified")


@pytest.mark.parametrize("damage", [b"", b"#!/bin/sh\nexit 1\n"])
def test_damaged_cache_counts_as_empty_and_heals(launches, tmp_path, damage):
    launches()
    for file in (tmp_path / "cache/facts").iterdir():
        file.write_bytes(damage)
    assert launches()
    assert not launches()


@pytest.mark.parametrize("part", ["cache", "cache/facts", "."])
def test_cache_that_others_can_write_is_not_used(launches, tmp_path, part):
    launches()
    (tmp_path / part).chmod(0o777)
    assert launches()


@pytest.mark.parametrize("directory", ["OFF", "/proc/read-only", "/dev/null", ""])
def test_no_cache_is_needed(launches, directory):
    env = {"CUDA_ARCH_AUTO_CACHE_DIR": directory, "HOME": None, "LANG": "de_DE", "LC_ALL": "tr_TR"}
    assert launches(env=env)
    assert launches(env=env)


def test_full_disk_under_the_cache_or_the_tree(quick, driver, tmp_path):
    if subprocess.run(["unshare", "-rm", "true"], check=False).returncode != 0:
        pytest.skip("a full disk needs a mount namespace")
    full = tmp_path / "full"
    full.mkdir()
    mount = 'mount -t tmpfs -o size=4k,mode=700 none "$0" && exec "$@"'
    quick.prefix = ["unshare", "-rm", "sh", "-c", mount, full]
    quick.configure(env=driver("8.6"), CACHE_DIR=full).says("verified on")
    quick.binary = full
    quick.refuse(env=driver("8.6"))


def test_sixteen_configures_share_one_empty_cache(quick, driver, tmp_path):
    def configure(number):
        project = Project(tmp_path / str(number), tmp_path)
        project.lists("include(CudaArchAuto)\nproject(app NONE)\nfind_package(CUDAToolkit QUIET)")
        project.env |= {**quick.env, "HOME": tmp_path}
        project.configure(env=driver(f"8.{number % 2 * 6}"))
        assert project.report["probe"]["status"] == "verified"
        return project.architectures

    with ThreadPoolExecutor(16) as pool:
        assert list(pool.map(configure, range(16))) == ["80", "86"] * 8


def test_configure_that_is_killed_spoils_nothing(quick, driver, tmp_path):
    env = {name: str(value) for name, value in (quick.env | driver("8.6")).items()}
    for number, marker in enumerate(
        ["driver_probe*", "cache/*", "../*/CompilerIdCUDA", "../*/*CUDA*.cmake"]
    ):
        cache = tmp_path / f"cache{number}"
        command = quick.fresh().command(CACHE_DIR=cache)
        process = subprocess.Popen(
            command, env=env, stdout=subprocess.DEVNULL, start_new_session=True
        )
        while not any((quick.binary / "CMakeFiles/CudaArchAuto").glob(marker)):
            assert process.poll() is None
            time.sleep(0.005)
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()
        quick.configure(env=env, CACHE_DIR=cache).says("verified on")
        quick.build()
        assert quick.compiled_for() == "86"


@pytest.mark.usefixtures("each_cmake")
def test_kill_between_identifying_and_testing_in_an_existing_tree(quick):
    kill = 'if(DEFINED ENV{KILL})\nexecute_process(COMMAND sh -c "kill -9 $PPID")\nendif()'
    rules = quick.write("rules.cmake", kill)
    quick.lists("project(app CXX)").configure(CMAKE_USER_MAKE_RULES_OVERRIDE=rules)
    quick.lists(USUAL + 'message("pointer ${CMAKE_CUDA_SIZEOF_DATA_PTR}")').refuse(env={"KILL": 1})
    quick.configure().says("pointer 8")


def test_environment_that_nvcc_prints_is_neither_kept_nor_taken_for_its_profile(
    project, simulated, tmp_path
):
    root = make_toolkit(tmp_path / "cuda", "12.9")
    nvcc = root / "bin/nvcc"
    dump = 'for pair in os.environ.items():\n    print("#$ %s=%s" % pair, file=sys.stderr)\n'
    padding = "#" * 100_000  # Only a large file counts as a real compiler, whose answer is kept.
    nvcc.write_text(nvcc.read_text().replace("\nmain()\n", f"\n{dump}main()\n{padding}\n"))
    project.env |= {"TOKEN": "hunter2", "CUDAFLAGS": "-DKEY=hunter2", "HOME": tmp_path}
    project.env["PATH"] += f":{simulated('13.0')}/bin:/hunter2"
    logs = [decide(project, "--log-level=VERBOSE", TOOLKIT=root) for _ in range(2)]
    assert [report["error"] for report in logs] == ["", ""]
    assert ["--help" in report["log"] for report in logs] == [True, False]
    assert "cache hit" in logs[1]["log"]
    assert "hunter2" not in logs[0]["log"]
    entries = list(tmp_path.glob(".cache/*/facts/*"))
    assert entries
    assert not any(b"hunter2" in entry.read_bytes() for entry in entries)


def test_entries_of_the_first_release_are_removed(quick, tmp_path):
    name = f"{'a' * 40}.{'b' * 40}"
    quick.env["CUDA_ARCH_AUTO_CACHE_DIR"] = tmp_path / "cache"
    decide(quick)
    old = [
        quick.write(f"CMakeFiles/CudaArchAuto/{part}/{name}", "") for part in ("cache", "decisions")
    ]
    old.append(tmp_path / "cache/facts" / name)
    foreign = tmp_path / "cache/facts/notes.txt"
    for file in (*old, foreign):
        file.write_text("#$ TOKEN=hunter2")
    decide(quick)
    assert [file for file in (*old, foreign) if file.exists()] == [foreign]
