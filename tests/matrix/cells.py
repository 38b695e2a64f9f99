"""The cells of the matrix. Run as a program, it lists them for the GitHub Actions workflow."""

import json
from dataclasses import dataclass


@dataclass(frozen=True)
class Cell:
    """One build of the kernels with a real nvcc.

    The cells cover each toolkit, CMake release, generator and runtime, not their full product.
    """

    name: str
    # The release that the cell pins. None takes the system's toolkit, whatever it is.
    release: str | None
    cmake: str
    # What to build for where there is no GPU, and the list that must come of it.
    fallback: str
    architectures: str | None = None
    # Where the toolkit comes from, if not from the system: entries of provision's catalog.
    provision: str | None = None
    container: str | None = None
    # The environment variable that leads the modules to a provisioned toolkit.
    found_through: str | None = None
    generator: str = "Ninja"
    runtime: str = "Static"


CELLS = (
    Cell("cuda-8", "8", "3.25", "Tesla K80", "37", container="docker-8.0"),
    Cell("cuda-9", "9", "3.25", "V100", "70", container="docker-9.2"),
    Cell("cuda-10", "10", "3.25", "T4", "75", container="docker-10.1"),
    Cell(
        "debian-11.2",
        release="11.2",
        cmake="3.20",
        fallback="Tesla K80, H100",
        architectures="37-real;86-virtual",
        provision="debian-11.2",
        container="docker-11.2",
        generator="Unix Makefiles",
    ),
    Cell(
        "debian-11.8",
        release="11.8",
        cmake="4.4",
        fallback="GTX 750 Ti, H100",
        architectures="50-real;90",
        provision="debian-11.8",
        container="docker-11.8",
    ),
    Cell(
        "conda-12.0",
        release="12.0",
        cmake="3.20",
        fallback="P100",
        architectures="60",
        provision="conda-12.0",
        found_through="CUDA_ARCH_AUTO_SEARCH_PATH",
        runtime="Shared",
    ),
    Cell(
        "conda-12.4",
        release="12.4",
        cmake="3.28",
        fallback="RTX 4090",
        architectures="89",
        provision="conda-12.4",
        found_through="CONDA_PREFIX",
        generator="Ninja Multi-Config",
        runtime="Shared",
    ),
    Cell(
        "conda-12.9",
        release="12.9",
        cmake="3.25",
        fallback="H100, RTX 5090",
        architectures="90-real;120",
        provision="conda-12.9",
        found_through="CUDAToolkit_ROOT",
    ),
    Cell(
        "conda-13.2",
        release="13.2",
        cmake="3.31",
        fallback="H100, B300",
        architectures="90-real;103",
        provision="conda-13.2",
        found_through="CUDA_HOME",
    ),
    Cell(
        "wheel-13.1",
        release="13.1",
        cmake="4.4",
        fallback="T4",
        architectures="75",
        provision="wheel-13",
        found_through="VIRTUAL_ENV",
        runtime="Shared",
    ),
    Cell(
        "wheel-13.5",
        release="13.5",
        cmake="4.5",
        fallback="H100, Rubin",
        architectures="90-real;107",
        provision="wheel-13.5",
        found_through="VIRTUAL_ENV",
    ),
    Cell("system", release=None, cmake="3.25", fallback="portable"),
)

if __name__ == "__main__":
    print(json.dumps([cell.name for cell in CELLS if cell.release]))
