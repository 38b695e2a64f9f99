"""Virtual environments of PyPI packages."""

import venv
from dataclasses import dataclass

from .store import run


@dataclass(frozen=True)
class Pip:
    packages: tuple[str, ...]

    @classmethod
    def from_requirements(cls, path):
        lines = (line.partition("#")[0].strip() for line in path.read_text().splitlines())
        return cls(tuple(filter(None, lines)))

    def install(self, tree):
        venv.create(tree, symlinks=True, with_pip=True)
        run(tree / "bin" / "python", "-m", "pip", "install", *self.packages)
