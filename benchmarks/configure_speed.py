"""Times a configure with CudaArchAuto beside the other ways to set the architectures."""

import json
import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path

from timing import ROOT, Row, medians, timed, write_project

PROJECT = "project(p CXX CUDA)\n"
PROGRAM = "add_executable(p main.cu)"
OURS = f"include(CudaArchAuto)\n{PROJECT}"
GUEST = f"-DCMAKE_PROJECT_INCLUDE_BEFORE={ROOT}/cmake/CudaArchAuto.cmake"
SELECT = """include(${CMAKE_ROOT}/Modules/FindCUDA/select_compute_arch.cmake)
cuda_select_nvcc_arch_flags(flags Auto)
"""
RAPIDS = """list(APPEND CMAKE_MODULE_PATH "{0}/rapids-cmake")
set(rapids-cmake-dir "{0}/rapids-cmake")
include(rapids-cuda)
set(CMAKE_CUDA_ARCHITECTURES NATIVE)
rapids_cuda_init_architectures(p)
"""


def configure(source: Path, *options: str, fresh: bool = True, cache: str = "../cache") -> float:
    if fresh:
        shutil.rmtree(source / "build", ignore_errors=True)
    cache_option = f"-DCUDA_ARCH_AUTO_CACHE_DIR={source / cache}"
    return timed("cmake", "-GNinja", "-S", source, "-B", source / "build", cache_option, *options)


def fresh_trees(scratch: Path, repeats: int, rapids: Path | None) -> dict[str, float]:
    """The seconds that each way takes in a fresh build tree. The peers need a GPU."""
    ours = write_project(scratch / "ours", OURS + PROGRAM)
    configure(ours)
    report = json.loads((ours / "build/cuda-arch-auto.json").read_text())
    fixed = f"set(CMAKE_CUDA_ARCHITECTURES {report['architectures'][-1]})\n"
    peers = {"hard-coded": fixed + PROJECT}
    if report["devices"]:
        peers["select_compute_arch"] = PROJECT + SELECT
        peers["native"] = f"set(CMAKE_CUDA_ARCHITECTURES native)\n{PROJECT}"
        if rapids:
            peers["rapids-cmake"] = RAPIDS.format(rapids) + PROJECT
    cases: dict[str, Callable[[], float]] = {
        name: partial(configure, write_project(scratch / name, body + PROGRAM))
        for name, body in peers.items()
    }
    cases["CudaArchAuto, first ever"] = partial(configure, ours, cache="build/cache")
    cases["CudaArchAuto, later trees"] = partial(configure, ours)
    return medians(cases, repeats)


def fresh_rows(seconds: dict[str, float]) -> list[Row]:
    rows = []
    for case, peer, target, most in [
        ("first ever", "select_compute_arch", "no slower", 1.0),
        ("later trees", "hard-coded", "at most 1.1 times", 1.1),
        ("later trees", "native", "2 times faster", 1 / 2),
    ]:
        ours, theirs = seconds[f"CudaArchAuto, {case}"], seconds.get(peer)
        text = f"{peer} {theirs:.2f} s" if theirs else f"{peer} needs a GPU"
        is_met = ours <= most * theirs if theirs else None
        rows.append(Row(f"Configure, {case}", f"{ours:.2f} s", text, target, is_met))
    return rows


def reconfigure_row(scratch: Path, repeats: int) -> Row:
    """Uses the build trees that `fresh_trees` left."""
    probe = next(scratch.glob("ours/build/CMakeFiles/CudaArchAuto/driver_probe-*"))
    cases = {
        "ours": partial(configure, scratch / "ours", fresh=False),
        "hard-coded": partial(configure, scratch / "hard-coded", fresh=False),
        "driver": partial(timed, probe, "20"),
    }
    ms = {name: 1000 * seconds for name, seconds in medians(cases, 3 * repeats).items()}
    peer = f"hard-coded {ms['hard-coded']:.0f} ms + driver {ms['driver']:.0f} ms"
    is_met = ms["ours"] - ms["hard-coded"] - ms["driver"] <= 150
    return Row("Re-configure", f"{ms['ours']:.0f} ms", peer, "at most 150 ms more", is_met)
