"""Choosing the host compiler, with simulated toolkits that refuse this system's GCC."""

import pytest


def wrapper(path, text):
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)
    return path


def test_another_compiler_is_found_and_the_mixed_link_works(project, simulated):
    project.configure(SEARCH_PATH=simulated("10.2", max_gcc=8)).says("since nvcc fails with")
    assert "clang++" in project.cache["CMAKE_CUDA_HOST_COMPILER"]
    project.build()


def test_pinned_compiler_is_never_replaced(project, simulated):
    project.env["CUDA_ARCH_AUTO_SEARCH_PATH"] = simulated("10.2", max_gcc=8)
    result = project.refuse(CMAKE_CUDA_HOST_COMPILER="g++")
    result.says("unsupported GNU version", "g++-8", "Without CMAKE_CUDA_HOST_COMPILER")
    assert "allow-unsupported" not in result.output.replace("'-allow-unsupported-compiler'", "")
    project.refuse(CMAKE_CUDA_HOST_COMPILER="g++-99").says("does not exist", "g++-99")


def test_compiler_in_the_flags_is_a_pin(quick):
    quick.configure(CMAKE_CUDA_FLAGS="-ccbin clang++").says("clang++ (from -ccbin)")
    assert quick.build("--verbose").output.count("-ccbin") == 1


def test_changed_pin_asks_for_a_fresh_tree(quick):
    quick.configure()
    assert quick.configure(CMAKE_CUDA_HOST_COMPILER="clang++").says("--fresh").warns
    quick.fresh().configure(CMAKE_CUDA_HOST_COMPILER="g++")
    quick.refuse(CMAKE_CUDA_HOST_COMPILER="clang++").says("--fresh")


def test_compiler_whose_code_does_not_link_is_refused(quick, tmp_path):
    old_abi = wrapper(tmp_path / "g++-old", 'exec g++ -D_GLIBCXX_USE_CXX11_ABI=0 "$@"')
    quick.refuse(CMAKE_CUDA_HOST_COMPILER=old_abi).says("does not link", "undefined reference")


@pytest.mark.parametrize(
    ("message", "advice"),
    [
        (
            'error: exception specification is incompatible with that of previous function "cospi"',
            "glibc 2.41",
        ),
        ("fatal error: No space left on device", "disk is full"),
    ],
)
def test_fault_that_no_compiler_mends_is_recognised(quick, tmp_path, message, advice):
    script = f'case "$*" in *WITH_PARTNER*) echo \'{message}\' >&2; exit 1;; esac\nexec g++ "$@"'
    quick.refuse(CMAKE_CUDA_HOST_COMPILER=wrapper(tmp_path / "cxx", script)).says(advice)
