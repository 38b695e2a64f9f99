"""`run` and `env` themselves, with simulated toolkits: variables, status, signals and the cache."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from cli.builds import AWKWARD, Build
from cli.command import SHARES_THE_BUILD, Command, check
from cli.machines import machine_file
from support.stand_in_toolkit import built_for

pytestmark = SHARES_THE_BUILD


@pytest.fixture
def build(command, toolkits, tmp_path):
    """A machine with a GTX 1080, where CUDA 13 comes first and 12.9 is installed too."""
    machine = machine_file(tmp_path / "m.json", "13.0", ("GTX 1080", "6.1"))
    return Build(command, tmp_path, CUDA_ARCH_AUTO_MACHINE=machine, **toolkits("13.0", "12.9"))


def test_a_makefile_with_stale_flags_builds_and_the_change_is_told_once(build):
    build.write("other.cu", "__global__ void other() {}\n")
    build.write(
        "Makefile",
        "app: k.o other.o\n\tg++ $^ -L$(CUDA_HOME)/lib64 -Wl,--no-as-needed -lcudart -o $@\n"
        "%.o: %.cu\n\tnvcc -gencode arch=compute_20,code=sm_20 -c $< -o $@\n",
    )
    result = build.run("make", "-s", "-j2")
    assert built_for(build.folder / "app") == {"sm_61", "compute_61"}
    build.plain("./app")
    decision, change = result.err.splitlines()
    assert "CUDA 12.9 at " in decision
    assert change.endswith(
        'k.cu, other.cu: replaced "20-real" with "61" (CUDA 12.9 cannot build 2.0)'
    )


def test_headers_of_another_toolkit_give_way(build, toolkits):
    other = toolkits("13.0")["CUDA_ARCH_AUTO_SEARCH_PATH"]
    build.write("k.cu", '#include <cuda.h>\nstatic_assert(CUDA_VERSION == 12090, "mixed");\n')
    result = build.run("nvcc", f"-I{other}/include", "-c", "k.cu", "-o", "k.o")
    assert f"put this toolkit before {other}/include" in result.err


def test_the_words_output_and_status_are_the_commands_own(build):
    words = ["[a,b]", "", "--", "--help", "--targets", AWKWARD]
    show = 'printf "%s\\n" "$@"; exit 42'
    result = build("run", "--targets", "6.1", "--", "sh", "-c", show, "sh", *words)
    assert (result.status, result.out.splitlines()) == (42, words)
    assert "no call of nvcc was seen" in result.err


@pytest.mark.parametrize(
    ("words", "status", "text"),
    [
        (["no-such-program"], 127, "cannot run no-such-program"),
        (["./k.cu"], 126, "cannot run ./k.cu"),
        (["--toolkit=13", "touch", "ran"], 1, "The last release for 6.1 is CUDA 12.9"),
        (["--targets=sm_9x", "touch", "ran"], 2, "cannot use --targets"),
        (["--machine=missing.json", "touch", "ran"], 2, "missing.json does not exist"),
        (["--targts", "6.1", "touch", "ran"], 2, "--targts"),
    ],
)
def test_what_keeps_the_command_from_running(build, words, status, text):
    result = build("run", *words)
    assert (result.status, result.out) == (status, "")
    assert text in result.err
    assert not (build.folder / "ran").exists()


def start(build, script, *before):
    words = [*before, build.command.path, "run", "sh", "-c", script]
    environment = {**build.command.environment, **build.variables}
    return subprocess.Popen(words, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_reaches_the_command_and_ends_both(build, number):
    build.variables["TMPDIR"] = build.write("tmp/keep", "").parent
    with start(build, "echo started; exec cat", "env", "--default-signal") as process:
        process.stdout.readline()
        process.send_signal(number)
        assert process.wait(60) == -number
    assert os.listdir(build.folder / "tmp") == ["keep"]


def test_under_nohup_the_command_survives_a_hangup(build):
    with start(build, "kill -HUP $$ $PPID; echo alive", "nohup") as process:
        assert (process.stdout.read(), process.wait()) == (b"alive\n", 0)


def test_the_variables(build):
    variables = build("env", "--json").json
    home = Path(variables["CUDA_HOME"])
    assert variables["PATH"] == f"{home}/bin:{build.command.environment['PATH']}"
    assert variables["CUDA_PATH"] == variables["CUDAToolkit_ROOT"] == str(home)
    assert "12090" in (home / f"targets/{os.uname().machine}-linux/include/cuda.h").read_text()
    assert "release 12.9" in check(variables["CUDACXX"], "--version")
    assert (variables["CUDAARCHS"], variables["TORCH_CUDA_ARCH_LIST"]) == ("61", "6.1+PTX")
    assert variables["TF_CUDA_COMPUTE_CAPABILITIES"] == "compute_61"
    given = build.run(sys.executable, "-c", "import json, os; print(json.dumps(dict(os.environ)))")
    assert variables.items() <= given.json.items()
    lines = build("env", "--format=github").out.splitlines()
    assert dict(line.split("=", 1) for line in lines) == variables


def test_cudaarchs_does_not_replace_a_cmake_projects_own_list(build):
    build.write("far/away/CMakeLists.txt", "SET( CMAKE_CUDA_ARCHITECTURES 90a)\nproject(p CUDA)\n")
    show = ("sh", "-c", 'echo "$CUDAARCHS"')
    assert build.run(*show).out == "61\n"
    assert build.run(*show, "-Sfar/away").out == "\n"
    assert build.run("--override", *show, "far/away").out == "61\n"


@pytest.mark.parametrize(
    ("words", "fallback", "expected"),
    [
        (["fetching"], False, None),
        (["-Ctree"], False, None),
        (["python", "-m", "pip"], False, None),
        (["fetching", "$CUDAARCHS"], False, "61"),
        (["fetching"], True, "61"),
    ],
)
def test_cudaarchs_is_kept_from_fetched_projects_if_nvcc_can_do_without(
    words, fallback, expected, build
):
    build.write("far/fetching/cmake/deps.cmake", "FetchContent_Declare(a URL a.zip)\n")
    build.write("far/tree/CMakeCache.txt", "#\r\nCMAKE_HOME_DIRECTORY:INTERNAL=far/fetching\r\n")
    words = [re.sub("fetching|tree", r"far/\g<0>", word) for word in words]
    no_gpu = {"CUDA_ARCH_AUTO_MACHINE": "", "CUDA_ARCH_AUTO_FALLBACK": "6.1"} if fallback else {}
    show = "import json, os; print(json.dumps(dict(os.environ)))"
    given = build.run(sys.executable, "-c", show, *words, **no_gpu).json
    assert given.get("CUDAARCHS") == expected


@pytest.mark.parametrize(("name", "status"), [("no-such-program", 127), ("./k.cu", 126)])
def test_under_nohup_a_command_that_cannot_start_is_reported_alike(name, status, build):
    words = ["nohup", build.command.path, "run", name]
    environment = {**build.command.environment, **build.variables}
    result = subprocess.run(
        words, env=environment, cwd=build.folder, capture_output=True, text=True, check=False
    )
    assert result.returncode == status
    assert f"cannot run {name}" in result.stderr


def test_the_users_own_lists_win(build):
    assert "TORCH_CUDA_ARCH_LIST" not in build("env", "--json", TORCH_CUDA_ARCH_LIST="7.0").json
    build.run("nvcc", "-arch=sm_50", "-c", "k.cu", "-o", "k.o", CUDAARCHS="6.1 7.0")
    assert built_for(build.folder / "k.o") == {"sm_61", "sm_70"}


def test_a_shell_gets_values_as_text_and_can_take_them_twice(build):
    script = """
        eval "$("$0" env)"; first=$(env | sort); eval "$("$0" env)"; test "$first" = "$(env | sort)"
        unset CUDA_ARCH_AUTO_MACHINE
        eval "$("$0" env --targets 12.0 --toolkit 13)"
        printf '%s\\n' "${PATH#*:}" "$CUDAARCHS"; nvcc --version"""
    path = f"{build.command.environment['PATH']}:/{AWKWARD}"
    lines = build.plain("sh", "-ec", script, build.command.path, PATH=path).says("release 13.0")
    assert f"{path}\n120\n" in lines.output


def test_a_cache_with_an_awkward_name(build):
    cache = build.folder / "a 'b' $(touch ran) `touch ran` é"
    build.run("nvcc", "-c", "k.cu", "-o", "k.o", CUDA_ARCH_AUTO_CACHE_DIR=cache)
    assert "sm_61" in built_for(build.folder / "k.o")
    assert not (build.folder / "ran").exists()


def test_the_stand_in_outlives_the_command(build, command_build, tmp_path):
    check("cmake", "--install", command_build, "--prefix", tmp_path / "prefix")
    build.command = Command(tmp_path / "prefix/bin/cuda-arch-auto", build.command.environment)
    nvcc = build("env", "--json", CUDA_ARCH_AUTO_CACHE_DIR=tmp_path / "cache").json["CUDACXX"]
    shutil.rmtree(tmp_path / "prefix")
    build.plain(nvcc, "-arch=sm_35", "-c", "k.cu", "-o", "k.o").says("cannot build 3.5")
    assert "sm_61" in built_for(build.folder / "k.o")


def test_the_cache_holds_no_secret_and_is_mended(build, tmp_path):
    build.variables |= {
        "CUDA_ARCH_AUTO_CACHE_DIR": tmp_path / "cache",
        "CUDAFLAGS": "-DKEY=hunter2",
    }
    call = ("nvcc", "-DKEY=hunter2", "-c", "k.cu", "-o", "k.o")
    build.run(*call, TOKEN="hunter2")
    (home,) = (tmp_path / "cache/run").iterdir()
    assert not any(os.stat(folder).st_mode & 0o077 for folder, _, _ in os.walk(home.parent))
    files = [Path(folder, name) for folder, _, names in os.walk(home) for name in names]
    for file in (file for file in files if not file.is_symlink()):
        assert b"hunter2" not in file.read_bytes()
        file.write_text("damaged")
    (home / "include").unlink()
    (build.folder / "k.o").unlink()
    build.run(*call)
    assert "sm_61" in built_for(build.folder / "k.o")


@pytest.mark.parametrize("open_folder", ["cache", "cache/run"])
def test_a_cache_that_others_can_write_to_is_not_used(build, tmp_path, open_folder):
    (tmp_path / "cache/run").mkdir(parents=True)
    (tmp_path / open_folder).chmod(0o777)
    build.variables["CUDA_ARCH_AUTO_CACHE_DIR"] = tmp_path / "cache"
    assert "will not build later" in build.run("nvcc", "-c", "k.cu", "-o", "k.o").err
    assert "sm_61" in built_for(build.folder / "k.o")
    assert not list((tmp_path / "cache/run").iterdir())
    result = build("env")
    assert (result.status, result.out) == (1, "")


def test_a_tree_of_an_earlier_decision_is_pointed_out(build):
    earlier = build.nvcc("--targets=7.0").path
    result = build.run(earlier, "-c", "k.cu", "-o", "k.o")
    assert "keeps what an earlier run chose" in result.err


@pytest.fixture
def with_torch(build):
    """Call it with the CUDA release of a PyTorch that cannot be imported."""

    def install(cuda):
        site = "venv/lib/python3.11/site-packages"
        build.write("venv/pyvenv.cfg", "home = /usr/bin\nversion = 3.11.2\n")
        build.write(f"{site}/torch/__init__.py", "raise SystemExit\n")
        version = f"__version__ = '2.4.0'\ncuda: Optional[str] = {json.dumps(cuda)}\n"
        build.write(f"{site}/torch/version.py", version.replace("null", "None"))
        builder = "supported_arches = ['7.5', '8.6',\n  '9.0', '9.0a']\n"
        build.write(f"{site}/torch/utils/cpp_extension.py", builder)
        build.variables |= {"VIRTUAL_ENV": build.folder / "venv", "CUDA_ARCH_AUTO_TARGETS": "T4"}
        return build

    return install


@pytest.mark.parametrize(("cuda", "release"), [("12.4", "12.9"), ("13.0", "13.0"), (None, "13.0")])
def test_the_toolkit_is_of_pytorchs_major(with_torch, cuda, release):
    assert f"release {release}" in with_torch(cuda).run("sh", "-c", "nvcc --version").out


def test_where_no_toolkit_fits_pytorch(with_torch):
    build = with_torch("11.8")
    refused = build("run", "sh", "-c", "touch ran")
    assert refused.status == 1
    assert "PyTorch 2.4.0" in refused.err
    assert "--toolkit 13.0" in refused.err
    assert "needs CUDA 11" in build.run("--toolkit", "13.0", "sh", "-c", "true").err
    assert "needs CUDA 11" in build.run("make", "--version").err


def test_a_gpu_that_pytorch_does_not_know_still_gets_its_code(with_torch):
    build = with_torch("12.4")
    assert build("env", "--json", "--targets=RTX 5090").json["TORCH_CUDA_ARCH_LIST"] == "9.0+PTX"
    build.run("--targets=RTX 5090", "nvcc", "-arch=sm_90", "-c", "k.cu", "-o", "k.o")
    assert "sm_120" in built_for(build.folder / "k.o")
