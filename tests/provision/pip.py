"""PyPI packages, installed in a virtual environment or kept as wheels."""

import sys
import venv
from dataclasses import dataclass

from .store import run


@dataclass(frozen=True)
class Pip:
    packages: tuple[str, ...]

    def install(self, tree):
        venv.create(tree, symlinks=True, with_pip=True)
        run(tree / "bin" / "python", "-m", "pip", "install", *self.packages)


@dataclass(frozen=True)
class Wheels:
    """A folder for pip's --find-links, so that isolated builds need no network."""

    packages: tuple[str, ...]

    def install(self, tree):
        run(sys.executable, "-m", "pip", "download", "--no-deps", "--dest", tree, *self.packages)


@dataclass(frozen=True)
class Foreign:
    """The wheels of another platform, unpacked side by side as in its site-packages."""

    platform: str
    packages: tuple[str, ...]

    def install(self, tree):
        options = [
            f"--platform={self.platform}",
            "--only-binary=:all:",
            "--no-deps",
            "--no-compile",
        ]
        run(sys.executable, "-m", "pip", "install", *options, "--target", tree, *self.packages)
