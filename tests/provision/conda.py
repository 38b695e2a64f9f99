"""Environments of conda-forge packages."""

import os
import shutil
from dataclasses import dataclass

from .store import Unavailable, home, run


@dataclass(frozen=True)
class Conda:
    packages: tuple[str, ...]

    def install(self, tree):
        manager = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)
        if manager is None:
            raise Unavailable(f"{tree.name} comes from conda-forge: install micromamba")
        environment = {
            **os.environ,
            "CONDA_PKGS_DIRS": str(home() / ".conda-packages"),
            # A registered environment would turn up in the user's own toolkit searches.
            "CONDA_REGISTER_ENVS": "false",
            "MAMBA_REGISTER_ENVS": "false",
        }
        options = ["--yes", "--prefix", tree, "--override-channels", "--channel", "conda-forge"]
        run(manager, "create", *options, *self.packages, env=environment)
