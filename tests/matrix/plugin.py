"""The pytest plugin behind --matrix and the closing table."""

import os
from pathlib import Path

import pytest

from provision import Unavailable

from .results import Level, Row, table


def pytest_addoption(parser):
    parser.addoption("--matrix", action="store_true", help="also run the tests marked matrix")
    parser.addoption("--matrix-markdown", type=Path, help="write the closing table to this file")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("matrix"):
        config.hook.pytest_deselected(items=[item for item in items if _in_matrix(item)])
        items[:] = [item for item in items if not _in_matrix(item)]


@pytest.fixture
def matrix_row(record_property):
    """matrix_row(cell, level, detail="") gives this test a row in the closing table.

    `level` is a Level or its text. Call it first, and again when more is known: the last call
    counts, and a test that then skips or fails is shown so. JUnit gets the row as properties.
    """

    def record(cell, level, detail=""):
        record_property("cell", cell)
        record_property("result", Level(level).value)
        record_property("detail", detail)

    return record


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    """What cannot be installed on a developer's machine is a skip; in CI it stays a failure."""
    report = yield
    if call.excinfo and call.excinfo.errisinstance(Unavailable) and not os.environ.get("CI"):
        report.outcome = "skipped"
        report.longrepr = (str(item.path), item.location[1] + 1, str(call.excinfo.value))
    return report


def pytest_terminal_summary(terminalreporter, config):
    outcomes = ("passed", "failed", "skipped", "error")
    reports = [report for name in outcomes for report in terminalreporter.stats.get(name, [])]
    rows = [row for row in map(_row, reports) if row]
    if not rows:
        return
    text = "\n".join(table(rows)) + "\n"
    terminalreporter.section("matrix")
    terminalreporter.write(text)
    if path := config.getoption("matrix_markdown"):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)


def _in_matrix(item):
    return item.get_closest_marker("matrix") is not None


def _row(report):
    properties = dict(getattr(report, "user_properties", ()))
    if "cell" not in properties:
        return None
    if report.skipped:
        return Row(properties["cell"], Level.SKIPPED, report.longrepr[2].removeprefix("Skipped: "))
    if report.failed:
        return Row(properties["cell"], Level.FAILED, report.nodeid)
    return Row(properties["cell"], properties["result"], properties["detail"])
