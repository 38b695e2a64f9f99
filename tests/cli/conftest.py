import functools
from pathlib import Path

import pytest

from cli.command import Command, command_build  # noqa: F401 (a fixture)
from cli.samples import Samples
from support.project import CMAKE, bare_environment, system_toolkit
from support.stand_in_toolkit import make_toolkit


@pytest.fixture(scope="session")
def command(command_build, home):  # noqa: F811
    """The command, in an environment that names no toolkit."""
    environment = bare_environment(home)
    environment["PATH"] += f":{Path(CMAKE).parent}"
    return Command(command_build / "bin" / "cuda-arch-auto", environment)


@pytest.fixture(scope="session")
def samples(tmp_path_factory):
    """Real compiler output, from the machine's own toolkit."""
    nvcc = system_toolkit() / "bin/nvcc"
    return Samples(tmp_path_factory.mktemp("samples"), [nvcc])


@pytest.fixture(scope="session")
def toolkits(tmp_path_factory):
    """toolkits("13.0", "12.4") gives the variables that offer these simulated toolkits alone."""
    directory = tmp_path_factory.mktemp("simulated toolkits")
    make = functools.cache(lambda release: str(make_toolkit(directory / release, release)))

    def offer(*releases):
        roots = [make(release) for release in releases] or [str(directory / "none")]
        return {"CUDA_ARCH_AUTO_SEARCH_PATH": ";".join(roots)}

    return offer
