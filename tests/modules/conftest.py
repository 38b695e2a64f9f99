import pytest

from provision import require
from support.project import MODULES
from support.stand_in_toolkit import make_toolkit


@pytest.fixture(scope="session")
def simulated(tmp_path_factory):
    """simulated("12.4", ...) is a simulated toolkit that must not be changed."""
    made = {}

    def toolkit(release, **options):
        key = repr((release, options))
        if key not in made:
            made[key] = make_toolkit(
                tmp_path_factory.mktemp(f"cuda-{release}-"), release, **options
            )
        return made[key]

    return toolkit


@pytest.fixture
def quick(project, simulated):
    """A project that finds only a simulated CUDA 13.0, which configures in a third of the time."""
    project.env["CUDA_ARCH_AUTO_SEARCH_PATH"] = simulated("13.0")
    return project


@pytest.fixture
def enter(quick):
    """Configures `quick` as a guest, for a GPU of 9.0 unless told otherwise."""

    def configure(*arguments, way="CMAKE_PROJECT_INCLUDE_BEFORE", **options):
        options = {"MACHINE": quick.machine("9.0"), way: MODULES / "CudaArchAuto.cmake", **options}
        return quick.configure(*arguments, CMAKE_MODULE_PATH=None, **options)

    return configure


RELEASES = ("3.20", "3.22", "3.28", "3.31", "4.4", "4.5")


@pytest.fixture(params=["system", *(pytest.param(v, marks=pytest.mark.matrix) for v in RELEASES)])
def each_cmake(request, project):
    """Runs the test with the system's CMake, and in the matrix with each supported release."""
    if request.param != "system":
        project.cmake = require(f"cmake-{request.param}") / "bin/cmake"
    return request.param
