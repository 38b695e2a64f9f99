"""Builds the command, and runs it as a user would."""

import functools
import json
import subprocess
from dataclasses import dataclass
from pathlib import Path

import pytest

from support.project import ROOT

# Tests with this mark run on one worker, and so share one build.
SHARES_THE_BUILD = pytest.mark.xdist_group("cli")


def check(*words, **options):
    """Runs a tool that must succeed, and returns its standard output."""
    done = subprocess.run([str(word) for word in words], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def build(directory, *options, target="all"):
    """Builds the project's command alone, which needs no toolkit, and returns the build tree."""
    parts = ("CLI=ON", "KERNELS=OFF", "EXAMPLES=OFF")
    switches = [f"-DCUDA_ARCH_AUTO_BUILD_{part}" for part in parts]
    check("cmake", "-S", ROOT, "-B", directory, "-G", "Ninja", "-Werror=dev", *switches, *options)
    check("cmake", "--build", directory, "--target", target)
    return directory


@dataclass
class Result:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@dataclass
class Command:
    path: Path
    environment: dict

    def __call__(self, *words, cwd=None, **variables):
        done = subprocess.run(
            [self.path, *map(str, words)],
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            cwd=cwd,
            env={**self.environment, **{name: str(value) for name, value in variables.items()}},
            timeout=120,
        )
        return Result(done.returncode, done.stdout, done.stderr)

    def report(self, path, gpu="9.0", driver=None):
        """The JSON report on one file."""
        driver = ["--driver", driver] if driver else []
        return self("inspect", "--json", "--gpu", gpu, *driver, path).json["files"][0]

    def verdict(self, path, gpu="9.0", driver=None):
        report = self.report(path, gpu, driver)
        assert report["errors"] == []
        return report["verdicts"][0]


@pytest.fixture(scope="session")
def command_build(tmp_path_factory):
    """A build tree of the command, unoptimised to save time, with the library's assertions on."""
    return _shared_build(tmp_path_factory.getbasetemp() / "command build")


# A fixture that two folders import is set up twice.
@functools.cache
def _shared_build(directory):
    flags = "-DCMAKE_CXX_FLAGS_DEBUG=-D_GLIBCXX_ASSERTIONS"
    return build(directory, "-DCMAKE_BUILD_TYPE=Debug", flags)
