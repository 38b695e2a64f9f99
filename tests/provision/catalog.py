"""Everything that the tests can ask for, by name."""

from pathlib import Path

from .conda import Conda
from .debian import ArmRoot, Debian, Sources
from .docker import Docker
from .pip import Foreign, Pip, Wheels
from .store import listed

REQUIREMENTS = listed(Path(__file__).parent.parent / "requirements.txt")

CUDA_WHEELS = (
    "nvidia-cuda-nvcc==13.0.88",
    "nvidia-cuda-crt==13.0.88",
    "nvidia-nvvm==13.0.88",
    "nvidia-cuda-runtime==13.0.96",
    "nvidia-cuda-cccl==13.0.85",
)


def _pinned(names):
    return tuple(line for line in REQUIREMENTS if line.partition("==")[0] in names.split())


def _conda_toolkit(release, *extra):
    parts = ("cuda-nvcc", "cuda-cudart-dev", "cuda-cudart-static", "cuda-cccl")
    return Conda((f"cuda-version={release}", *parts, *extra))


def _debian_toolkit(suite, *extra, gcc):
    toolkit = ("nvidia-cuda-toolkit", "nvidia-cuda-dev", "libcudart11.0", "libnvvm4")
    libraries = ("libnvtoolsext1", "libthrust-dev", "libcub-dev", *extra)
    compiler = ("g++-{}", "gcc-{}", "cpp-{}", "libgcc-{}-dev", "libstdc++-{}-dev")
    return Debian(suite, (*toolkit, *libraries, *(name.format(gcc) for name in compiler)))


CATALOG = {
    "venv": Pip(REQUIREMENTS),
    "build-backends": Wheels(
        _pinned("hatchling scikit-build-core packaging pathspec pluggy tomlkit trove-classifiers")
    ),
    "cmake-3.20": Conda(("cmake=3.20.5",)),
    "cmake-3.22": Pip(("cmake==3.22.1",)),
    "cmake-3.25": Conda(("cmake=3.25.3",)),
    "cmake-3.28": Pip(("cmake==3.28.3",)),
    "cmake-3.31": Conda(("cmake=3.31.8",)),
    "cmake-4.4": Conda(("cmake=4.4.4",)),
    "cmake-4.5": Pip(("cmake==4.5.2",)),
    "conda-12.0": _conda_toolkit("12.0"),
    # clang and clang-tidy include a cuRAND header in every CUDA file.
    "conda-12.4": _conda_toolkit("12.4", "cuda-nvtx-dev", "libcurand-dev"),
    "conda-12.9": _conda_toolkit("12.9", "cuda-nvtx-dev", "libcufft-dev", "libcurand-dev"),
    "conda-13.2": _conda_toolkit("13.2", "cuda-nvtx-dev"),
    "wheel-13": Pip(("cuda-toolkit[nvcc,crt,nvvm,cudart,cccl,nvtx]==13.1.1",)),
    "wheel-13.5": Pip(("cuda-toolkit[nvcc,crt,nvvm,cudart,cccl,nvtx]==13.5.1",)),
    "debian-11.2": _debian_toolkit("bullseye", gcc=10),
    "debian-11.8": _debian_toolkit("bookworm", "libcu++-dev", gcc=11),
    "docker-8.0": Docker("debian/eol:stretch"),
    "docker-9.2": Docker("debian/eol:buster"),
    "docker-10.1": Docker("ubuntu:20.04"),
    "docker-11.2": Docker("debian/eol:bullseye"),
    "docker-11.8": Docker("debian:bookworm"),
    "nvrtc-9.2": Conda(("cudatoolkit=9.2.148",)),
    "nvrtc-10.2": Conda(("cudatoolkit=10.2.89",)),
    # cuobjdump 12.9 reads the output of 11.x and 12.x, which 13.x does only in part.
    "tools": Conda(("cuda-cuobjdump=12.9.82", "actionlint=1.7.12", "ccache=4.11.3")),
    # Shells for `env` and `completions`, and the tools that `run` and the wheel are tried with.
    "run-tools": Conda(
        ("fish=4.6.0", "zsh=5.9", "powershell=7.6.6", "sccache=0.11.0", "uv=0.12.21")
    ),
    "cmake-wheel": Wheels(("cmake==4.5.2",)),
    "gcc-15": Conda(("gxx=15.2.0",)),
    "clang-19": Conda(("clangxx=19.1.7",)),
    "x86-13.0": Foreign("manylinux2014_x86_64", CUDA_WHEELS),
    "arm-13.0": Foreign("manylinux2014_aarch64", CUDA_WHEELS),
    "arm-root": ArmRoot("bookworm", ("coreutils", "dash", "cmake", "g++", "ninja-build")),
    "qemu": Debian("bookworm", ("qemu-user-static",)),
    "windows-13.0": Foreign("win_amd64", CUDA_WHEELS),
    # zig.exe holds the clang and LLD behind the stand-in for MSVC.
    "windows-tools": Foreign("win_amd64", ("cmake==4.4.5", "ninja==1.13.2", "ziglang==0.14.1")),
    # The command's libraries, which Debian does not build for Windows.
    "library-sources": Sources(
        "bookworm", ("cli11", "nlohmann-json3", "libarchive", "libuv1", "lz4", "libzstd")
    ),
}
