"""The nvcc that a build finds under `run`, in front of the machine's real one."""

import random
import re
import shlex
import signal

import pytest

from cli.builds import NEEDS_HOPPER, Build
from cli.command import SHARES_THE_BUILD, Command
from matrix.binaries import embedded_code
from support.project import system_toolkit

pytestmark = SHARES_THE_BUILD


@pytest.fixture
def build(command, tmp_path):
    return Build(command, tmp_path, CUDA_ARCH_AUTO_TOOLKIT=system_toolkit())


@pytest.fixture(scope="module")
def hopper(command, tmp_path_factory):
    """The stand-in of a machine with an H100."""
    build = Build(command, tmp_path_factory.mktemp("env"), CUDA_ARCH_AUTO_TOOLKIT=system_toolkit())
    return build.nvcc("--targets=H100")


def planned(nvcc, build, *words, **variables):
    """The code that a dry run would embed."""
    result = nvcc("-dryrun", *words, "k.cu", cwd=build.folder, **variables)
    assert result.status == 0, result.err
    assert "nvcc warning" not in result.err
    prefixes = {"elf": "sm", "ptx": "compute", "nvvm": "lto"}
    return {f"{prefixes[kind]}_{sm}" for kind, sm in re.findall(r"kind=(\w+),sm=(\w+)", result.err)}


@pytest.mark.parametrize(
    ("flags", "code"),
    [
        ("-c", "sm_90 compute_90"),
        ("-c -arch native", "sm_90 compute_90"),
        ("-c -arch=sm_35", "sm_90 compute_90"),
        ("-c --gpu-architecture sm_35 -arch=sm_80", "sm_80 compute_80 sm_90"),
        ("-c -arch=compute_80", "compute_80 sm_90"),
        ("-c -arch compute_35 --gpu-code=sm_35,sm_86 -code compute_35", "sm_86 sm_90"),
        ("-c --generate-code=arch=compute_80,code=[compute_80,sm_86]", "compute_80 sm_86 sm_90"),
        ("-c -gencode 'code=\"sm_80,compute_80\",arch=compute_80'", "sm_80 compute_80 sm_90"),
        ("-c -gencode arch=compute_20,code=sm_21 -gencode=arch=compute_90,code=sm_90", "sm_90"),
        ("-c -gencode arch=compute_100f,code=sm_103 -arch=sm_52", "sm_103f"),
        ("-c -gencode arch=compute_100a,code=sm_100a", "sm_100a"),
        ("-c -arch=sm_90a", "compute_90 sm_90a compute_90a"),
        ("-c -arch=sm_90 -Xptxas -arch=sm_90 -Xcompiler -E", "sm_90 compute_90"),
        ("-dc -gencode arch=compute_80,code=lto_80", "lto_80 lto_90"),
        ("-dc -dlto -arch=sm_80", "lto_90 compute_90"),
    ],
)
def test_each_spelling_is_repaired(hopper, build, flags, code):
    assert planned(hopper, build, *shlex.split(flags)) == set(code.split())


def test_a_repair_loses_no_code_and_a_sound_call_is_left_alone(hopper, build):
    real = Command(system_toolkit() / "bin/nvcc", build.command.environment)
    chance = random.Random(12)
    for _ in range(12):
        archs = chance.sample(["35", "61", "75", "80", "86", "90", "120"], chance.randint(1, 3))
        flags = {
            arch: f"-gencode=arch=compute_{arch},code={chance.choice(['sm', 'compute'])}_{arch}"
            for arch in archs
        }
        sound = [flag for arch, flag in flags.items() if int(arch) >= 75]
        own = planned(real, build, "-c", *sound) if sound else {"compute_90"}
        assert planned(hopper, build, "-c", *flags.values()) == own | {"sm_90"}, flags


def test_options_files_and_nvccs_variables_are_repaired_too(hopper, build):
    build.write("k.cu", "#if !defined(A) || !defined(B) || !defined(C)\n#error lost\n#endif\n")
    build.write("outer.rsp", '-DA="x y"\r\n-optf "inner file.rsp"\r\n')
    build.write("inner file.rsp", '-gencode "arch=compute_35,code=sm_35" -DB')
    variables = {"NVCC_PREPEND_FLAGS": "-DC -arch sm_50", "NVCC_APPEND_FLAGS": "-arch=sm_80"}
    words = ("-fatbin", "--options-file", "outer.rsp")
    assert planned(hopper, build, *words, **variables) == {"sm_80", "compute_80", "sm_90"}
    assert hopper("-M", *words[1:], "k.cu", cwd=build.folder, **variables).status == 0


@pytest.mark.parametrize(
    ("flags", "target"),
    [("-ptx", "sm_90"), ("-ptx -arch=compute_80", "sm_80"), ("--ptx -arch=sm_35", "sm_90")],
)
def test_calls_that_take_one_arch(hopper, build, flags, target):
    assert hopper(*flags.split(), "k.cu", cwd=build.folder).status == 0
    assert f".target {target}\n" in (build.folder / "k.ptx").read_text()


def test_a_cubin_keeps_its_arch_and_is_named(build):
    result = build.run("--targets=H100", "nvcc", "-cubin", "-arch=sm_80", "k.cu")
    assert 'k.cu: is built for "80-real" alone, and has no code for 9.0' in result.err


@pytest.mark.parametrize("flags", ["--version", "--list-gpu-arch", "", "-c -gencode arch=x k.cu"])
def test_other_calls_are_answered_by_nvcc(hopper, build, flags):
    real = Command(system_toolkit() / "bin/nvcc", build.command.environment)
    assert hopper(*flags.split(), cwd=build.folder) == real(*flags.split(), cwd=build.folder)


def test_a_file_that_needs_a_newer_gpu_is_built_as_asked_and_named(build):
    build.write("new.cu", NEEDS_HOPPER)
    result = build.run("--targets=T4,RTX 5090", "nvcc", "-arch=sm_90", "-fatbin", "new.cu")
    assert embedded_code(build.folder / "new.fatbin") == {"sm_90", "compute_90", "sm_120"}
    assert re.search(r"warning: new.cu: .* no code for 7.5", result.err)
    assert "error" not in result.err


def test_an_error_is_shown_once_with_nvccs_status(hopper, build):
    build.write("k.cu", "#error broken\n")
    result = hopper("-arch=sm_80", "-c", "k.cu", cwd=build.folder)
    assert (result.status, result.err.count("error: #error broken")) == (1, 1)


def test_a_host_compiler_is_replaced_only_if_it_fails(build):
    build.write("works", '#!/bin/sh\necho >> "$0.log"\nexec g++ "$@"\n')
    build.write("fails", '#!/bin/sh\nexec g++ -U__GNUC__ -D__GNUC__=99 "$@"\n')
    build.write("cross", "#!/bin/sh\n[ $1 = -dumpmachine ] && echo riscv64-linux-gnu\n")
    call = ("--targets=H100", "nvcc", "-M", "k.cu", "-ccbin")
    assert "host compiler ./" not in build.run(*call, "./works").err
    assert "replaced the host compiler ./fails" in build.run(*call, "./fails").err
    assert "replaced the host compiler g++-4.9" in build.run(*call, "g++-4.9").err
    assert build("run", *call, "./cross").status != 0


@pytest.mark.parametrize("arch", ["-arch=sm_90", "-arch=sm_80"], ids=["as it is", "repaired"])
def test_a_signal_that_ends_nvcc_ends_the_stand_in(build, arch):
    real = system_toolkit() / "bin/nvcc"
    wrapper = build.write("nvcc", f'#!/bin/sh\n[ -n "$DIE" ] && kill $$\nexec {real} "$@"\n')
    build.variables["CUDA_ARCH_AUTO_TOOLKIT"] = wrapper
    nvcc = build.nvcc("--targets=H100")
    assert nvcc(arch, "-c", "k.cu", cwd=build.folder, DIE=1).status == -signal.SIGTERM
