"""Times what large inputs add: many toolkits, GPUs and targets, and many calls under `run`."""

import json
import os
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from configure_speed import GUEST, OURS, PROGRAM, PROJECT, configure
from timing import Row, medians, timed, write_project

TARGETS = 2000
CALLS = 5000
# Chains of nine libraries, each under a program.
MANY_TARGETS = f"""foreach(n RANGE 1 {TARGETS // 10})
  set(below "")
  foreach(level RANGE 1 10)
    set(name t${{n}}_${{level}})
    if(level EQUAL 10)
      add_executable(${{name}} main.cu)
    else()
      add_library(${{name}} main.cu)
    endif()
    target_link_libraries(${{name}} PRIVATE ${{below}})
    set(below ${{name}})
    # each
  endforeach()
endforeach()"""

# The same number in folders, each with a shared library, its headers and four programs.
MANY_FOLDERS = f"""find_package(CUDAToolkit REQUIRED)
foreach(n RANGE 1 {TARGETS // 5})
  add_subdirectory(folder ${{n}})
endforeach()"""
FOLDER = """add_library(l${n} SHARED ../main.cu host.cpp)
target_include_directories(l${n} PUBLIC ${CMAKE_CURRENT_BINARY_DIR}/include)
target_link_libraries(l${n} PUBLIC CUDA::cudart)
foreach(k RANGE 1 4)
  add_executable(p${n}_${k} ../main.cu host.cpp)
  target_link_libraries(p${n}_${k} l${n})
endforeach()
"""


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


def scale_rows(scratch: Path, repeats: int) -> Iterator[Row]:
    """Times re-configures, which decide anew but leave out CMake's identifying the compilers."""
    small = write_project(scratch / "small", OURS + PROGRAM)
    configure(small)
    toolkit = json.loads((small / "build/cuda-arch-auto.json").read_text())["toolkit"]
    others = ";".join(str(partial_toolkit(scratch / f"cuda{n}", toolkit)) for n in range(9))
    kinds = [arch for arch in toolkit["targets"] if arch.isdigit()]

    def machine(count: int) -> str:
        devices = [{"compute_capability": kinds[-1 - n % len(kinds)]} for n in range(count)]
        path = scratch / f"machine{count}.json"
        path.write_text(json.dumps({"format": 1, "devices": devices}))
        return f"-DCUDA_ARCH_AUTO_MACHINE={path}"

    def tree(name: str, body: str, *options: str) -> Callable[[], float]:
        source = write_project(scratch / name, body)
        (source / "folder").mkdir()
        (source / "folder/CMakeLists.txt").write_text(FOLDER)
        (source / "folder/host.cpp").touch()
        configure(source, machine(1), *options)
        return partial(configure, source, fresh=False)

    head = f"set(CMAKE_CUDA_ARCHITECTURES {kinds[-1]})\n{PROJECT}"
    listed = head + MANY_TARGETS
    search = "-DCUDA_ARCH_AUTO_COMPONENTS=thrust", f"-DCUDA_ARCH_AUTO_SEARCH_PATH={others};"
    requires = "cuda_arch_auto_target(${name} REQUIRES dp4a half2)"
    cases = {
        "one toolkit and GPU": tree("one", OURS + PROGRAM),
        "10 toolkits": tree("toolkits", OURS + PROGRAM, search[0], search[1] + toolkit["root"]),
        "16 GPUs": tree("gpus", OURS + PROGRAM, machine(16)),
        "plain CMake": tree("plain", listed),
        "as the author": tree("author", OURS + MANY_TARGETS),
        "as a guest": tree("guest", listed, GUEST),
        "plain CMake's folders": tree("plain-folders", head + MANY_FOLDERS),
        "in folders": tree("folders", head + MANY_FOLDERS, GUEST),
        "each with features": tree("features", OURS + MANY_TARGETS.replace("# each", requires)),
    }
    seconds = medians(cases, repeats)
    for case, name, peer, most in [
        ("10 toolkits", "10 toolkits", "one toolkit and GPU", 0.5),
        ("16 GPUs", "16 GPUs", "one toolkit and GPU", 0.5),
        (f"{TARGETS:,} targets, as the author", "as the author", "plain CMake", 0.5),
        (f"{TARGETS:,} targets, as a guest", "as a guest", "plain CMake", 0.5),
        (f"{TARGETS:,} targets in folders, as a guest", "in folders", "plain CMake's folders", 1.0),
        (f"{TARGETS:,} targets, each with features", "each with features", "as the author", 1.0),
    ]:
        is_met = seconds[name] - seconds[peer] < most
        beside = f"{peer} {seconds[peer]:.2f} s"
        yield Row(case, f"{seconds[name]:.2f} s", beside, f"under {most} s more", is_met)


def call_rows(scratch: Path, command: Path, repeats: int) -> Iterator[Row]:
    """Dry runs, which leave only the cost of a call, on all cores. Each has its list repaired."""
    source = write_project(scratch / "calls", "") / "main.cu"
    cores = len(os.sched_getaffinity(0))
    script = f'seq {CALLS} | xargs -P {cores} -I N nvcc -dryrun -c -arch=sm_80 -o N.o "$0"'
    calls: tuple[str | Path, ...] = "sh", "-c", script, source
    run = command, "run", "--targets=90", "--"
    timed(*run, "true")
    cases = {
        "run": partial(timed, *run, *calls),
        "plain": partial(timed, *calls),
        "start": partial(timed, *run, "true"),
    }
    seconds = medians(cases, repeats)
    each = 1000 * cores * (seconds["run"] - seconds["start"] - seconds["plain"]) / CALLS
    ours = f"{seconds['run']:.2f} s: {seconds['start']:.2f} s to start, {each:.1f} ms a call"
    peer = f"nvcc alone {seconds['plain']:.2f} s"
    yield Row(f"{CALLS:,} calls under run", ours, peer, "at most 10 ms a call", each <= 10)
