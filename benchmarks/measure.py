"""Measures each figure beside its peer in one run, and prints a Markdown table."""

import argparse
import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterable
from pathlib import Path

import inspect_speed
from build_speed import Builds
from configure_speed import fresh_rows, fresh_trees, reconfigure_row
from plot import bar_chart
from scale_speed import call_rows, scale_rows
from timing import ROOT, Row, timed

PARTS = ["configure", "scale", "build", "calls", "kernels", "inspect"]


def print_table(rows: Iterable[Row]) -> None:
    print("| Case | CudaArchAuto | Beside | Target | Met |\n|---|---|---|---|---|")
    for row in rows:
        verdict = {True: "yes", False: "no", None: ""}[row.is_met]
        print(f"| {row.case} | {row.ours} | {row.peer} | {row.target} | {verdict} |", flush=True)
    print(flush=True)


def build_target(build: Path, target: str, *options: str) -> None:
    timed("cmake", "-GNinja", "-S", ROOT, "-B", build, "-DCMAKE_BUILD_TYPE=Release", *options)
    timed("cmake", "--build", build, "--target", target)


def measure_kernels(build: Path) -> None:
    build_target(build, "kernel_benchmark", "-DCUDA_ARCH_AUTO_BUILD_BENCHMARKS=ON")
    process = subprocess.run([build / "benchmarks/kernels/kernel_benchmark"], check=False)
    if process.returncode != 77:  # It has said that there is no GPU.
        process.check_returncode()


def built_command(build: Path) -> Path:
    options = "-DCUDA_ARCH_AUTO_BUILD_CLI=ON", "-DCUDA_ARCH_AUTO_BUILD_KERNELS=OFF"
    build_target(build, "all", *options)
    return build / "bin/cuda-arch-auto"


def measure_inspect(command: Path, library: Path | None) -> None:
    cuobjdump = shutil.which("cuobjdump")
    if cuobjdump is None or library is None:
        print("inspect is not measured: it needs cuobjdump on PATH, and --library")
        return
    print(inspect_speed.measure(command, Path(cuobjdump), library))


def main() -> None:
    parser = argparse.ArgumentParser(prog="benchmarks/run", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--repeats", type=int, default=5, help="runs of each case (default: 5)")
    parser.add_argument("--plot", type=Path, help="write the configure times to this SVG file")
    parser.add_argument("--rapids-cmake", type=Path, help="a checkout of that peer, to time it too")
    parser.add_argument("--library", type=Path, help="a large library to inspect, as libcublasLt")
    parser.add_argument("--command", type=Path, help="a built cuda-arch-auto (default: build one)")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as directory:
        scratch, repeats = Path(directory), arguments.repeats
        if "configure" in arguments.only:
            rapids = arguments.rapids_cmake and arguments.rapids_cmake.resolve()
            seconds = fresh_trees(scratch, repeats, rapids)
            print(", ".join(f"{name} {value:.2f} s" for name, value in seconds.items()), end="\n\n")
            if arguments.plot:
                arguments.plot.write_text(bar_chart(seconds))
            print_table([*fresh_rows(seconds), reconfigure_row(scratch, repeats)])
        if "scale" in arguments.only:
            print_table(scale_rows(scratch, repeats))
        if "build" in arguments.only:
            print_table(Builds(scratch, repeats).rows())
        if "kernels" in arguments.only:
            measure_kernels(scratch / "kernels")
        if {"calls", "inspect"} & {*arguments.only}:
            command = (arguments.command or built_command(scratch / "cli")).resolve()
            if "calls" in arguments.only:
                os.environ["CUDA_ARCH_AUTO_CACHE_DIR"] = str(scratch / "cache")
                print_table(call_rows(scratch, command, repeats))
            if "inspect" in arguments.only:
                measure_inspect(command, arguments.library)


main()
