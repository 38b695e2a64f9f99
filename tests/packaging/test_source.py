"""The ways in that take the modules straight from the source."""

import shutil

import pytest

from matrix.binaries import code_of, embedded_code
from provision import require
from support.project import MAIN, MODULES

pytestmark = pytest.mark.matrix


def test_a_copied_folder(project, main_job):
    shutil.copytree(MODULES, project.source / "cmake")
    main_job("A copied folder")


@pytest.mark.parametrize("cmake", ["3.20", "4.4"])
def test_fetch_content_brings_nothing_but_the_modules(cmake, project, checkout, main_job, tmp_path):
    project.cmake = require(f"cmake-{cmake}") / "bin/cmake"
    main_job("FetchContent", URL=checkout.as_uri())
    assert not list(project.binary.glob("_deps/*-build/**/*.o"))
    assert not [
        name for name in project.cache if name.startswith(("CPACK", "CUDA_ARCH_AUTO_BUILD"))
    ]
    project.run(project.cmake, "--install", project.binary, "--prefix", tmp_path / "prefix")
    assert not (tmp_path / "prefix").exists()


@pytest.mark.parametrize("first", ["parent", "dependency"])
def test_the_first_of_two_copies_serves_the_whole_build(first, project, turing):
    for owner, folder in (("parent", "."), ("dependency", "dependency")):
        modules = project.source / folder / "cmake"
        shutil.copytree(MODULES, modules)
        if owner != first:
            for file in modules.glob("CudaArchAuto/**/*.cmake"):
                file.write_text(f'message(FATAL_ERROR "{owner}\'s copy was read")\n')
    own_copy = 'set(CMAKE_MODULE_PATH "${CMAKE_CURRENT_SOURCE_DIR}/cmake")\ninclude(CudaArchAuto)\n'
    library = "project(dependency CUDA)\nadd_library(dependency STATIC part.cu)\n"
    project.write("dependency/part.cu", MAIN.replace("main", "part").replace("kernel", "other"))
    project.write("dependency/CMakeLists.txt", own_copy + library)
    steps = [own_copy + "enable_language(CUDA)", "add_subdirectory(dependency)"]
    if first == "dependency":
        steps.reverse()
    program = ["add_executable(app main.cu)", "target_link_libraries(app PRIVATE dependency)"]
    project.lists("\n".join(["project(app CXX)", *steps, *program]))

    assert not project.configure(env=turing, CMAKE_MODULE_PATH=None).warns
    project.build()
    assert embedded_code(project.binary / "app") == code_of(["75"])
