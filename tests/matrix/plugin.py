"""The pytest plugin behind --matrix and the closing table."""

import os
from dataclasses import asdict, fields
from pathlib import Path

import pytest

from provision import Unavailable, WrongSystem

from .results import Level, Row, table

ROW = pytest.StashKey[Row]()


def pytest_addoption(parser):
    parser.addoption("--matrix", action="store_true", help="also run the tests marked matrix")
    parser.addoption(
        "--matrix-containers", action="store_true", help="get CUDA 8 to 11 from Docker images"
    )
    parser.addoption("--matrix-markdown", type=Path, help="write the closing table to this file")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("matrix"):
        config.hook.pytest_deselected(items=[item for item in items if _in_matrix(item)])
        items[:] = [item for item in items if not _in_matrix(item)]


@pytest.fixture
def matrix_row(request):
    """matrix_row(cell, level, detail="") gives this test a row in the closing table.

    `level` is a Level or its text. Call it first, and again when more is known: the last call
    counts, and a test that then skips or fails is shown so.
    """

    def record(cell, level, detail=""):
        request.node.stash[ROW] = Row(cell, Level(level).value, detail)

    return record


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    # What a developer's machine cannot install is a skip. CI must get all that its system can have.
    excused = WrongSystem if os.environ.get("CI") else Unavailable
    if call.excinfo and call.excinfo.errisinstance(excused):
        report.outcome = "skipped"
        report.longrepr = (str(item.path), item.location[1] + 1, str(call.excinfo.value))
    # As properties, the row reaches both the main process and the JUnit file.
    if ROW in item.stash and call.when == "call":
        properties = asdict(_with_outcome(item.stash[ROW], report)).items()
        item.user_properties.extend(properties)
        report.user_properties.extend(properties)
    return report


def pytest_terminal_summary(terminalreporter, config):
    rows = []
    for outcome in ("passed", "failed", "skipped"):
        for report in terminalreporter.stats.get(outcome, []):
            properties = dict(getattr(report, "user_properties", ()))
            if "cell" in properties:
                rows.append(Row(*(properties[field.name] for field in fields(Row))))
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


def _with_outcome(row, report):
    if report.skipped:
        return Row(row.cell, Level.SKIPPED.value, report.longrepr[2].removeprefix("Skipped: "))
    if report.failed:
        return Row(row.cell, Level.FAILED.value, report.nodeid)
    return row
