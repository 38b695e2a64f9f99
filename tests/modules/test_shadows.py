"""Shadows last, are shared between build trees, and come back when they are deleted."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from support.decision import decide
from support.project import Project
from support.stand_in_toolkit import make_toolkit


@pytest.fixture
def wheel(project, tmp_path):
    """The project gets a cache of its own, and a toolkit laid out as a wheel: it needs a shadow."""
    root = make_toolkit(tmp_path / "nvidia/cu13", "13.0")
    project.env |= {"CUDA_ARCH_AUTO_TOOLKIT": root, "CUDA_ARCH_AUTO_CACHE_DIR": tmp_path / "cache"}
    return root


@pytest.mark.usefixtures("wheel")
def test_concurrent_trees_share_one_shadow(project, tmp_path):
    def shadow(number):
        report = decide(Project(tmp_path / str(number), tmp_path), env=project.env)
        assert not report["error"]
        return report["toolkit"]["shadow"]

    with ThreadPoolExecutor(6) as pool:
        [root] = set(pool.map(shadow, range(6)))
    assert Path(root).is_relative_to(tmp_path / "cache")


@pytest.mark.usefixtures("wheel")
def test_shadow_stays_out_of_a_cache_that_others_can_write(project, tmp_path):
    decide(project)
    (tmp_path / "cache/shadows").chmod(0o777)
    assert Path(decide(project)["toolkit"]["shadow"]).is_relative_to(project.source)


def test_any_toolkit_can_have_one(quick):
    make = '_cuda_arch_auto_shadow(answer decision.toolkit "${decision.toolkit.nvcc}")'
    report = decide(quick, after=make)
    assert not report["toolkit"]["shadow"]
    for part in ("bin/nvcc", "bin/ptxas", "include/cuda_runtime.h", "lib64/libcudart.so", "nvvm"):
        assert Path(report["answer"], part).exists()


@pytest.mark.usefixtures("wheel", "each_cmake")
@pytest.mark.parametrize("first_cache", ["cache", "OFF"])
def test_tree_keeps_its_shadow_and_remakes_it(project, tmp_path, first_cache):
    project.configure(env={"CUDA_ARCH_AUTO_CACHE_DIR": "OFF"} if first_cache == "OFF" else {})
    compiler = project.cache["CMAKE_CUDA_COMPILER"]
    shutil.rmtree(Path(compiler).parents[2 if first_cache == "OFF" else 3])
    project.configure()
    assert project.report["toolkit"]["compiler"] == compiler
    assert Path(compiler).is_relative_to(tmp_path / "cache") == (first_cache == "cache")
    project.build()
