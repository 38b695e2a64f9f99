"""A login node with no GPU, and a real Slurm whose nodes have stand-in GPUs."""

import json

import pytest

from cli.command import SHARES_THE_BUILD, command_build  # noqa: F401 (a fixture)
from commands.conftest import APP, START
from commands.test_add_test import SHOW, gpu_test, outcomes, script, seen
from support.project import system_toolkit

from .slurm import Slurm

pytestmark = [pytest.mark.matrix, SHARES_THE_BUILD]

A100 = {"name": "A100", "compute_capability": "8.0"}
H100 = {"name": "H100", "compute_capability": "9.0"}


@pytest.fixture(scope="module")
def cluster(tmp_path_factory, driver):
    nodes = {
        "ampere": ("a100", 2, driver("8.0", "8.0", name="A100", version="13.2")),
        "hopper": ("", 1, driver("9.0", name="H100", version="12.4")),
    }
    with Slurm(tmp_path_factory.mktemp("slurm"), nodes) as slurm:
        yield slurm


@pytest.fixture
def login(project, cluster):
    project.env |= {**cluster.env, "CUDA_ARCH_AUTO_TOOLKIT": system_toolkit()}
    return project


@pytest.fixture
def command(login, command_build):  # noqa: F811
    def call(*arguments, **options):
        return login.run(command_build / "bin/cuda-arch-auto", *arguments, **options)

    return call


def test_configure_and_test_from_the_login_node(login, cluster, matrix_row):
    matrix_row("Slurm: configure and ctest -j", "simulated", "real Slurm, stand-in GPUs")
    script(login, "show", SHOW)
    tests = "".join(gpu_test(f"t{n}") for n in range(4)) + gpu_test("hopper", "REQUIRES wgmma")
    login.lists(START + APP + tests)
    launcher = "srun -p ampere --gres=gpu:1 -J first"
    login.configure(LAUNCHER=launcher).says("verified on A100 (8.0)", "CUDA 13.2")
    login.configure().says("verified on A100 (8.0)")
    jobs = cluster.run("squeue", "--noheader", "--states=all", "--name=first")
    assert (login.architectures, len(jobs.splitlines())) == ("80", 2)

    result = login.ctest("-V", "-j8", env={"HOLD": 2})
    assert outcomes(result) == {**{f"t{n}": "Passed" for n in range(4)}, "hopper": "Skipped"}
    assert {gpu for (gpu,) in seen(result).values()} == {"0", "1"}

    # In a job, the tests share its GPUs.
    login.prefix = ["srun", "-p", "hopper", "--gres=gpu:1"]
    assert set(outcomes(login.ctest("-j8")).values()) == {"Passed"}


def test_slurms_refusal_is_the_error(login):
    login.refuse(LAUNCHER="srun -p none --gres=gpu:1").says("invalid partition specified: none")


def test_the_command_obeys_the_launcher(command):
    launcher = {"CUDA_ARCH_AUTO_LAUNCHER": "srun --gres=gpu:a100:1"}
    command("doctor", env=launcher).says("verified on A100 (8.0)")
    command("probe", env=launcher).says('"name": "A100"')
    assert "80" in command("archs", env=launcher).output.splitlines()
    assert "80" in command("run", "--", "printenv", "CUDAARCHS", env=launcher).output.splitlines()


def test_probe_describes_the_cluster(login, command, matrix_row):
    matrix_row("Slurm: probe --slurm", "simulated", "real Slurm, two kinds of stand-in GPU")
    file = login.source / "cluster.json"
    command("probe", "--slurm", "-o", file)
    assert json.loads(file.read_text()) == {
        "format": 1,
        "driver_cuda": "12.4",
        "devices": [A100, H100],
    }
    command("probe", "--slurm=ampere", "-o", file)
    assert json.loads(file.read_text()) == {"format": 1, "driver_cuda": "13.2", "devices": [A100]}
    command("probe", "--slurm=none", succeeds=False).says("no node with GPUs in the partition none")


def test_probe_names_nodes_that_are_busy_or_down_and_leaves_no_job(command, cluster):
    cluster.run("sbatch", "-p", "hopper", "--gres=gpu:1", "-J", "busy", "--wrap", "sleep 600")
    cluster.wait_for(["RUNNING"], "squeue", "--noheader", "--name=busy", "--format=%T")
    cluster.run("scontrol", "update", "NodeName=ampere", "State=DRAIN", "Reason=test")
    try:
        result = command(
            "probe", "--slurm", env={"CUDA_ARCH_AUTO_QUEUE_TIMEOUT": 3}, succeeds=False
        )
        result.says("cannot probe ampere: down", "cannot probe hopper", "did not start within 3 s")
        cluster.wait_for(["busy"], "squeue", "--noheader", "--format=%j")
    finally:
        cluster.run("scancel", "--name=busy")
        cluster.run("scontrol", "update", "NodeName=ampere", "State=RESUME")
