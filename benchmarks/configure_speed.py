"""Times a configure with CudaArchAuto beside the other ways to set the architectures."""

import json
import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path

from timing import Row, medians, timed, write_project

PROJECT = "project(p CXX CUDA)\n"
PROGRAM = "add_executable(p main.cu)"
OURS = f"include(CudaArchAuto)\n{PROJECT}"
FAST = "-DCUDA_ARCH_AUTO_FAST_CONFIGURE=ON"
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
    configure(ours, FAST)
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
    cases["CudaArchAuto, fast configure"] = partial(configure, ours, FAST)
    cases["CudaArchAuto, later trees"] = partial(configure, ours)
    return medians(cases, repeats)


def fresh_rows(seconds: dict[str, float]) -> list[Row]:
    rows = []
    for case, peer, target, most in [
        ("first ever", "select_compute_arch", "no slower", 1.0),
        ("later trees", "hard-coded", "at most 1.1 times", 1.1),
        ("later trees", "native", "2 times faster", 1 / 2),
        ("fast configure", "select_compute_arch", "6 times faster", 1 / 6),
    ]:
        ours, theirs = seconds[f"CudaArchAuto, {case}"], seconds.get(peer)
        text = f"{peer} {theirs:.2f} s" if theirs else f"{peer} needs a GPU"
        is_met = ours <= most * theirs if theirs else None
        rows.append(Row(f"Configure, {case}", f"{ours:.2f} s", text, target, is_met))
    return rows


def reconfigure_row(scratch: Path, repeats: int) -> Row:
    """Uses the build trees that `fresh_trees` left."""
    probe = scratch / "ours/build/CMakeFiles/CudaArchAuto/driver_probe"
    cases = {
        "ours": partial(configure, scratch / "ours", fresh=False),
        "hard-coded": partial(configure, scratch / "hard-coded", fresh=False),
        "driver": partial(timed, probe, "20"),
    }
    ms = {name: 1000 * seconds for name, seconds in medians(cases, 3 * repeats).items()}
    peer = f"hard-coded {ms['hard-coded']:.0f} ms + driver {ms['driver']:.0f} ms"
    is_met = ms["ours"] - ms["hard-coded"] - ms["driver"] <= 50
    return Row("Re-configure", f"{ms['ours']:.0f} ms", peer, "at most 50 ms more", is_met)


def partial_toolkit(directory: Path, toolkit: dict[str, str]) -> Path:
    """Links to a real toolkit's compiler and runtime, in a tree that lacks its other parts."""
    (directory / "bin").mkdir(parents=True)
    for tool in ("nvcc", "ptxas"):
        (directory / "bin" / tool).symlink_to(Path(toolkit["root"], "bin", tool))
    (directory / "bin/cuda_runtime_api.h").symlink_to(
        Path(toolkit["include_dirs"][0], "cuda_runtime_api.h")
    )
    profile = f'INCLUDES = "-I$(_HERE_)"\nLIBRARIES = "-L{toolkit["library_dirs"][0]}"\n'
    (directory / "bin/nvcc.profile").write_text(profile)
    return directory


def scale_rows(scratch: Path, repeats: int) -> list[Row]:
    """What large inputs add to a warm, fresh tree. Fast configure keeps CMake's own noise out."""
    ours = scratch / "ours"
    toolkit = json.loads((ours / "build/cuda-arch-auto.json").read_text())["toolkit"]
    others = ";".join(str(partial_toolkit(scratch / f"cuda{n}", toolkit)) for n in range(9))
    thrust = "-DCUDA_ARCH_AUTO_COMPONENTS=thrust"
    kinds = [target for target in toolkit["targets"] if target.isdigit()]

    def machine(count: int) -> str:
        devices = [{"compute_capability": kinds[n % len(kinds)]} for n in range(count)]
        path = scratch / f"machine{count}.json"
        path.write_text(json.dumps({"format": 1, "devices": devices}))
        return f"-DCUDA_ARCH_AUTO_MACHINE={path}"

    def targets(count: int, call: str) -> Callable[[], float]:
        body = (
            f"{OURS}foreach(n RANGE 1 {count})\nadd_library(t${{n}} main.cu)\n{call}\nendforeach()"
        )
        source = write_project(scratch / f"targets{count}-{len(call)}", body)
        return partial(configure, source, FAST)

    search = "-DCUDA_ARCH_AUTO_SEARCH_PATH="
    requires = "cuda_arch_auto_target(t${n} REQUIRES dp4a half2)"
    pairs: dict[str, tuple[Callable[[], float], Callable[[], float]]] = {
        "10 toolkits": (
            partial(configure, ours, FAST, thrust, f"{search}{others};{toolkit['root']}"),
            partial(configure, ours, FAST, thrust, f"{search}{toolkit['root']}"),
        ),
        "16 GPUs": (
            partial(configure, ours, FAST, machine(16)),
            partial(configure, ours, FAST, machine(1)),
        ),
        "1,000 targets with features": (targets(1000, requires), targets(1000, "")),
        "2,000 targets with features": (targets(2000, requires), targets(2000, "")),
    }
    rows = []
    for case, (large, small) in pairs.items():
        medians({"large": large, "small": small}, 1)
        seconds = medians({"large": large, "small": small}, repeats)
        most = 1.0 if case.startswith("2,000") else 0.5
        peer = f"{'without features' if 'features' in case else 'one'} {seconds['small']:.2f} s"
        is_met = seconds["large"] - seconds["small"] < most
        rows.append(Row(case, f"{seconds['large']:.2f} s", peer, f"under {most} s more", is_met))
    return rows
