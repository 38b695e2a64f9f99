"""The plugin's options and closing table, seen from a pytest run of their own."""

import os
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from matrix.cells import CELLS

CONFIGURATION = Path(__file__).parents[2] / "pytest.ini"

SAMPLE = """
import pytest
from provision import Unavailable, WrongSystem

pytestmark = pytest.mark.matrix

def test_passes(matrix_row):
    matrix_row("a", "compiled")
    matrix_row("a", "ran on a GPU", "x|y")

def test_skips(matrix_row):
    matrix_row("b", "compiled")
    pytest.skip("no nvcc")

def test_fails(matrix_row):
    matrix_row("c", "simulated")
    assert False

def test_cannot_install(matrix_row):
    matrix_row("d", "compiled")
    raise Unavailable("no conda")

def test_cannot_have():
    raise WrongSystem("only on Debian")
"""


@pytest.fixture
def run_sample(tmp_path):
    """Runs the sample with the given options and value of CI, and returns what it printed."""
    (tmp_path / "test_sample.py").write_text(SAMPLE)

    def run(*options, ci=""):
        command = [sys.executable, "-m", "pytest", "-c", CONFIGURATION, "--rootdir=.", *options]
        environment = {**os.environ, "CI": ci}
        return subprocess.run(
            [*command, "test_sample.py"],
            cwd=tmp_path,
            env=environment,
            capture_output=True,
            text=True,
        ).stdout

    return run


def test_matrix_tests_wait_for_the_option(run_sample):
    assert "5 deselected" in run_sample()


def test_every_outcome_reaches_the_terminal_markdown_and_junit(run_sample, tmp_path):
    output = run_sample("--matrix", "-n1", "--matrix-markdown=table.md", "--junitxml=junit.xml")
    markdown = (tmp_path / "table.md").read_text()
    assert markdown in output
    assert [" ".join(line.split()) for line in markdown.splitlines()[2:]] == [
        r"| a | ran on a GPU | x\|y |",
        "| b | skipped | no nvcc |",
        "| c | FAILED | test_sample.py::test_fails |",
        "| d | skipped | no conda |",
    ]
    results = ElementTree.parse(tmp_path / "junit.xml").findall(".//property[@name='result']")
    assert [each.get("value") for each in results] == [
        "ran on a GPU",
        "skipped",
        "FAILED",
        "skipped",
    ]


def test_what_cannot_be_installed_fails_in_ci(run_sample):
    assert "2 failed, 1 passed, 2 skipped" in run_sample("--matrix", ci="true")


def test_the_manual_shows_each_cell_as_it_is():
    lines = (CONFIGURATION.parent / "docs/support.md").read_text().splitlines()
    for cell in CELLS:
        (line,) = [line for line in lines if f"`{cell.name}`" in line]
        if cell.provision:
            for fact in (cell.release, cell.cmake, cell.runtime.lower(), f"`{cell.architectures}`"):
                assert f"| {fact} |" in line
