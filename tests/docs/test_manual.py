"""The manual against the code. Pages on commands, presets and packages are tested beside those."""

import json
import re

import pytest

from decide.rules import case, plan_all
from support.pages import snippet
from support.project import MODULES, ROOT, USUAL
from support.stand_in_toolkit import make_toolkit

DOCS = ROOT / "docs"
REFERENCE = DOCS / "reference.md"
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", ROOT / "examples/README.md", *DOCS.glob("*.md")]
CODE = "".join(path.read_text() for path in [*MODULES.rglob("*.cmake"), ROOT / "CMakeLists.txt"])


def section(heading, page=REFERENCE):
    return page.read_text().split(f"\n## {heading}\n")[1].split("\n## ")[0]


def first_cells(text):
    """What is in backticks in the first column of the tables."""
    cells = re.findall(r"^\| (`[^|]*) \|", text, re.MULTILINE)
    return [word for cell in cells for word in re.findall("`(.*?)`", cell)]


def ours(names):
    return {name for name in names if name.startswith("CUDA_ARCH_AUTO_")}


def test_inputs_are_those_that_the_code_reads():
    settings = (MODULES / "CudaArchAuto/gather/settings/Settings.cmake").read_text()
    names = re.findall(
        r"[A-Z_]+", " ".join(re.findall(r'set\((?:names|switches) "(.*)"', settings))
    )
    names += re.findall(r"_cuda_arch_auto_input\(\s*\w+\s+([A-Z_]+)\s*\)", CODE)
    assert ours(first_cells(section("Inputs"))) == {f"CUDA_ARCH_AUTO_{name}" for name in names}


def test_options_and_commands_are_all_documented():
    options = set(re.findall(r"^option\(\s*(\w+)", CODE, re.MULTILINE))
    assert set(first_cells(section("Options of this repository"))) == options
    headings = REFERENCE.read_text() + (DOCS / "commands.md").read_text()
    commands = set(re.findall(r"^function\(\s*(cuda_\w+)", CODE, re.MULTILINE))
    assert set(re.findall(r"^## (cuda_\w+)", headings, re.MULTILINE)) == commands


def test_components_are_those_of_the_table():
    table = (MODULES / "CudaArchAuto/data/Components.cmake").read_text()
    listed = re.findall(r"`(\w+)`", section("Components").split(". ")[0])
    assert listed == re.findall(r'^ +"(\w+) ', table, re.MULTILINE)


def test_every_spelling_is_read_as_the_table_says():
    kinds = {"SASS": r"\w+-real", "PTX": r"\w+-virtual", "SASS and PTX": r"\w+"}
    rows = re.findall(r"^(\| `.* \|) (.*) \|$", section("Spellings"), re.MULTILINE)
    pairs = [(word, meaning) for cell, meaning in rows for word in first_cells(cell)]
    assert len(pairs) > 15
    for (word, meaning), result in zip(pairs, plan_all([case(w) for w, _ in pairs]), strict=True):
        assert re.fullmatch(kinds.get(meaning, ".+"), result.list), (word, result)


def test_snippets_give_the_documented_results_and_report(project):
    headings = ["cuda_arch_auto_check", "Results", "NVTX"]
    check, rpath, nvtx = (snippet(REFERENCE, heading, "cmake") for heading in headings)
    project.lists(
        f"include(CudaArchAuto)\nproject(app CXX)\n{check}{rpath}"
        f"add_executable(app main.cu)\n{nvtx}"
        'get_cmake_property(names VARIABLES)\nmessage("names;${names}")'
    )
    project.write("main.cu", '#include <nvToolsExt.h>\nint main() { nvtxMarkA("here"); }')
    machine = project.write("machine.json", snippet(REFERENCE, "Machine files", "json"))
    machine.write_text(json.dumps({**json.loads(machine.read_text()), "driver_cuda": "99.0"}))
    output = project.configure(env={"CUDA_ARCH_AUTO_MACHINE": machine}).output
    names = re.search("names;(.*)", output)[1].split(";")
    assert ours(names) == ours(first_cells(section("Results")))
    assert set(project.report) == set(first_cells(section("The report")))
    project.build()
    assert project.compiled_for() == "80"


def test_readme_snippet_is_the_project_that_the_tests_use():
    assert USUAL.startswith(re.search("```cmake\n(.*?)```", PAGES[0].read_text(), re.DOTALL)[1])


def test_refusal_is_real_output(project):
    device = {"name": "GeForce GTX 750 Ti", "compute_capability": "5.0"}
    machine = project.write("machine.json", json.dumps({"format": 1, "devices": [device]}))
    shown = re.search("```text\n(.*?)```", (DOCS / "decisions.md").read_text(), re.DOTALL)[1]
    toolkit = make_toolkit(project.source / "cuda", "13.0")
    shown = shown.replace("/usr/local/cuda-13.0", str(toolkit))
    project.refuse(MACHINE=machine, SEARCH_PATH=toolkit).says(shown)


@pytest.mark.parametrize(
    ("heading", "expected"), [("Repairing a project", "75;90-real"), ("The override", "90")]
)
def test_entering_a_project(project, driver, heading, expected):
    project.lists("set(CMAKE_CUDA_ARCHITECTURES 75)\n" + USUAL.replace("include(CudaArchAuto)", ""))
    command = snippet(DOCS / "other-projects.md", heading, "sh")
    project.binary = project.source / "build"
    project.run(
        "sh", "-c", command, env={"MODULES": MODULES, "CMAKE_GENERATOR": "Ninja", **driver("9.0")}
    )
    assert project.compiled_for() == expected


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
