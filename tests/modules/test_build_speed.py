"""CUDA_ARCH_AUTO_PARALLEL and CUDA_ARCH_AUTO_QUICK."""

import json
import math
import random
import re
import subprocess
from pathlib import Path

import pytest

from provision import require
from support.project import MODULES, USUAL, system_toolkit

SHOW = ["sh", "-c", 'echo "$NVCC_APPEND_FLAGS"; read -r _ || true', "-x", "cu"]
KERNELS = """
template <int N> __global__ void k(float* p) {
  for (int i = 0; i < N; ++i) p[i] = sinf(p[i + 1]) * p[i + N] / p[0] + size_t(p[1]) / size_t(p[2]);
}
template __global__ void k<3>(float*);
template __global__ void k<5>(float*);
template __global__ void k<9>(float*);
int main() {}
"""


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("programs")
    for source, *flags in (
        [MODULES / "CudaArchAuto/probe/idle_cores.cpp"],
        [Path(__file__).with_name("pretend_machine.cpp"), "-shared", "-fPIC", "-ldl"],
    ):
        subprocess.run(["g++", source, *flags, "-o", folder / source.stem], check=True)
    return folder


@pytest.fixture
def machine(programs, tmp_path):
    """machine(...) gives the variables under which programs see 16 cores in that state."""

    def describe(running=1, gibibytes=128, groups="0::/", limits=None):
        files = {
            "proc/loadavg": f"0.00 0.00 0.00 {running}/99 7",
            "proc/meminfo": f"MemTotal: 999999999 kB\nMemAvailable:  {gibibytes << 20} kB\nA: 1 kB",
            "proc/self/cgroup": groups,
            **{f"sys/fs/cgroup/{name}": text for name, text in (limits or {}).items()},
        }
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(f"{text}\n")
        return {"LD_PRELOAD": str(programs / "pretend_machine"), "PRETEND_ROOT": str(tmp_path)}

    return describe


@pytest.fixture
def start(programs, tmp_path):
    """Starts a compile for `archs` architectures, which lasts until its input is closed."""

    def compile_for(archs, *flags, env):
        flags += tuple(f"-gencode=arch=compute_{80 + n},code=sm_{80 + n}" for n in range(archs))
        words = [programs / "idle_cores", tmp_path / "locks", "1", *SHOW, *flags]
        pipe = subprocess.PIPE
        return subprocess.Popen(words, env=env, stdin=pipe, stdout=pipe, text=True)

    return compile_for


def flags_of(process):
    return process.communicate()[0].strip()


def threads_in(flags, archs):
    """How many architectures are compiled at once, and how many threads ptxas has for each."""
    threads, split = re.fullmatch(
        r"(?:--threads (\d+))? ?(?:-Xptxas --split-compile=(\d+))?", flags.strip()
    ).groups("1")
    return min(int(threads), archs), int(split)


def test_threads_fit_the_idle_cores_and_the_memory(start, machine):
    rng = random.Random(6)
    for _ in range(25):
        archs, running, gibibytes = rng.randint(1, 9), rng.randint(1, 20), rng.randint(1, 48)
        at_once, split = threads_in(flags_of(start(archs, env=machine(running, gibibytes))), archs)
        room = max(1, min(17 - running, gibibytes // 2, 8 * archs))
        assert room / 2 < at_once * split <= room


def test_one_architecture_gets_a_thread_for_the_hosts_code(start, machine):
    assert flags_of(start(1, env=machine())) == "--threads 2 -Xptxas --split-compile=8"


@pytest.mark.parametrize(
    ("running", "gibibytes", "expected"), [(17, 32, 1), (17, 128, 3), (64, 128, 1), (17, 999, 8)]
)
def test_on_busy_cores_only_ptxas_gets_threads_and_only_from_spare_memory(
    running, gibibytes, expected, start, machine
):
    assert threads_in(flags_of(start(5, env=machine(running, gibibytes))), 5) == (1, expected)


@pytest.mark.parametrize(
    ("groups", "limits"),
    [
        ("0::/", {"cpu.max": "300000 100000", "memory.max": "max"}),
        ("0::/job/step", {"job/memory.max": 6 << 30, "job/step/cpu.max": "max 100000"}),
        ("5:memory:/job\n4:cpu:/", {"memory/job/memory.limit_in_bytes": 6 << 30}),
    ],
)
def test_the_limits_of_a_container_or_a_job_hold(groups, limits, start, machine):
    assert flags_of(start(5, env=machine(groups=groups, limits=limits))) == "--threads 3"


def test_calls_share_the_idle_cores_and_give_them_back(start, machine):
    env = machine(gibibytes=32)
    calls = [start(5, env=env) for _ in range(6)]
    extra = [math.prod(threads_in(call.stdout.readline(), 5)) - 1 for call in calls]
    assert 0 < sum(extra) < 16
    for call in calls:
        call.communicate()
    assert threads_in(flags_of(start(4, env=env)), 4) == (4, 4)


@pytest.mark.parametrize(
    ("flag", "variables", "expected"),
    [
        ("-t4", {}, ""),
        ("--threads=0", {}, ""),
        ("--split-compile=2", {}, ""),
        ("-O3", {"NVCC_PREPEND_FLAGS": "-t 2"}, ""),
        ("-dlto", {"NVCC_APPEND_FLAGS": "-DMINE"}, "-DMINE --threads 3"),
        ("-rdc=true", {}, "--threads 3"),
        ("-dc", {}, "--threads 3"),
        ("--device-c", {}, "--threads 3"),
        ("-O3", {"NVCC_PREPEND_FLAGS": "--relocatable-device-code true"}, "--threads 3"),
        ("--options-file=flags.rsp", {}, "--threads 3"),
        ("--options-file=app.dir/includes_CUDA.rsp", {}, "--threads 3 -Xptxas --split-compile=8"),
        ("-time=x", {"SOURCE_DATE_EPOCH": "1"}, "--threads 3"),
    ],
)
def test_the_projects_own_choices_stand(flag, variables, expected, start, machine):
    assert flags_of(start(2, flag, env=machine() | variables)) == expected


@pytest.mark.parametrize("generator", ["Ninja", "Unix Makefiles"])
@pytest.mark.parametrize(
    "setting",
    [
        'set(CMAKE_CUDA_COMPILER_LAUNCHER sh "${CMAKE_SOURCE_DIR}/launcher")',
        "set_property(GLOBAL PROPERTY RULE_LAUNCH_COMPILE\n"
        "  \"A=1 sh '${CMAKE_SOURCE_DIR}/launcher'\")",
    ],
)
def test_the_projects_launcher_still_gets_nvcc(setting, generator, quick, machine, each_cmake):
    quick.generator = generator
    quick.write("launcher", 'echo "launched ${1##*/} <$NVCC_APPEND_FLAGS>"; exec "$@"')
    quick.lists(f"{setting}\n{USUAL}").configure(PARALLEL="ON", TARGETS="80;90")
    quick.build(env=machine()).says("launched nvcc < --threads 3>")


def test_parallel_is_opt_in_and_leaves_the_compile_line_alone(quick, simulated):
    def commands(**inputs):
        result = quick.fresh().configure(CMAKE_EXPORT_COMPILE_COMMANDS="ON", **inputs)
        listed = json.loads((quick.binary / "compile_commands.json").read_text())
        return result, listed, "idle_cores" in quick.commands()

    _, plain, is_launched = commands()
    assert not is_launched
    assert commands(PARALLEL="ON")[1:] == (plain, True)
    result, _, is_launched = commands(PARALLEL="ON", TOOLKIT=simulated("11.1"))
    assert not is_launched
    result.says("CUDA_ARCH_AUTO_PARALLEL is off", "11.2")


def test_quick_says_what_it_does(quick, simulated):
    quick.configure(QUICK="ON").says("kernels run slower")
    assert "--Ofast-compile=max" in quick.commands()
    quick.configure(QUICK="OFF")
    assert "Ofast" not in quick.commands()
    result = quick.fresh().configure(QUICK="ON", TOOLKIT=simulated("12.4"))
    assert result.says("needs nvcc 12.9", "compile as usual").warns
    assert "Ofast" not in quick.commands()


@pytest.mark.parametrize(("targets", "expected"), [("H100", ["90-real"]), ("90", ["90"])])
def test_quick_leaves_out_ptx_that_was_not_asked_for(targets, expected, quick):
    quick.configure(QUICK="ON", TARGETS=targets)
    assert quick.report["architectures"] == expected


@pytest.mark.matrix
@pytest.mark.parametrize(("targets", "separable"), [("90", "OFF"), ("80;90", "OFF"), ("90", "ON")])
@pytest.mark.parametrize("name", ["conda-12.0", "conda-12.9", "system", "conda-13.2"])
def test_the_machine_code_is_the_same(name, targets, separable, project, machine):
    toolkit = system_toolkit() if name == "system" else require(name)
    project.write("main.cu", KERNELS)
    project.configure(
        PARALLEL="ON",
        TOOLKIT=toolkit,
        TARGETS=targets,
        CMAKE_CUDA_FLAGS="-v",
        CMAKE_CUDA_SEPARABLE_COMPILATION=separable,
    )

    def code(running):
        steps = project.build("--clean-first", env=machine(running, 32)).output
        dump = require("tools") / "bin/cuobjdump"
        project.run(dump, "--extract-elf", "all", project.binary / "app")
        sections = []
        for cubin in sorted(project.source.glob("*.cubin")):
            names = re.findall(r"\.text\.\S+", project.run("readelf", "-SW", cubin).output)
            sections += [project.run("readelf", "-x", each, cubin).output for each in sorted(names)]
        return sections, "split-compile" in steps

    (alone, is_split_alone), (shared, is_split) = code(running=20), code(running=1)
    assert len(alone) >= 3 * len(targets.split(";"))
    assert shared == alone
    assert (is_split_alone, is_split) == (False, name != "conda-12.0" and separable == "OFF")


@pytest.mark.matrix
@pytest.mark.parametrize(("tool", "package"), [("ccache", "tools"), ("sccache", "run-tools")])
def test_a_compiler_cache_hits_whatever_the_load(tool, package, project, machine, tmp_path):
    program = require(package) / "bin" / tool
    project.env |= {
        "CCACHE_DIR": tmp_path / "cache",
        "CCACHE_NODIRECT": "1",
        "SCCACHE_DIR": tmp_path / "cache",
        "SCCACHE_SERVER_UDS": tmp_path / "socket",
        "SCCACHE_IDLE_TIMEOUT": "60",
    }
    inputs = {"PARALLEL": "ON", "TOOLKIT": system_toolkit(), "TARGETS": "80;90"}
    for running in (1, 20):
        project.binary = tmp_path / f"build{running}"
        project.configure(CMAKE_CUDA_COMPILER_LAUNCHER=program, **inputs)
        project.run(program, "--zero-stats")
        project.build(env=machine(running))
    if tool == "ccache":
        project.run(program, "--print-stats").says("cache_miss 0", "preprocessed_cache_hit 1")
    else:
        project.run(program, "--stop-server").says("Cache misses 0", "Cache hits (CUDA) 1")
