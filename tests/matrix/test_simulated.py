"""CUDA 8, 9 and 10 with stand-ins for nvcc and the driver: all but the device code is real."""

import pytest

from matrix.binaries import code_of
from matrix.results import Level
from provision import require
from support.stand_in_toolkit import built_for, make_toolkit

pytestmark = pytest.mark.matrix

# The release, CMake, the GPUs and their driver, and the list that must come of them.
CELLS = [
    ("8.0", "3.20", ("2.1", "6.1"), "9.1", "20-real;61"),
    ("9.2", "3.25", ("3.0", "7.5"), "10.2", "30-real;70"),
    ("10.2", "4.4", ("3.0", "8.6"), "11.4", "30-real;75-virtual"),
]


@pytest.mark.parametrize(
    ("release", "cmake", "gpus", "driver_version", "architectures"),
    CELLS,
    ids=[cell[0] for cell in CELLS],
)
def test_simulated(
    release, cmake, gpus, driver_version, architectures, project, driver, tmp_path, matrix_row
):
    detail = f"stand-in nvcc for {architectures}; CMake {cmake}"
    matrix_row(f"simulated-{release}", Level.SIMULATED, detail)
    # The newest comes first and suits no driver here, so the choice has to look further.
    roots = {each: make_toolkit(tmp_path / f"cuda-{each}", each) for each in ("12.4", release)}
    project.cmake = require(f"cmake-{cmake}") / "bin/cmake"
    project.configure(
        SEARCH_PATH=";".join(map(str, roots.values())), env=driver(*gpus, version=driver_version)
    )
    assert project.report["toolkit"]["root"] == str(roots[release])
    assert project.report["probe"]["status"] == "verified"
    assert project.architectures == architectures

    project.build()
    assert built_for(project.binary / "app") == code_of(architectures.split(";"))
    project.run(project.binary / "app")
