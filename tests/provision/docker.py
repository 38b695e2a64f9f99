"""Docker images of distributions with their own CUDA package, for the oldest releases."""

import os
import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path

from .store import Unavailable, home, run

HERE = Path(__file__).parent


@dataclass(frozen=True)
class Docker:
    base: str

    def install(self, tree):
        if not shutil.which("docker"):
            raise Unavailable(f"{tree.name} is a container: install Docker")
        tree.mkdir()
        options = [f"--build-arg=BASE={self.base}", f"--iidfile={tree / 'image'}"]
        run("docker", "build", *options, "-", input=(HERE / "Dockerfile").read_text())

    def command_prefix(self, tree):
        """Runs a command in the image, with the checkout, the tools and the builds in place."""
        shared = (HERE.parent.parent, home(), tempfile.gettempdir())
        options = [f"--volume={path}:{path}" for path in shared]
        options.append(f"--user={os.getuid()}:{os.getgid()}")
        if shutil.which("nvidia-container-cli"):
            options.append("--gpus=all")
        return ["docker", "run", "--rm", *options, (tree / "image").read_text()]
