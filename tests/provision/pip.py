"""Virtual environments of PyPI packages."""

import venv
from dataclasses import dataclass

from .store import run


@dataclass(frozen=True)
class Pip:
    packages: tuple[str, ...]

    def install(self, tree):
        venv.create(tree, symlinks=True, with_pip=True)
        run(tree / "bin" / "python", "-m", "pip", "install", *self.packages)
