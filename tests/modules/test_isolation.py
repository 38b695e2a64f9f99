"""No variable or cache entry of the project reaches the modules' own, whatever its name."""

import re

import pytest

from support.project import MODULES

POISON = "poisoned"
AUTHOR = """
include(CudaArchAuto)
project(app CXX CUDA)
enable_testing()
cuda_arch_auto_check(USABLE)
add_library(part main.cu)
set_property(TARGET part PROPERTY CUDA_SEPARABLE_COMPILATION ON)
cuda_arch_auto_sources(part REQUIRES wgmma SOURCES other.cu)
add_executable(app main.cu)
target_link_libraries(app part)
cuda_arch_auto_target(app REQUIRES dp4a OPTIONAL)
cuda_arch_auto_add_test(NAME test COMMAND app REQUIRES half2)
cuda_arch_auto_format(FLAGS nvcc)
add_library(own main.cu)
set_property(TARGET own PROPERTY CUDA_ARCHITECTURES 52)
"""
GUEST = """
project(app CXX)
find_package(CUDAToolkit 12 REQUIRED)
enable_language(CUDA)
set(CMAKE_CUDA_ARCHITECTURES 52 75)
add_executable(app main.cu)
target_compile_options(app PRIVATE -arch=sm_35 -arch=sm_80)
target_link_libraries(app CUDA::cudart m)
"""


def names_in(trace):
    """Every word in lower case that the modules have handled. A variable's name is among them."""
    lines = [line for line in trace.splitlines() if line.startswith(str(MODULES))]
    code = " ".join(line.partition(":  ")[2] for line in lines)
    return {name for name in re.findall(r"(?<![\w./-])[a-z][\w.]*", code) if len(name) < 40}


@pytest.mark.parametrize("lists", [AUTHOR, GUEST], ids=["author", "guest"])
def test_cache_entries_are_never_read(quick, driver, tmp_path, lists):
    quick.write("other.cu", "")
    quick.lists(lists).env |= driver("8.6", "9.0")
    options = {"CACHE_DIR": "OFF"}
    if lists == GUEST:
        options["CMAKE_PROJECT_TOP_LEVEL_INCLUDES"] = MODULES / "CudaArchAuto.cmake"
    trace = tmp_path / "trace"
    clean = quick.configure("-Wno-dev", "--trace-expand", f"--trace-redirect={trace}", **options)
    commands = quick.commands()

    entries = "".join(
        f'set({name} {POISON} CACHE STRING "")\n' for name in sorted(names_in(trace.read_text()))
    )
    quick.fresh().lists(entries + lists)
    poisoned = quick.configure("-Wno-dev", "--trace-expand", f"--trace-redirect={trace}", **options)
    leaks = re.findall(rf"^{re.escape(str(MODULES))}/(.*{POISON}.*)", trace.read_text(), re.M)
    assert not leaks, "\n".join(list(dict.fromkeys(leaks))[:20])
    assert re.findall("CudaArchAuto:.*", poisoned.output) == re.findall(
        "CudaArchAuto:.*", clean.output
    )
    assert quick.commands() == commands
