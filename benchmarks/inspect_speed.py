"""Times `cuda-arch-auto inspect` against cuobjdump, and measures its memory and its scaling.

python3 benchmarks/inspect_speed.py COMMAND CUOBJDUMP LIBRARY [--environment FOLDER]
"""

import argparse
import statistics
import struct
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

LEAST_SPEEDUP = 30
MOST_MEGABYTES = 64
# Ten times the entries may take this many times as long.
MOST_GROWTH = 12
# For a whole Python environment with PyTorch.
MOST_ENVIRONMENT_SECONDS = 2
MOST_ENVIRONMENT_MEGABYTES = 100
FEW_ENTRIES = 100_000
ENTRIES_PER_MODULE = 4


@dataclass(frozen=True)
class InspectSpeed:
    library_megabytes: float
    inspect_seconds: float
    cuobjdump_seconds: float
    # The largest resident set of the command or its CMake: an upper bound on the heap.
    peak_megabytes: float
    few_entries_seconds: float
    many_entries_seconds: float

    @property
    def speedup(self) -> float:
        return self.cuobjdump_seconds / self.inspect_seconds

    @property
    def growth(self) -> float:
        return self.many_entries_seconds / self.few_entries_seconds

    @property
    def meets_targets(self) -> bool:
        return (
            self.speedup >= LEAST_SPEEDUP
            and self.peak_megabytes < MOST_MEGABYTES
            and self.growth <= MOST_GROWTH
        )

    def __str__(self) -> str:
        return (
            f"inspect, {self.library_megabytes:.0f} MB: {self.inspect_seconds * 1000:.0f} ms,"
            f" cuobjdump {self.cuobjdump_seconds * 1000:.0f} ms:"
            f" {self.speedup:.0f} times faster (target {LEAST_SPEEDUP})\n"
            f"peak memory: {self.peak_megabytes:.0f} MB (target under {MOST_MEGABYTES})\n"
            f"{FEW_ENTRIES} entries: {self.few_entries_seconds * 1000:.0f} ms,"
            f" ten times as many: {self.many_entries_seconds * 1000:.0f} ms:"
            f" {self.growth:.1f} times as long (target at most {MOST_GROWTH})"
        )


def run(words: list[str | Path]) -> subprocess.CompletedProcess[bytes]:
    done = subprocess.run(words, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=False)
    if done.returncode != 0:
        raise RuntimeError(f"{words} failed:\n{done.stderr.decode(errors='replace')}")
    return done


def median_seconds(words: list[str | Path], repeats: int) -> float:
    """After one run that brings the file into the page cache."""
    run(words)
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        run(words)
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def peak_megabytes(words: list[str | Path]) -> float:
    """A child inherits its parent's peak, so the parent is a fresh, small interpreter."""
    script = (
        "import os, sys\n"
        "child = os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ)\n"
        "print(os.wait4(child, 0)[2].ru_maxrss, file=sys.stderr)"
    )
    return int(run([sys.executable, "-S", "-c", script, *words]).stderr) * 1024 / 1e6


def write_fatbin(path: Path, entries: int) -> Path:
    """Many small modules, each of which the reader has to look into."""
    payload = b".nv.constant0.k\0"
    entry = struct.pack("<HHIQ8xHHI32x", 2, 0x101, 64, len(payload), 7, 1, 90) + payload
    body = entry * ENTRIES_PER_MODULE
    module = struct.pack("<IHHQ", 0xBA55ED50, 1, 16, len(body)) + body
    path.write_bytes(module * (entries // ENTRIES_PER_MODULE))
    return path


def measure(command: Path, cuobjdump: Path, library: Path, repeats: int = 5) -> InspectSpeed:
    """`command` is a Release build of cuda-arch-auto, and `library` is libcublasLt."""
    inspect: list[str | Path] = [command.resolve(), "inspect", "--gpu", "9.0"]
    listing: list[str | Path] = [cuobjdump, "--list-elf", "--list-ptx", library]
    with tempfile.TemporaryDirectory() as directory:
        few = write_fatbin(Path(directory, "few"), FEW_ENTRIES)
        many = write_fatbin(Path(directory, "many"), 10 * FEW_ENTRIES)
        return InspectSpeed(
            library_megabytes=library.stat().st_size / 1e6,
            inspect_seconds=median_seconds([*inspect, library], repeats),
            cuobjdump_seconds=median_seconds(listing, repeats),
            peak_megabytes=peak_megabytes([*inspect, library]),
            few_entries_seconds=median_seconds([*inspect, few], repeats),
            many_entries_seconds=median_seconds([*inspect, many], repeats),
        )


def environment_meets_targets(command: Path, folder: Path, repeats: int = 5) -> bool:
    """Prints the figures for a folder whose packages all run on 9.0."""
    words: list[str | Path] = [command.resolve(), "inspect", "--gpu", "9.0", folder]
    seconds, megabytes = median_seconds(words, repeats), peak_megabytes(words)
    print(
        f"{folder}: {seconds:.2f} s (target under {MOST_ENVIRONMENT_SECONDS}),"
        f" {megabytes:.0f} MB (target under {MOST_ENVIRONMENT_MEGABYTES})"
    )
    return seconds < MOST_ENVIRONMENT_SECONDS and megabytes < MOST_ENVIRONMENT_MEGABYTES


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    for name in ("command", "cuobjdump", "library"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--environment", type=Path, help="a Python environment with PyTorch")
    arguments = parser.parse_args()
    result = measure(arguments.command, arguments.cuobjdump, arguments.library)
    print(result)
    met = [result.meets_targets]
    if arguments.environment:
        met.append(environment_meets_targets(arguments.command, arguments.environment))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
