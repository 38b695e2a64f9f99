"""CUDA_ARCH_AUTO_DOWNLOAD, with a stand-in package manager and with the real ones."""

import os
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from provision import home as provisions
from support.decision import decide
from support.project import Project

MANAGER = """#!/bin/sh
echo "$@" >> "{log}"
while [ "$1" != --prefix ]; do shift; done
mkdir -p "$2/bin"
[ -z "$INTERRUPT" ] || kill -9 0
[ -z "$FAIL" ] || exit 1
sleep 1
cp -r "{toolkit}"/* "$2"
"""


@pytest.fixture
def requests(project, simulated, tmp_path):
    """Puts a stand-in micromamba on PATH, and gives the commands that it has been run with."""
    log = tmp_path / "log"
    log.touch()
    manager = project.write("bin/micromamba", MANAGER.format(log=log, toolkit=simulated("12.6")))
    manager.chmod(0o755)
    project.env |= {"PATH": f"{manager.parent}:/usr/bin:/bin", "HOME": tmp_path}
    project.env["CUDA_ARCH_AUTO_TOOLKIT"] = "12.6"
    return lambda: log.read_text().splitlines()


def test_nothing_is_downloaded_unasked_or_twice(project, requests):
    project.refuse().says("-DCUDA_ARCH_AUTO_DOWNLOAD=ON")
    project.refuse(DOWNLOAD="ON", TOOLKIT="11.8").says("12.0 and later", "nvidia-cuda-toolkit")
    assert requests() == []
    project.configure(TOOLKIT="").says("downloading", "CUDA 12.6")
    project.fresh().configure().says("CUDA 12.6")
    [request] = requests()
    assert "cuda-version>=12.6,<12.7" in request


def test_release_is_the_newest_that_the_gpu_and_driver_allow(project, requests):
    machine = project.machine("6.1", driver="12.6")
    project.configure(DOWNLOAD="ON", MACHINE=machine, env={"CUDA_ARCH_AUTO_TOOLKIT": None})
    assert "cuda-version>=12.0,<12.7" in requests()[0]


def test_failed_or_interrupted_download_is_not_used(project, requests):
    project.refuse(DOWNLOAD="ON", env={"FAIL": 1}).says("The download failed")
    project.run("setsid", "--wait", *project.command(), env={"INTERRUPT": 1}, succeeds=False)
    project.fresh().refuse()
    project.configure(DOWNLOAD="ON").says("CUDA 12.6")
    assert len(requests()) == 3


def test_concurrent_configures_download_once(project, requests, tmp_path):
    def configure(number):
        Project(tmp_path / str(number), tmp_path).configure(env=project.env, DOWNLOAD="ON")

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(configure, range(3)))
    assert len(requests()) == 1


@pytest.mark.matrix
@pytest.mark.parametrize(("manager", "release"), [("micromamba", "12.9"), ("python3", "13.1")])
def test_real_download(project, tmp_path, manager, release):
    program = shutil.which(manager)
    if program is None:
        pytest.skip(f"{manager} is not installed")
    launcher = project.write(f"bin/{manager}", f'#!/bin/sh\nexec "{program}" "$@"\n')
    launcher.chmod(0o755)
    # The package managers need the user's own settings, such as mirrors.
    project.env = {**os.environ, "PATH": f"{launcher.parent}:/usr/bin:/bin", "MAMBA_EXE": None}
    project.env |= {"CONDA_EXE": None, "CONDA_PKGS_DIRS": provisions() / ".conda-packages"}
    project.configure(
        DOWNLOAD="ON", TOOLKIT=release, SEARCH_PATH="/nowhere", CACHE_DIR=tmp_path, TARGETS="80"
    ).says(f"CUDA {release} at {tmp_path}")
    project.build()
    project.run(project.binary / "app")
    shutil.rmtree(tmp_path / "toolkits")


def test_jetson_gets_the_tegra_packages(project, requests):
    machine = project.machine("8.7", driver="12.6")
    decide(project, before="set(CMAKE_SYSTEM_PROCESSOR aarch64)", DOWNLOAD="ON", MACHINE=machine)
    assert "arm-variant=*=tegra" in requests()[0]


def test_store_stub_and_a_conda_of_windows_are_not_used(project, tmp_path):
    log = tmp_path / "log"
    scripts = {"python3": "exit 49", "conda.exe": f"echo conda >> {log}"}
    scripts["python"] = f'echo "$@" >> {log}'
    for name, text in scripts.items():
        project.write(f"bin/{name}", f"#!/bin/sh\n{text}\n").chmod(0o755)
    env = {"PATH": f"{project.source}/bin", "CONDA_EXE": project.source / "bin/conda.exe"}
    machine = project.machine("8.6")
    decide(project, env=env, DOWNLOAD="ON", SEARCH_PATH="/nowhere", MACHINE=machine)
    assert "pip install" in log.read_text()
    assert "conda" not in log.read_text()
