"""CUDA_ARCH_AUTO_LAUNCHER, with shell scripts for launchers and a stand-in driver behind them."""

import os
import shlex
import signal
import subprocess
import time
from pathlib import Path

import pytest

from commands.conftest import APP, START
from commands.test_add_test import SHOW, gpu_test, outcomes, script, seen
from support.stand_in_toolkit import make_toolkit

LIKE_SRUN = 'exec env $node "$@"'
# It joins its arguments for a shell, which starts elsewhere with another environment.
LIKE_SSH = 'echo Welcome; cd /; exec env -i PATH=/usr/bin:/bin $node sh -c "$*"'
# It waits in a child, as a site's wrapper around srun does, and notes that it was cancelled.
QUEUED = """echo job 7 queued >&2
sh -c 'trap "touch \\"$0.cancelled\\"; exit" TERM; touch "$0.queued"; sleep 60 & wait' "$0" """


@pytest.fixture(scope="module")
def toolkit(tmp_path_factory):
    return make_toolkit(tmp_path_factory.mktemp("toolkit"), "12.9")


class Node:
    """A launcher that takes one option, and the GPUs behind it."""

    def __init__(self, project, driver):
        self.project, self.driver = project, driver
        self.log = project.write("jobs", "")

    def set_up(self, *gpus, start=LIKE_SRUN, **behaviour):
        variables = self.driver(*gpus, name="Far", **behaviour)
        node = " ".join(f"{name}={value}" for name, value in variables.items())
        text = f"#!/bin/sh\nprintf '%s\\n' \"$1\" >>'{self.log}'\nshift\nnode='{node}'\n{start}\n"
        self.path = script(self.project, "on node", text)
        return f"{self.path};--gpu"

    @property
    def jobs(self):
        return self.log.read_text().splitlines()

    def wait_until(self, state):
        for _ in range(600):
            if Path(f"{self.path}.{state}").exists():
                return
            time.sleep(0.1)
        pytest.fail(f"the job was never {state}")


@pytest.fixture
def node(project, driver, toolkit):
    project.env["CUDA_ARCH_AUTO_TOOLKIT"] = toolkit
    script(project, "show", SHOW)
    return Node(project, driver)


def test_a_first_configure_queues_two_jobs_and_later_ones_none(project, node):
    launcher = node.set_up("9.0", version="12.9")
    project.configure(LAUNCHER=launcher).says("waiting up to 600 s", "verified on Far (9.0)")
    assert (project.compiled_for(), len(node.jobs)) == ("90", 2)

    node.set_up("8.6")
    project.configure().says("verified on Far (9.0)")
    project.configure(TARGETS="80;90").says("Far (9.0) was seen but not verified")
    assert len(node.jobs) == 2

    project.configure(LAUNCHER=f"{launcher}s", TARGETS="").says("verified on Far (8.6)")
    assert (project.compiled_for(), node.jobs[2:]) == ("86", ["--gpus"] * 2)


@pytest.mark.parametrize("word", ["$(touch x) `id` ${HOME} *", "it's; \"[", "--nodelist=a[1-4]"])
def test_the_launchers_words_stay_text(project, node, word):
    node.set_up("9.0")
    project.lists(START + gpu_test("t"))
    launcher = shlex.join(["./on node", word])
    project.configure(env={"CUDA_ARCH_AUTO_LAUNCHER": launcher})
    assert outcomes(project.ctest()) == {"t": "Passed"}
    assert node.jobs == [word] * 3


@pytest.mark.parametrize(
    ("start", "phrases"),
    [
        ("echo no such partition >&2; exit 124", ["no such partition", "status 124"]),
        ("echo Submitted batch job 7", ["Submitted batch job 7", "before it started"]),
        (f'rm -r "$PWD"; {LIKE_SRUN}', ["has to be shared"]),
        (f'[ -e "$0.used" ] && echo quota >&2 && exit 1; touch "$0.used"; {LIKE_SRUN}', ["quota"]),
    ],
    ids=["refused", "detached", "not-shared", "second-job"],
)
def test_a_launcher_that_fails_is_an_error_in_its_own_words(project, node, start, phrases):
    result = project.refuse(LAUNCHER=node.set_up("9.0", start=start))
    assert all(phrase in project.report["error"] for phrase in phrases), result.output
    assert len(node.jobs) <= 2


def test_a_node_without_gpus_is_a_warning(project, node):
    assert project.configure(LAUNCHER=node.set_up()).says("behind the launcher", "--gres").warns


def test_the_queue_has_a_limit_of_its_own(project, node):
    launcher = node.set_up("9.0", start=QUEUED)
    result = project.refuse(LAUNCHER=launcher, QUEUE_TIMEOUT=2, TIMEOUT=900)
    result.says("job 7 queued", "did not start within 2 s")
    node.wait_until("cancelled")
    project.refuse(QUEUE_TIMEOUT="1h").says("CUDA_ARCH_AUTO_QUEUE_TIMEOUT takes seconds")


@pytest.mark.parametrize(
    ("send", "number"),
    [(os.killpg, signal.SIGINT), (os.kill, signal.SIGTERM), (os.kill, signal.SIGKILL)],
    ids=["ctrl-c", "terminated", "killed"],
)
def test_an_interrupted_configure_leaves_no_job(project, node, send, number):
    command = project.command(LAUNCHER=node.set_up("9.0", start=QUEUED))
    with subprocess.Popen(command, env=project.env, start_new_session=True) as configure:
        node.wait_until("queued")
        send(configure.pid, number)
        node.wait_until("cancelled")


@pytest.mark.parametrize("start", [LIKE_SRUN, LIKE_SSH], ids=["srun", "ssh"])
def test_each_test_is_a_job_that_looks_at_its_own_gpus(project, node, start):
    words = ["", "a b", "it's", "a;b", "$HOME", "\\"]
    project.lists(
        START
        + gpu_test("any", " ".join(f"[=[{word}]=]" for word in words) + " SANITIZE memcheck")
        + gpu_test("hopper", "REQUIRES wgmma")
        + gpu_test("blackwell", "REQUIRES tcgen05")
        + gpu_test("three", "GPUS 3")
        + "cuda_arch_auto_add_test(NAME here COMMAND show WORKING_DIRECTORY ${CMAKE_SOURCE_DIR})\n"
        + 'cuda_arch_auto_add_test(NAME fails COMMAND sh -c "exit 3")\n'
        + "cuda_arch_auto_add_test(NAME missing COMMAND no-such-program)\n"
        + "set_tests_properties(missing PROPERTIES WILL_FAIL TRUE)"
    )
    launcher = node.set_up("8.6", "9.0", start=start)
    project.configure(LAUNCHER=launcher, MACHINE=project.machine("9.0"))
    project.ctest("-N")
    assert node.jobs == []

    tool = script(project, "bin/cuda-memcheck", "#!/bin/sh\necho on $STAND_IN_CUDA_GPUS with $4")
    result = project.ctest("-V", "-j4", env={"PATH": f"{tool.parent}:/bin"}, succeeds=False)
    assert outcomes(result.says("on 8.6,9.0 with memcheck", "needs 1 GPU(s) with tcgen05")) == {
        **dict.fromkeys(("any", "any.memcheck", "hopper", "here"), "Passed"),
        **dict.fromkeys(("blackwell", "three"), "Skipped"),
        "fails": "Failed",
        "missing": "Subprocess",
    }
    result.says(*(f"1: argument <{word}>" for word in words))
    assert (seen(result)["any"], seen(result)["hopper"][0][:12]) == ([""], "GPU-01010101")


def test_no_trouble_with_the_launcher_passes_a_test(project, node):
    project.lists(START + APP + gpu_test("t") + "set_tests_properties(t PROPERTIES WILL_FAIL TRUE)")
    project.configure(LAUNCHER=node.set_up(), MACHINE=project.machine("9.0"))
    assert outcomes(project.ctest()) == {"t": "Skipped"}
    project.ctest(env={"CUDA_ARCH_AUTO_REQUIRE_GPU": 1}, succeeds=False)

    node.set_up(start="echo over quota >&2; exit 77")
    project.ctest("--output-on-failure", succeeds=False).says("over quota")

    node.set_up(start=QUEUED)
    assert outcomes(project.ctest("--timeout", 3, succeeds=False)) == {"t": "Timeout"}
    node.wait_until("cancelled")
