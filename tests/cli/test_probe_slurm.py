"""How probe --slurm groups nodes, with scripts for sinfo and srun. The matrix has a real Slurm."""

import pytest

from cli.command import SHARES_THE_BUILD

pytestmark = SHARES_THE_BUILD

NODES = """cpu1|main|up|idle|(null)|(null)|64 256000
a1|main|up|alloc|gpu:a100:4(S:0-1)|ib|64 256000
a1|debug|up|alloc|gpu:a100:4(S:0-1)|ib|64 256000
a2|main|up|idle~|gpu:a100:8(S:0,2),shard:32|ib|96 512000
a3|main|up|idle*|gpu:a100:4|ib|64 256000
both|main|up|mix|tmpfs:10G,gpu:a100:1,gpu:2080:2|ib|8 1000
u1|main|up|idle|gpu:2|(null)|16 1000
u2|old|up|idle|gpu:2|(null)|16 1000
"""

# No job starts until all four are queued.
SRUN = """#!/bin/sh
while case $1 in --*) ;; *) false ;; esac; do
  case $1 in --partition=* | --gres=* | --exclude=*) job="$job $1" ;; esac
  shift
done
echo $job >>"$0.log"
until [ "$(wc -l <"$0.log")" -ge 4 ]; do sleep 0.1; done
case $job in *=old*) export STAND_IN_CUDA_GPUS=6.1 STAND_IN_CUDA_VERSION=9020 ;; esac
exec "$@"
"""


@pytest.fixture
def probe(command, driver, tmp_path):
    def call(sinfo):
        for name, text in {"sinfo": f"#!/bin/sh\n{sinfo}", "srun": SRUN}.items():
            (tmp_path / name).write_text(text)
            (tmp_path / name).chmod(0o755)
        path = f"{tmp_path}:{command.environment['PATH']}"
        return command("probe", "--slurm", PATH=path, **driver("8.0", name="GPU"))

    return call


def test_one_job_for_each_kind_of_node_all_at_once(probe, tmp_path):
    result = probe(f"printf '{NODES}'")
    assert sorted((tmp_path / "srun.log").read_text().splitlines()) == [
        "--partition=main --gres=gpu:1 --exclude=a1,a2,a3,both,u2",
        "--partition=main --gres=gpu:2080:1 --exclude=a1,a2,a3,u1,u2",
        "--partition=main,debug --gres=gpu:a100:1 --exclude=a3,u1,u2",
        "--partition=old --gres=gpu:1 --exclude=a1,a2,a3,both,u1",
    ]
    gpus = [device["compute_capability"] for device in result.json["devices"]]
    assert (result.status, result.json["driver_cuda"], gpus) == (0, "9.2", ["8.0", "6.1"])
    assert "taken to be like a1: a3" in result.err


def test_a_controller_that_does_not_answer_is_not_an_empty_cluster(probe):
    result = probe("echo Unable to contact slurm controller >&2; exit 1")
    assert (result.status, result.out) == (2, "")
    assert "Unable to contact slurm controller" in result.err
