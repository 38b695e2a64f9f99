"""Calls the pure functions in decide/, many cases to one CMake process."""

import subprocess
from pathlib import Path

USE = Path(__file__).parents[2] / "cmake/CudaArchAuto/Use.cmake"


def evaluate(directory, cases):
    """Runs each case, CMake code that sets `result`, and gives the results as text."""
    lines = ["cmake_minimum_required(VERSION 3.20)"]
    lines += [f'include("{USE}")', "_cuda_arch_auto_use(decide/Features decide/Dialects)"]
    lines += [f'{case}\nmessage(STATUS "${{result}}")' for case in cases]
    script = directory / "cases.cmake"
    script.write_text("\n".join(lines))
    done = subprocess.run(["cmake", "-Werror=dev", "-P", script], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return [line.removeprefix("-- ") for line in done.stdout.splitlines()]


def items(text):
    """The items of a CMake list."""
    return text.split(";") if text else []


def feature_names(directory):
    return items(evaluate(directory, ["_cuda_arch_auto_keys(result features)"])[0])
