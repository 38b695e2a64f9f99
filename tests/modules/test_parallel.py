"""CUDA_ARCH_AUTO_PARALLEL."""

import os
import random
import re

import pytest

from support.project import CMAKE, MODULES, USUAL, run


def test_threads_never_oversubscribe_cores_or_memory(tmp_path):
    rng = random.Random(6)
    cases = [(rng.randint(1, 70), rng.randint(1, 128), rng.randint(1, 256)) for _ in range(300)]
    lines = [f'include("{MODULES}/CudaArchAuto/Use.cmake")', "_cuda_arch_auto_use(decide/Threads)"]
    lines += [
        f"_cuda_arch_auto_threads(n {f} {c} {g * 1024})\nmessage(${{n}})" for f, c, g in cases
    ]
    (tmp_path / "cases.cmake").write_text("\n".join(lines))
    results = map(int, run(CMAKE, "-P", tmp_path / "cases.cmake", env={}).output.split())
    for (files, cores, gibibytes), threads in zip(cases, results, strict=True):
        slots = min(cores, gibibytes // 2)
        assert threads == 1 or threads * files <= slots
        assert threads == 16 or 2 * threads * files > slots


def test_only_idle_cores_are_used_and_only_where_nvcc_can(quick, simulated):
    cores = len(os.sched_getaffinity(0))
    if cores < 2:
        pytest.skip("this machine has one core")

    def threads(**inputs):
        quick.fresh().configure(**inputs)
        return re.findall(r"--threads=(\d+)", (quick.binary / "build.ninja").read_text())

    assert threads() == []
    assert 1 < int(threads(PARALLEL="ON")[0]) <= cores
    assert threads(PARALLEL="ON", TOOLKIT=simulated("11.1")) == []
    quick.lists(USUAL + "".join(f"add_library(part{n} main.cu)\n" for n in range(cores)))
    assert threads(PARALLEL="ON") == []
