"""Measures each figure beside its peer in one run, and prints a Markdown table."""

import argparse
import shutil
import subprocess
import tempfile
from pathlib import Path

import inspect_speed
from build_speed import build_rows
from configure_speed import fresh_rows, fresh_trees, reconfigure_row, scale_rows
from plot import bar_chart
from timing import ROOT, Row, timed

PARTS = ["configure", "build", "kernels", "inspect"]


def print_table(rows: list[Row]) -> None:
    print("| Case | CudaArchAuto | Beside | Target | Met |\n|---|---|---|---|---|")
    for row in rows:
        verdict = {True: "yes", False: "no", None: "not measured"}[row.is_met]
        print(f"| {row.case} | {row.ours} | {row.peer} | {row.target} | {verdict} |")
    print(flush=True)


def build_target(build: Path, target: str, *options: str) -> None:
    timed("cmake", "-GNinja", "-S", ROOT, "-B", build, "-DCMAKE_BUILD_TYPE=Release", *options)
    timed("cmake", "--build", build, "--target", target)


def measure_kernels(build: Path) -> None:
    build_target(build, "kernel_benchmark", "-DCUDA_ARCH_AUTO_BUILD_BENCHMARKS=ON")
    process = subprocess.run([build / "benchmarks/kernels/kernel_benchmark"], check=False)
    if process.returncode != 77:  # It has said that there is no GPU.
        process.check_returncode()


def measure_inspect(build: Path, library: Path | None) -> None:
    cuobjdump = shutil.which("cuobjdump")
    if cuobjdump is None or library is None:
        print("inspect is not measured: it needs cuobjdump on PATH, and --library")
        return
    options = "-DCUDA_ARCH_AUTO_BUILD_CLI=ON", "-DCUDA_ARCH_AUTO_BUILD_KERNELS=OFF"
    build_target(build, "all", *options)
    print(inspect_speed.measure(build / "bin/cuda-arch-auto", Path(cuobjdump), library))


def main() -> None:
    parser = argparse.ArgumentParser(prog="benchmarks/run", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--repeats", type=int, default=5, help="runs of each case (default: 5)")
    parser.add_argument("--plot", type=Path, help="write the configure times to this SVG file")
    parser.add_argument("--rapids-cmake", type=Path, help="a checkout of that peer, to time it too")
    parser.add_argument("--library", type=Path, help="a large library to inspect, as libcublasLt")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as directory:
        scratch, repeats = Path(directory), arguments.repeats
        if "configure" in arguments.only:
            rapids = arguments.rapids_cmake and arguments.rapids_cmake.resolve()
            seconds = fresh_trees(scratch, repeats, rapids)
            print(", ".join(f"{name} {value:.2f} s" for name, value in seconds.items()), end="\n\n")
            if arguments.plot:
                arguments.plot.write_text(bar_chart(seconds))
            again = reconfigure_row(scratch, repeats)
            print_table([*fresh_rows(seconds), again, *scale_rows(scratch, repeats)])
        if "build" in arguments.only:
            print_table(build_rows(scratch, repeats))
        if "kernels" in arguments.only:
            measure_kernels(scratch / "kernels")
        if "inspect" in arguments.only:
            measure_inspect(scratch / "cli", arguments.library)


main()
