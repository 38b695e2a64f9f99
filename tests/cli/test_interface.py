"""Help, terminals, and the command once installed."""

import os
import pty
import select
import shutil
import signal
import subprocess

import pytest

from cli.command import SHARES_THE_BUILD, Command, check
from cli.synthetic import container
from provision import require

pytestmark = SHARES_THE_BUILD


@pytest.fixture
def fatbin(tmp_path):
    (tmp_path / "file").write_bytes(container("s80"))
    return tmp_path / "file"


@pytest.mark.parametrize("name", ["doctor", "archs", "probe", "inspect", "env"])
def test_help(command, name):
    assert name in command("--help").out
    result = command(name, "--help")
    assert (result.status, result.err) == (0, "")
    assert "--json" in result.out
    assert "Exit status" in result.out


@pytest.mark.parametrize("words", [[], ["inspekt"], ["inspect"], ["run"], ["run", "--"]])
def test_wrong_use(command, words):
    result = command(*words)
    assert (result.status, result.out) == (2, "")
    assert "--help" in result.err


def on_a_terminal(command, *words, **variables):
    ours, theirs = pty.openpty()
    environment = {**command.environment, **variables}
    subprocess.run([command.path, *words], stdout=theirs, stderr=theirs, env=environment)
    os.close(theirs)
    with open(ours, "rb", buffering=0) as screen:
        return screen.read(1 << 16).decode()


def test_colour_and_progress_appear_on_a_terminal_only(command, fatbin):
    words = ("inspect", "--gpu=90", fatbin)
    shown = on_a_terminal(command, *words)
    assert "\x1b[1;31mdoes not run" in shown
    assert "Reading" in shown
    assert "\x1b[1" not in on_a_terminal(command, *words, NO_COLOR="1")
    piped = command(*words)
    for text in (piped.out + piped.err, on_a_terminal(command, *words, TERM="dumb")):
        assert "does not run" in text
        assert "\x1b" not in text
        assert "Reading" not in text


def test_output_that_is_lost_is_an_error(command, fatbin):
    with open("/dev/full", "w") as full:
        words = [command.path, "inspect", "--gpu=80", fatbin]
        done = subprocess.run(words, stdout=full, stderr=subprocess.PIPE, env=command.environment)
    assert done.returncode == 2
    assert b"cannot write" in done.stderr


def test_verbose_explains_on_standard_error_alone(command, toolkits, tmp_path):
    variables = {**toolkits("13.0"), "CUDA_ARCH_AUTO_CACHE_DIR": "OFF"}
    quiet = command("archs", "--targets=8.6", **variables)
    verbose = command("archs", "--targets=8.6", "--verbose", **variables)
    assert (quiet.out, quiet.err) == (verbose.out, "")
    assert "cuda-arch-auto: running " in verbose.err


def test_an_interrupted_query_leaves_no_process_and_no_file(command, tmp_path):
    os.mkfifo(tmp_path / "alive")
    (tmp_path / "tmp").mkdir()
    nvcc = tmp_path / "nvcc"
    nvcc.write_text(f'#!/bin/sh\nexec sleep 100 > "{tmp_path}/alive"\n')
    nvcc.chmod(0o755)
    environment = {**command.environment, "TMPDIR": tmp_path / "tmp", "CUDACXX": nvcc}
    process = subprocess.Popen([command.path, "archs"], env=environment)
    with open(tmp_path / "alive") as alive:
        process.terminate()
        assert select.select([alive], [], [], 50)[0], "the program that the query ran lives on"
    assert process.wait() == -signal.SIGTERM
    assert not list((tmp_path / "tmp").iterdir())


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("cuda-arch-auto ru", ["run"]),
        ("cuda-arch-auto run --t", ["--targets", "--toolkit"]),
        ("cuda-arch-auto archs --format t", ["torch", "tensorflow"]),
        ("cuda-arch-auto completions f", ["fish"]),
        ("cuda-arch-auto inspect a", []),
    ],
)
def test_bash_completes(command, line, offered):
    script = command("completions", "bash").out
    script += f"COMP_WORDS=({line}); COMP_CWORD={line.count(' ')}; _cuda_arch_auto\n"
    assert check("bash", "-c", script + 'echo "${COMPREPLY[@]}"').split() == offered


def test_without_cmake(command, fatbin, tmp_path):
    result = command("inspect", "--gpu=80", fatbin, PATH=tmp_path)
    assert result.status == 2
    assert "needs CMake 3.20" in result.err


def test_an_installation_can_be_moved_and_linked_to(command, command_build, fatbin, tmp_path):
    check("cmake", "--install", command_build, "--prefix", tmp_path / "first")
    prefix = (tmp_path / "first").rename(tmp_path / "moved ${x} é")
    (tmp_path / "link").symlink_to(prefix / "bin/cuda-arch-auto")
    # Nothing but CMake is on PATH: no compiler and no toolkit.
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/cmake").symlink_to(shutil.which("cmake"))
    moved = Command(tmp_path / "link", {"PATH": str(tmp_path / "bin")})
    assert moved.verdict(fatbin, "8.6") == "native"
    assert moved("probe").json == command("probe").json

    shutil.rmtree(prefix / "share")
    assert f"{prefix}/share" in moved("probe").err


@pytest.mark.matrix
@pytest.mark.parametrize("cmake", ["cmake-3.20", "cmake-4.4"])
def test_the_oldest_and_newest_cmake_answer_alike(command, driver, toolkits, fatbin, cmake):
    variables = {**driver("8.6", "12.0"), **toolkits("12.4", "13.0")}
    path = f"{require(cmake)}/bin:{command.environment['PATH']}"
    for words in (["probe"], ["archs"], ["inspect", fatbin], ["doctor"]):
        result = command(*words, PATH=path, **variables)
        assert "12" in result.out
        assert result == command(*words, **variables)


def test_the_python_script_in_front_of_pypis_cmake_is_passed_by(command, tmp_path):
    script = tmp_path / "bin/cmake"
    script.parent.mkdir()
    script.write_text("#!/bin/sh\n# from cmake import cmake\necho through the script >&2; exit 1\n")
    script.chmod(0o755)
    words = "archs", "--targets=A100"
    path = f"{script.parent}:{command.environment['PATH']}"
    assert "through the script" in command(*words, PATH=path).err
    program = tmp_path / "lib/python3.11/site-packages/cmake/data/bin/cmake"
    program.parent.mkdir(parents=True)
    program.symlink_to(shutil.which("cmake"))
    assert command(*words, PATH=path).out == "80\n"
