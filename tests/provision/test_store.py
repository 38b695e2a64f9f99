"""An installation happens once, whatever runs beside it or cuts it short."""

import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

import pytest

from provision import require
from provision.store import ensure, run


@dataclass
class Recipe:
    version: str
    interrupted: bool = field(default=False, repr=False)
    installs: int = field(default=0, repr=False)

    def install(self, tree):
        self.installs += 1
        tree.mkdir()
        (tree / self.version).touch()
        if self.interrupted:
            raise KeyboardInterrupt
        time.sleep(0.05)
        (tree / "last").touch()


@pytest.fixture(autouse=True)
def empty_home(tmp_path, monkeypatch):
    monkeypatch.setenv("CUDA_ARCH_AUTO_TEST_HOME", str(tmp_path / "home"))


def test_callers_at_once_share_one_complete_installation():
    recipe = Recipe("1")
    with ThreadPoolExecutor(8) as pool:
        complete = list(pool.map(lambda _: (ensure("tool", recipe) / "last").exists(), range(8)))
    assert complete == [True] * 8
    assert recipe.installs == 1


def test_an_interrupted_installation_is_done_again():
    with pytest.raises(KeyboardInterrupt):
        ensure("tool", Recipe("1", interrupted=True))
    assert (ensure("tool", Recipe("1")) / "last").exists()


def test_a_changed_recipe_replaces_the_old_tree():
    ensure("tool", Recipe("1"))
    tree = ensure("tool", Recipe("2"))
    assert (tree / "2").exists()
    assert not (tree / "1").exists()


def test_a_failed_installer_shows_its_output():
    with pytest.raises(RuntimeError, match="\nno such package"):
        run("sh", "-c", "echo no such package >&2; exit 1")


def test_an_unknown_name_lists_the_catalog():
    with pytest.raises(ValueError, match=r"'conda-7'.*conda-12\.4"):
        require("conda-7")
