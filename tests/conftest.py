"""Fixtures that all tests share."""

import pytest

from support.project import Project
from support.stand_in_driver import StandInDriver


@pytest.fixture(scope="session")
def home(tmp_path_factory):
    """A home directory, whose cache of facts the tests of one worker share."""
    return tmp_path_factory.mktemp("home")


@pytest.fixture(scope="session")
def driver(tmp_path_factory):
    """Call it for the environment of a machine with a stand-in driver."""
    return StandInDriver(tmp_path_factory.mktemp("driver"))


@pytest.fixture
def project(tmp_path, home):
    return Project(tmp_path, home)
