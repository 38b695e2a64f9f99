"""Times builds of the sources in sources/ beside plain CMake."""

import json
import os
import re
import shutil
import threading
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from configure_speed import GUEST, OURS, PROJECT
from timing import Row, medians, output_of, timed, write_project

CORES = len(os.sched_getaffinity(0))
SOURCES = Path(__file__).with_name("sources")
PARALLEL = "-DCUDA_ARCH_AUTO_PARALLEL=ON"
HEAVY = {"heavy": "A heavy file with Thrust", "kernels": "A heavy file of kernels"}
LONG_LIST = ["75", "80", "86", "89", "90", "100", "120"]


class Tree:
    """A build of the programs in HEAVY, and of `half` and `all_files`: one and two files a core."""

    def __init__(self, source: Path, name: str, *options: str) -> None:
        self.folder = source / name
        cache = f"-DCUDA_ARCH_AUTO_CACHE_DIR={source.parent}/cache"
        release = "-DCMAKE_BUILD_TYPE=Release"
        timed("cmake", "-GNinja", "-S", source, "-B", self.folder, cache, release, *options)
        self.peak_bytes = 0

    def build(self, target: str) -> float:
        """The seconds that the target takes from nothing. It also notes the most memory used."""
        timed("ninja", "-C", self.folder, "-t", "clean", target)
        before, done = memory_in_use(), threading.Event()

        def watch() -> None:
            while not done.wait(0.05):
                self.peak_bytes = max(self.peak_bytes, memory_in_use() - before)

        threading.Thread(target=watch).start()
        try:
            return timed("ninja", "-C", self.folder, target)
        finally:
            done.set()

    def machine_code(self, program: str) -> list[str]:
        """The instructions of each kernel of the program, in no particular order."""
        dump = output_of("cuobjdump", "--dump-sass", self.folder / program)
        kernels = dump.split("Function :")[1:]
        return sorted("".join(re.findall(r"/\* 0x\w+ \*/", kernel)) for kernel in kernels)

    def kernel_times(self) -> dict[str, float]:
        lines = output_of(self.folder / "heavy").splitlines()
        return {name: float(ms) for name, ms in (line.split(": ") for line in lines)}


def memory_in_use() -> int:
    return 1024 * int(re.findall(r"AnonPages: *(\d+)", Path("/proc/meminfo").read_text())[0])


def write_sources(folder: Path, head: str) -> Path:
    names = [f"usual{n}.cu" for n in range(2 * CORES)]
    write_project(
        folder,
        f"{head}add_executable(heavy heavy.cu)\nadd_executable(kernels kernels.cu)\n"
        f"add_library(half OBJECT {' '.join(names[:CORES])})\n"
        f"add_library(all_files OBJECT {' '.join(names)})",
    )
    shutil.copytree(SOURCES, folder, dirs_exist_ok=True)
    for n, name in enumerate(names):
        (folder / name).write_text(f"{(SOURCES / 'usual.cu').read_text()}int file{n};\n")
    return folder


def faster(case: str, ours: float, peer: str, theirs: float, least: float) -> Row:
    target = f"{least} times faster" if least > 1 else "no slower (within 3%)"
    text = f"{ours:.2f} s, {theirs / ours:.2f} times as fast"
    return Row(case, text, f"{peer} {theirs:.2f} s", target, theirs / ours >= least)


def same_code(case: str, program: str, ours: Tree, plain: Tree) -> Row:
    if not (shutil.which("cuobjdump") and shutil.which("nvdisasm")):
        return Row(case, "needs cuobjdump and nvdisasm", "", "the same", None)
    mine, theirs = ours.machine_code(program), plain.machine_code(program)
    is_met = mine == theirs and any(mine)
    return Row(case, f"{len(mine)} kernels", f"{len(theirs)} kernels", "the same", is_met)


class Builds:
    def __init__(self, scratch: Path, repeats: int) -> None:
        self.scratch, self.repeats = scratch, repeats
        self.ours = write_sources(scratch / "our-sources", OURS)
        self.plain = write_sources(scratch / "plain-sources", PROJECT)
        self.one = Tree(self.ours, "one", PARALLEL)
        self.report = json.loads((self.one.folder / "cuda-arch-auto.json").read_text())
        self.has_gpu = bool(self.report["devices"])
        self.gpu = [] if self.has_gpu else ["-DCUDA_ARCH_AUTO_TARGETS=90"]
        if not self.has_gpu:
            self.one = Tree(self.ours, "one", *self.gpu)

    def times(self, target: str, **trees: Tree) -> dict[str, float]:
        cases = {name: partial(tree.build, target) for name, tree in trees.items()}
        return medians(cases, self.repeats)

    def one_gpu_rows(self) -> Iterator[Row]:
        peer = "native" if self.has_gpu else "90"
        plain = Tree(self.plain, "one", f"-DCMAKE_CUDA_ARCHITECTURES={peer}")
        quick = Tree(self.ours, "quick", PARALLEL, "-DCUDA_ARCH_AUTO_QUICK=ON", *self.gpu)

        full = self.times("all_files", plain=plain, ours=self.one, quick=quick)
        case = f"A full build of {2 * CORES} files"
        yield faster(case, full["ours"], peer, full["plain"], 0.97)
        yield faster(f"{case}, quick", full["quick"], peer, full["plain"], 2)
        used, usual = (f"{tree.peak_bytes / 1e9:.2f} GB" for tree in (self.one, plain))
        is_met = self.one.peak_bytes <= 1.1 * plain.peak_bytes
        yield Row(f"{case}, memory", used, f"{peer} {usual}", "at most 1.1 times", is_met)

        for program, name in HEAVY.items():
            edit = self.times(program, plain=plain, ours=self.one, quick=quick)
            case = f"{name}, one GPU"
            yield faster(case, edit["ours"], peer, edit["plain"], 1.2)
            yield same_code(f"{case}, machine code", program, self.one, plain)
            yield faster(f"{case}, quick", edit["quick"], peer, edit["plain"], 3)
        if self.has_gpu:
            usual_times = plain.kernel_times()
            for name, ms in quick.kernel_times().items():
                text = f"{ms:.3f} ms, {ms / usual_times[name]:.1f} times as long"
                beside = f"{peer} {usual_times[name]:.3f} ms"
                yield Row(f"Running {name}, quick", text, beside, "", None)

    def portable_rows(self) -> Iterator[Row]:
        ours = Tree(self.ours, "portable", PARALLEL, "-DCUDA_ARCH_AUTO_TARGETS=portable")
        archs = json.loads((ours.folder / "cuda-arch-auto.json").read_text())["architectures"]
        plain = Tree(self.plain, "portable", f"-DCMAKE_CUDA_ARCHITECTURES={';'.join(archs)}")
        edit = self.times("heavy", plain=plain, ours=ours)
        case = f"{HEAVY['heavy']}, portable"
        yield faster(case, edit["ours"], "the same list", edit["plain"], 2.5)
        yield same_code(f"{case}, machine code", "heavy", ours, plain)

    def override_rows(self) -> Iterator[Row]:
        archs = [arch for arch in LONG_LIST if arch in self.report["toolkit"]["targets"]]
        head = f"set(CMAKE_CUDA_ARCHITECTURES {' '.join(archs)})\n{PROJECT}"
        source = write_sources(self.scratch / "long-list", head)
        ours = Tree(source, "ours", GUEST, "-DCUDA_ARCH_AUTO_OVERRIDE=ON", *self.gpu)
        full = self.times("half", plain=Tree(source, "plain"), ours=ours)
        case = f"A list of {len(archs)} architectures, under the override"
        yield faster(case, full["ours"], "plain CMake", full["plain"], 3)

    def cache_rows(self, tool: str) -> Iterator[Row]:
        case = f"A second tree with {tool}"
        if not shutil.which(tool):
            yield Row(case, f"needs {tool}", "", "10 times faster", None)
            return
        # The user's own cache and server are left alone.
        os.environ[f"{tool.upper()}_DIR"] = str(self.scratch / tool)
        os.environ["SCCACHE_SERVER_UDS"] = str(self.scratch / "sccache.socket")
        options = PARALLEL, f"-DCMAKE_CUDA_COMPILER_LAUNCHER={tool}", *self.gpu
        first, second = (Tree(self.ours, f"{tool}{n}", *options) for n in (1, 2))
        # This also starts sccache's server. Compiles that start together would each start one.
        timed(tool, "--zero-stats")
        cold = first.build("all_files")
        timed(tool, "--zero-stats")
        warm = self.times("all_files", second=second)["second"]
        counts = output_of(tool, "--print-stats" if tool == "ccache" else "--stop-server")
        (misses,) = re.findall(r"^(?:cache_miss|Cache misses)\s+(\d+)$", counts, re.MULTILINE)
        yield faster(case, warm, "the first", cold, 10)
        yield Row(f"{case}, misses", misses, "", "none", misses == "0")

    def rows(self) -> Iterator[Row]:
        yield from self.one_gpu_rows()
        yield from self.portable_rows()
        yield from self.override_rows()
        yield from self.cache_rows("ccache")
        yield from self.cache_rows("sccache")
