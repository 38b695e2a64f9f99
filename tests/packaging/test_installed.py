"""The ways in that go through `cmake --install` or CPack."""

import json
import re
import shutil

import pytest

from cli.command import SHARES_THE_BUILD, command_build  # noqa: F401 (a fixture)
from provision import require
from support.pages import snippet
from support.project import MODULES, ROOT, run

pytestmark = pytest.mark.matrix

HEADING = "An installed copy"
VERSION = re.search(r"VERSION ([\d.]+)", (MODULES / "CudaArchAuto/Version.cmake").read_text())[1]


@pytest.fixture
def installer(project, checkout, tmp_path):
    """Runs the manual's commands with no toolkit to be found, and returns that environment."""
    environment = {**project.env, "HOME": tmp_path, "CUDA_ARCH_AUTO_SEARCH_PATH": tmp_path / "none"}
    commands = snippet(ROOT / "docs/install.md", HEADING, "sh")
    run("sh", "-ec", commands, env=environment, cwd=checkout)
    return environment


@pytest.fixture
def prefix(installer, checkout, tmp_path):
    """An installation that has been moved, and whose source is gone."""
    shutil.rmtree(checkout)
    return (tmp_path / ".local").rename(tmp_path / "moved prefix")


def files_in(directory):
    return {path.relative_to(directory) for path in directory.rglob("*") if path.is_file()}


def pack(build, generator, directory, environment):
    """Runs CPack, and returns the package."""
    options = ["--config", build / "CPackConfig.cmake", "-G", generator, "-B", directory]
    run("cpack", *options, env=environment)
    (package,) = directory.glob(f"cuda-arch-auto?{VERSION}*")
    return package


def test_a_moved_installation(prefix, main_job):
    assert files_in(prefix / "share/cmake/CudaArchAuto") > files_in(MODULES)
    assert files_in(prefix / "share/cmake/CudaArchAuto/presets") == files_in(ROOT / "presets")
    main_job(HEADING, CMAKE_PREFIX_PATH=prefix)


@pytest.mark.parametrize("cmake", ["3.20", "4.4"])
def test_find_package_follows_path_and_checks_the_version(cmake, prefix, project):
    project.cmake = require(f"cmake-{cmake}") / "bin/cmake"
    project.env["PATH"] += f":{prefix}/bin"
    project.lists(
        "find_package(CudaArchAuto ${CUDA_WANTED} REQUIRED)\n"
        "include(CudaArchAuto)\nproject(app NONE)\n"
        'message("${CudaArchAuto_VERSION} and ${CUDA_ARCH_AUTO_VERSION}")'
    )
    project.configure(CMAKE_MODULE_PATH=None, CUDA_WANTED=VERSION).says(f"{VERSION} and {VERSION}")
    project.refuse(CMAKE_MODULE_PATH=None, CUDA_WANTED=99).says(f"version: {VERSION}")


def test_the_modules_alone_are_packed_for_any_cpu(installer, checkout, tmp_path):
    build = checkout / "build/install"
    assert pack(build, "TGZ", tmp_path / "archive", installer).name.endswith("-any.tar.gz")
    assert pack(build, "DEB", tmp_path / "deb", installer).name.endswith("_all.deb")


def check_command(project, prefix, turing):
    command = prefix / "bin/cuda-arch-auto"
    project.run(command, "--version").says(VERSION)
    assert project.run(command, "archs", env=turing).output == "75\n"
    verdict = project.run(command, "inspect", "--json", project.binary / "app", env=turing)
    assert json.loads(verdict.output)["files"][0]["errors"] == []


@SHARES_THE_BUILD
@pytest.mark.parametrize("generator", ["TGZ", "ZIP"])
def test_an_archive(generator, command_build, project, main_job, turing, tmp_path):  # noqa: F811
    archive = pack(command_build, generator, tmp_path / "packed", project.env)
    unpacked = tmp_path / "un packed"
    unpacked.mkdir()
    run(project.cmake, "-E", "tar", "xf", archive, env=project.env, cwd=unpacked)
    (prefix,) = unpacked.iterdir()
    main_job(HEADING, CMAKE_PREFIX_PATH=prefix)
    check_command(project, prefix, turing)


@SHARES_THE_BUILD
def test_the_debian_package(command_build, project, main_job, turing, tmp_path):  # noqa: F811
    package = pack(command_build, "DEB", tmp_path / "packed", project.env)
    project.run("dpkg-deb", "--field", package, "Depends").says("cmake (>= 3.20)", "libarchive")
    project.run("apt-get", "install", "--simulate", package).says("Inst cuda-arch-auto")
    project.run("dpkg-deb", "--extract", package, tmp_path / "root")
    project.env["PATH"] += f":{tmp_path}/root/usr/bin"
    main_job(HEADING)
    check_command(project, tmp_path / "root/usr", turing)
