"""Timing commands beside each other, and the rows of the tables."""

import statistics
import subprocess
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


@dataclass(frozen=True)
class Row:
    case: str
    ours: str
    peer: str
    target: str
    # None if there is no target, or the peer could not be run here.
    is_met: bool | None


def output_of(*command: str | Path) -> str:
    """What the command prints. It has to succeed."""
    process = subprocess.run(command, capture_output=True, text=True, check=False)
    if process.returncode != 0:
        raise RuntimeError(f"{command} failed:\n{process.stdout}{process.stderr}")
    return process.stdout


def timed(*command: str | Path) -> float:
    start = time.perf_counter()
    output_of(*command)
    return time.perf_counter() - start


def medians(cases: Mapping[str, Callable[[], float]], repeats: int) -> dict[str, float]:
    """Runs the cases in turn, `repeats` times over, so that drift in the machine hits all alike."""
    rounds = [{name: case() for name, case in cases.items()} for _ in range(repeats)]
    return {name: statistics.median(times[name] for times in rounds) for name in cases}


def write_project(directory: Path, body: str) -> Path:
    """A project with `body` in its CMakeLists.txt and a small main.cu."""
    directory.mkdir(parents=True)
    head = f'cmake_minimum_required(VERSION 3.20)\nset(CMAKE_MODULE_PATH "{ROOT}/cmake")\n'
    (directory / "CMakeLists.txt").write_text(head + body + "\n")
    (directory / "main.cu").write_text("__global__ void kernel() {}\nint main() {}\n")
    return directory
