"""Times a `portable` build with and without CUDA_ARCH_AUTO_PARALLEL."""

import shutil
from functools import partial
from pathlib import Path

from configure_speed import FAST, OURS, configure
from timing import Row, medians, timed, write_project


def build(source: Path, switch: str) -> float:
    options = "-DCUDA_ARCH_AUTO_TARGETS=portable", f"-DCUDA_ARCH_AUTO_PARALLEL={switch}"
    configure(source, FAST, "-DCMAKE_BUILD_TYPE=Release", *options)
    return timed("cmake", "--build", source / "build")


def build_rows(scratch: Path, repeats: int) -> list[Row]:
    heavy = write_project(scratch / "heavy", f"{OURS}add_library(p OBJECT heavy.cu)")
    shutil.copy(Path(__file__).with_name("heavy.cu"), heavy)
    libraries = "".join(f"add_library(p{n} OBJECT main.cu)\n" for n in range(64))
    many = write_project(scratch / "many", OURS + libraries)
    rows = []
    for case, source, target, most in [
        ("Build, one heavy file", heavy, "2 times faster", 0.5),
        ("Build, 64 files", many, "no slower (within 5%)", 1.05),
    ]:
        seconds = medians({on: partial(build, source, on) for on in ("ON", "OFF")}, repeats)
        is_met = seconds["ON"] <= most * seconds["OFF"]
        rows.append(
            Row(
                case, f"{seconds['ON']:.1f} s", f"switch off {seconds['OFF']:.1f} s", target, is_met
            )
        )
    return rows
