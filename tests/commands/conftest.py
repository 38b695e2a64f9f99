"""Build trees that the tests share, since a fresh one spends seconds on CMake's compiler checks."""

import pytest

from support.project import Project
from support.stand_in_toolkit import make_toolkit

START = "include(CudaArchAuto)\nproject(app CXX CUDA)\nenable_testing()\n"
APP = "add_executable(app main.cu)\n"


class SharedTree(Project):
    """A project with a simulated toolkit, which is enough to see what the commands decide."""

    def __init__(self, directory, home, toolkit, gpus):
        super().__init__(directory, home)
        self.toolkit = toolkit
        self.gpus = gpus
        self.inputs = {}
        for name in ("hopper.cu", "other.cu"):
            self.write(name, "__global__ void another() {}\n")

    def given(self, text, *, start=START + APP, succeeds=True, **variables):
        """Configures `text`, which follows `start`, with no input left from before."""
        self.lists(start + text)
        self.inputs = dict.fromkeys(self.inputs, "") | variables
        machine = self.machine(*self.gpus)
        return self.configure(
            succeeds=succeeds, MACHINE=machine, TOOLKIT=self.toolkit, **self.inputs
        )

    def refuses(self, text, **variables):
        return self.given(text, succeeds=False, **variables)


@pytest.fixture(scope="session")
def tree_for(tmp_path_factory, home):
    """tree_for("8.6", "9.0", release="12.9") is a tree for a machine with those GPUs."""
    toolkits, trees = {}, {}

    def tree(*gpus, release="12.9"):
        if release not in toolkits:
            toolkits[release] = make_toolkit(tmp_path_factory.mktemp("toolkit"), release)
        # A tree that has seen GPUs keeps their list when they are gone.
        key = release, bool(gpus)
        if key not in trees:
            trees[key] = SharedTree(tmp_path_factory.mktemp("tree"), home, toolkits[release], gpus)
        trees[key].gpus = gpus
        return trees[key]

    return tree
