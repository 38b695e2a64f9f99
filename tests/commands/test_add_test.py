"""cuda_arch_auto_add_test, with a stand-in driver and shell scripts for tests."""

import json
import re
import shutil

import pytest

from support.project import MODULES

# Prints its arguments and GPUs, and fails if another test holds one of those meanwhile.
SHOW = """#!/bin/sh
printf 'argument <%s>\\n' "$@"
echo "sees <$CUDA_VISIBLE_DEVICES>"
gpus=$(echo "$CUDA_VISIBLE_DEVICES" | tr ,/ ' -')
for gpu in $gpus; do mkdir "$0.$gpu" || exit 1; done
sleep "${HOLD:-0}"
for gpu in $gpus; do rmdir "$0.$gpu"; done
"""


def script(tree, name, text):
    path = tree.write(name, text)
    path.chmod(0o755)
    return path


@pytest.fixture
def tree(tree_for):
    tree = tree_for()
    script(tree, "show", SHOW)
    return tree


def gpu_test(name, options=""):
    return f'cuda_arch_auto_add_test(NAME {name} COMMAND "${{CMAKE_SOURCE_DIR}}/show" {options})\n'


def outcomes(result):
    return dict(re.findall(r"Test +#\d+: (.+?) \.{3,}[ *]*(\w+)", result.output))


def seen(result):
    """Each test's GPUs, from the output of ctest -V."""
    names = dict(re.findall(r"Start +(\d+): (.+)", result.output))
    views = re.findall(r"^(\d+): sees <(.*)>", result.output, re.MULTILINE)
    return {names[number]: sorted(gpus.split(",")) for number, gpus in views}


def spec(tree, *gpus):
    content = {"version": {"major": 1, "minor": 0}, "local": [{"gpus": gpus}]}
    return tree.write("spec.json", json.dumps(content))


def test_parallel_tests_share_out_the_gpus_of_the_machine_that_runs_them(tree, driver):
    tree.given("".join(gpu_test(f"one{n}") for n in range(5)) + gpu_test("two", "GPUS 2"))
    views = seen(tree.ctest("-V", "-j8", env={**driver("8.6", "8.6", "8.6"), "HOLD": 0.2}))
    assert len(set(views.pop("two"))) == 2
    assert {gpu for (gpu,) in views.values()} == {"0", "1", "2"}

    result = tree.ctest("-V", env=driver("8.6")).says("needs 2 GPUs, and only 1")
    assert outcomes(result) == {**dict.fromkeys(views, "Passed"), "two": "Skipped"}


@pytest.mark.parametrize("visible", ["2,1", "3, 1", "GPU-03030303,GPU-01010101"])
def test_the_users_choice_of_gpus_is_respected(tree, driver, visible):
    tree.given(gpu_test("one") + gpu_test("two", "GPUS 2") + gpu_test("three", "GPUS 3"))
    environment = {**driver(*["8.6"] * 4), "CUDA_VISIBLE_DEVICES": visible}
    views = seen(tree.ctest("-V", env=environment))
    allowed = sorted(visible.replace(" ", "").split(","))
    assert views.pop("one")[0] in allowed
    assert views == {"two": allowed}


def test_a_test_that_chooses_its_own_gpus_keeps_them(tree, driver):
    own = "set_tests_properties(t PROPERTIES ENVIRONMENT CUDA_VISIBLE_DEVICES=1)"
    tree.given(gpu_test("t") + own)
    assert seen(tree.ctest("-V", env=driver("8.6", "8.6"))) == {"t": ["1"]}


def test_a_test_gets_gpus_with_its_features(tree, driver):
    tree.given(
        gpu_test("any")
        + gpu_test("hopper", "REQUIRES wgmma")
        + gpu_test("pair", "REQUIRES bf16 GPUS 2")
        + gpu_test("blackwell", "REQUIRES tcgen05")
    )
    result = tree.ctest("-V", "-j4", env={**driver("7.5", "9.0", "12.0"), "HOLD": 0.1})
    views = seen(result.says("Stand-in GPU (12.0) lacks tcgen05"))
    assert (views["hopper"], views["pair"]) == (["1"], ["1", "2"])
    assert outcomes(result)["blackwell"] == "Skipped"


def test_a_test_follows_its_target_even_if_that_comes_later(tree, driver):
    tree.given(
        """
        cuda_arch_auto_add_test(NAME fitted COMMAND later)
        cuda_arch_auto_add_test(NAME left-out COMMAND $<TARGET_FILE:app>)
        cuda_arch_auto_add_test(NAME on-path COMMAND true)
        add_custom_target(true)
        add_executable(later main.cu)
        cuda_arch_auto_target(later REQUIRES bf16)
        cuda_arch_auto_target(app REQUIRES wgmma OPTIONAL)""",
        TARGETS="A100",
    )
    tree.build()
    result = tree.ctest(env=driver("8.0")).says("app is left out of this build. A100 (8.0) lacks")
    assert outcomes(result) == {"fitted": "Passed", "left-out": "Skipped", "on-path": "Passed"}
    assert outcomes(tree.ctest(env=driver("7.5")))["fitted"] == "Skipped"


@pytest.mark.parametrize(
    ("behaviour", "reason"),
    [
        ({}, "found no device"),
        ({"cuInit": 803}, "returned 803"),
        ({"cuInit": "hang"}, "timed out"),
    ],
)
def test_no_gpu_is_a_skip_with_its_reason(tree, driver, behaviour, reason):
    tree.given(gpu_test("t"), TIMEOUT=1)
    assert outcomes(tree.ctest(env=driver(**behaviour)).says(reason)) == {"t": "Skipped"}


@pytest.mark.parametrize(
    ("variable", "environment", "outcome"),
    [("", "1", "Failed"), ("", "off", "Skipped"), ("ON", "0", "Failed"), ("OFF", "on", "Failed")],
)
def test_require_gpu_turns_a_skip_into_a_failure(tree, driver, variable, environment, outcome):
    text = gpu_test("plain") + gpu_test("inverted") + gpu_test("matched")
    text += "set_tests_properties(inverted PROPERTIES WILL_FAIL TRUE)\n"
    text += "set_tests_properties(matched PROPERTIES PASS_REGULAR_EXPRESSION GPU)"
    tree.given(text, REQUIRE_GPU=variable)
    result = tree.ctest(env={**driver(), "CUDA_ARCH_AUTO_REQUIRE_GPU": environment}, succeeds=None)
    assert outcomes(result) == dict.fromkeys(("plain", "inverted", "matched"), outcome)


def test_names_arguments_and_reasons_stay_text(tree, driver):
    words = ["", "a b", "a;b", "[", "${HOME}", '"', "\\", "$(id)", "]", "@tests@"]
    tree.given(gpu_test('[=[odd "$x" @a@ name]=]', " ".join(f"[=[{word}]=]" for word in words)))
    result = tree.ctest("-V", env=driver("8.6"))
    assert re.findall("argument <(.*)>", result.output) == words
    assert list(seen(result)) == ['odd "$x" @a@ name']

    tree.given(gpu_test("t", "REQUIRES wgmma"))
    name = "A;[B] ${C} [D"
    tree.ctest("-V", env=driver("8.6", name=name)).says(f"skipped. {name} (8.6) lacks wgmma")


def test_the_programs_end_is_the_tests(tree, driver):
    tree.given(
        """
        cuda_arch_auto_add_test(NAME fails COMMAND sh -c "exit 3")
        cuda_arch_auto_add_test(NAME skips COMMAND sh -c "exit 77")
        cuda_arch_auto_add_test(NAME crashes COMMAND sh -c "kill -SEGV $$")
        cuda_arch_auto_add_test(NAME missing COMMAND no-such-program)
        set_tests_properties(missing PROPERTIES WILL_FAIL TRUE)
        cuda_arch_auto_add_test(
          NAME options COMMAND "test;-x;show" COMMAND_EXPAND_LISTS
          WORKING_DIRECTORY "${CMAKE_SOURCE_DIR}")
        cuda_arch_auto_add_test(NAME other-configuration COMMAND false CONFIGURATIONS Nightly)"""
    )
    result = tree.ctest("--output-on-failure", env=driver("8.6"), succeeds=False)
    assert outcomes(result.says("cannot start no-such-program")) == {
        "fails": "Failed",
        "skips": "Skipped",
        "crashes": "Exception",
        "missing": "Subprocess",
        "options": "Passed",
    }


def test_a_sub_directory_can_be_tested_alone(tree, driver):
    tree.write("sub dir/CMakeLists.txt", gpu_test("below", "GPUS 2"))
    tree.given(gpu_test("top") + 'add_subdirectory("sub dir")')
    gpus = driver("8.6", "8.6")
    assert seen(tree.ctest("-V", env=gpus)) == {"top": ["0"], "below": ["0", "1"]}
    below = tree.run("ctest", "-V", "--test-dir", tree.binary / "sub dir", env=gpus)
    assert seen(below) == {"below": ["0", "1"]}


def test_the_users_resource_spec_wins(tree, driver):
    gpus = driver("8.6", "8.6", "8.6")
    file = spec(tree, {"id": "2", "slots": 2})
    tree.given(gpu_test("one") + gpu_test("two", "GPUS 2"))
    result = tree.ctest("-V", "--resource-spec-file", file, env=gpus)
    assert seen(result.says("the resource spec gave it 1")) == {"one": ["2"]}

    tree.given(f'set(CTEST_RESOURCE_SPEC_FILE "{file}")\n' + gpu_test("one"))
    assert seen(tree.ctest("-V", env=gpus)) == {"one": ["2"]}


@pytest.mark.parametrize("wanted", ["licences:1", "2,gpus:4"])
def test_the_projects_own_resource_groups_still_run(tree, driver, wanted):
    own = 'add_test(NAME own COMMAND sh -c "test -z $CTEST_RESOURCE_GROUP_COUNT")\n'
    own += f"set_tests_properties(own PROPERTIES RESOURCE_GROUPS {wanted})"
    tree.write("own dir/CMakeLists.txt", own)
    ours = "".join(gpu_test(f"one{n}") for n in range(4)) + gpu_test("two", "GPUS 2")
    tree.given(ours + 'add_subdirectory("own dir")')
    result = tree.ctest("-V", "-j8", env={**driver("8.6", "8.6"), "HOLD": 0.2})
    assert list(outcomes(result).values()) == ["Passed"] * 6
    assert sorted(seen(result).values()) == [["0"], ["0"], ["0", "1"], ["1"], ["1"]]


def test_the_projects_variables_do_not_reach_a_test(tree, driver):
    names = "arg_GPUS arg_REQUIRES arg_CONFIGURATIONS left_out fit_key program prefix emulator"
    entries = "".join(f'set({name} 9 CACHE STRING "")\n' for name in names.split())
    tree.given(entries + gpu_test("t") + "".join(f"unset({n} CACHE)\n" for n in names.split()))
    assert seen(tree.ctest("-V", env=driver("8.6"))) == {"t": ["0"]}


def test_the_listing_for_editors_stays_json(tree, driver):
    tree.given(gpu_test("t"))
    command = f'ctest --test-dir "{tree.binary}" --show-only=json-v1 2>/dev/null'
    output = tree.run("sh", "-c", command, env=driver(CHATTER=1)).output
    assert [test["name"] for test in json.loads(output[output.index("{") :])["tests"]] == ["t"]
    assert "CudaArchAuto:" not in output


@pytest.mark.parametrize(
    ("program", "more"), [("compute-sanitizer", " --target-processes all"), ("cuda-memcheck", "")]
)
def test_sanitize_runs_the_tool_that_the_testing_machine_has(tree, driver, program, more):
    tree.given(gpu_test("t", "x SANITIZE MemCheck,racecheck"))
    gpus = driver("8.6")
    result = tree.ctest(env={**gpus, "PATH": "/bin"}).says("Neither compute-sanitizer nor")
    assert outcomes(result) == {"t": "Passed", "t.memcheck": "Skipped", "t.racecheck": "Skipped"}

    finds_race = '#!/bin/sh\necho "tool got $*"\ncase "$*" in *racecheck*) exit 1; esac'
    path = f"{script(tree, f'{program} bin/{program}', finds_race).parent}:/bin"
    result = tree.ctest("-V", env={**gpus, "PATH": path}, succeeds=False)
    result.says(f"tool got{more} --error-exitcode 1 --tool memcheck {tree.source}/show x")
    assert outcomes(result) == {"t": "Passed", "t.memcheck": "Passed", "t.racecheck": "Failed"}


def test_debians_sanitizer_is_told_where_its_libraries_are(tree, driver):
    sanitizer = script(tree, "usr/bin/compute-sanitizer", '#!/bin/sh\necho "$*"')
    library = tree.write(
        "usr/lib/nvidia-cuda-toolkit/compute-sanitizer/libsanitizer-collection.so", ""
    )
    tree.given(gpu_test("t", "SANITIZE memcheck"))
    result = tree.ctest("-V", env={**driver("8.6"), "PATH": f"{sanitizer.parent}:/bin"})
    result.says(f"--injection-path {library.parent} ")


def test_a_cross_build_is_tested_under_its_emulator(project, tree, driver):
    gpus = " ".join(f"{name}={value}" for name, value in driver("8.6", name="Board").items())
    emulator = script(project, "emulator", f'#!/bin/sh\necho "emulates $2"; shift; env {gpus} "$@"')
    project.lists(
        "include(CudaArchAuto)\nproject(app CXX CUDA)\nenable_testing()\n"
        "cuda_arch_auto_add_test(NAME later COMMAND app SANITIZE memcheck)\n"
        "cuda_arch_auto_add_test(NAME host COMMAND true)\nadd_executable(app main.cpp)"
    ).write("main.cpp", "int main() {}")
    cross = {"CMAKE_SYSTEM_NAME": "Linux", "CMAKE_CROSSCOMPILING_EMULATOR": f"{emulator};--board"}
    project.configure(TOOLKIT=tree.toolkit, TARGETS="86", **cross)
    project.build()
    result = project.ctest("-V")
    assert outcomes(result) == {"later": "Passed", "later.memcheck": "Skipped", "host": "Passed"}
    assert re.findall("emulates (.*)", result.output) == [f"{project.binary}/app"]


def test_a_build_tree_is_tested_without_the_sources(project, tree, driver):
    modules = shutil.copytree(MODULES, project.source / "cmake")
    project.lists(
        "include(CudaArchAuto)\nproject(app CUDA)\nenable_testing()\n"
        "cuda_arch_auto_add_test(NAME t COMMAND true REQUIRES bf16)"
    )
    project.configure(CMAKE_MODULE_PATH=modules, TOOLKIT=tree.toolkit, TARGETS="80")
    shutil.rmtree(modules)
    assert outcomes(project.ctest(env=driver("8.6"))) == {"t": "Passed"}
