"""cuda_arch_auto_sources: which list each part gets, and what the subset inherits."""

import re

import pytest

SEPARABLE = "set_property(TARGET app PROPERTY CUDA_SEPARABLE_COMPILATION ON)\n"


def subset(features, target="app", files="hopper.cu"):
    return f"cuda_arch_auto_sources({target} REQUIRES {features} SOURCES {files})\n"


def commands(tree, target="app"):
    return tree.run("ninja", "-C", tree.binary, "-t", "commands", target).output.splitlines()


def lists(tree, target="app"):
    """The code that each file is compiled to, and that the device link makes."""
    found = {}
    for line in commands(tree, target):
        if step := re.search(r"(\w+)\.cu\W? -o|-(dlink)", line):
            code = re.findall(r"code=\[(.*?)\]", line)
            found[step[1] or step[2]] = ",".join(code)
    return found


@pytest.mark.parametrize(
    ("gpus", "text", "expected"),
    [
        (["8.6"], subset("wgmma"), {"main": "compute_86,sm_86"}),
        (
            ["9.0", "12.0"],
            subset("wgmma"),
            {"main": "sm_90,compute_120,sm_120", "hopper": "compute_90a,sm_90a"},
        ),
        (
            ["5.0", "8.6"],
            subset("wgmma") + subset("dp4a", files="other.cu"),
            {"main": "sm_50,compute_86,sm_86", "other": "compute_86,sm_86"},
        ),
        (
            ["8.0", "9.0"],
            subset("wgmma") + SEPARABLE,
            {
                "main": "sm_80,compute_90,sm_90a",
                "hopper": "sm_90a",
                "dlink": "sm_80,compute_90,sm_90a",
            },
        ),
        (
            ["9.0"],
            subset("dynamic_parallelism"),
            dict.fromkeys(("main", "hopper", "dlink"), "compute_90,sm_90"),
        ),
        (
            ["9.0"],
            SEPARABLE
            + "add_library(inner other.cu)\nadd_library(outer INTERFACE)\n"
            + SEPARABLE.replace("app", "inner")
            + "cuda_arch_auto_target(inner REQUIRES wgmma)\n"
            + "target_link_libraries(outer INTERFACE $<BUILD_INTERFACE:inner>)\n"
            + "target_link_libraries(app outer)\n"
            + "set_property(TARGET app PROPERTY CUDA_ARCHITECTURES native)",
            {"main": "compute_90,sm_90a", "other": "sm_90a", "dlink": "compute_90,sm_90a"},
        ),
    ],
)
def test_each_part_gets_its_list(tree_for, gpus, text, expected):
    tree = tree_for(*gpus)
    assert not tree.given(text).warns
    assert lists(tree) == expected


def test_sources_that_are_left_out_are_reported(tree_for):
    tree = tree_for("8.6")
    text = "add_library(only)\n" + subset("wgmma bf16", "only") + subset("wgmma")
    result = tree.given(text + 'message("<${CUDA_ARCH_AUTO_HAS_BF16}${CUDA_ARCH_AUTO_HAS_WGMMA}>")')
    result.says("<10>", "some sources of app are left out. Test GPU (8.6) lacks wgmma")
    assert "-DCUDA_ARCH_AUTO_HAS_WGMMA=0" in commands(tree)[0]
    tree.build("--target", "only")


def test_a_later_list_cannot_contradict_what_the_project_was_told(tree_for):
    text = subset("wgmma") + "set_property(TARGET app PROPERTY CUDA_ARCHITECTURES 80)"
    tree_for("9.0").refuses(text).says("changed after", "CUDA_ARCH_AUTO_HAS_WGMMA=1")


@pytest.mark.parametrize("call", [subset("wgmma", "lib"), "add_subdirectory(below)"])
def test_a_subset_is_compiled_as_its_target_is(tree_for, call):
    tree = tree_for("9.0")
    tree.write("below/CMakeLists.txt", subset("wgmma", "lib", "../hopper.cu"))
    tree.given(
        f"""
        add_library(lib SHARED other.cu)
        {call}
        add_library(used INTERFACE)
        target_include_directories(used INTERFACE "used headers")
        target_compile_definitions(used INTERFACE USED)
        target_link_libraries(lib PRIVATE used)
        target_include_directories(lib PRIVATE own)
        target_compile_definitions(lib PRIVATE "TEXT=a b" $<$<COMPILE_LANGUAGE:CUDA>:DEVICE>)
        target_compile_options(lib PRIVATE -lineinfo "SHELL:-Xptxas -v")
        set_target_properties(lib PROPERTIES CUDA_STANDARD 14 CUDA_VISIBILITY_PRESET hidden)
        add_compile_definitions(FROM_DIRECTORY)"""
    )
    flags = [
        re.sub(r"--generate-code\S+| -MD .*", "", line).split()
        for line in commands(tree, "lib")
        if re.search(r"\.cu\W? -o", line)
    ]
    assert len(flags) == 2
    assert flags[0] == flags[1]
    assert {"-DUSED", "-Dlib_EXPORTS", "-std=c++14", "-Xcompiler=-fPIC"} <= set(flags[0])


def test_a_subset_waits_for_generated_headers_and_keeps_system_includes(tree_for):
    tree = tree_for("9.0")
    tree.write("empty.h", "")
    tree.write("waits.cu", '#include "listed.h"\n#include "added.h"\n#include "linked.h"\n')
    tree.given(
        """
        foreach(name listed added linked)
          add_custom_command(OUTPUT ${name}.h COMMAND cp "${CMAKE_SOURCE_DIR}/empty.h" ${name}.h)
        endforeach()
        add_custom_target(generate DEPENDS added.h)
        add_library(used other.cu linked.h)
        target_include_directories(used SYSTEM PUBLIC "${CMAKE_BINARY_DIR}")
        target_sources(app PRIVATE "${CMAKE_BINARY_DIR}/listed.h")
        add_dependencies(app generate)
        target_link_libraries(app used)
        """
        + subset("wgmma", files="waits.cu")
    )
    tree.build("--target", "app-subset0", "--verbose").says("-isystem")


def test_static_libraries_in_a_cycle_can_have_subsets_and_be_exported(tree_for):
    tree = tree_for("9.0")
    tree.given(
        """
        add_library(first other.cu)
        add_library(second other.cu)
        target_link_libraries(first second)
        target_link_libraries(second first)
        install(TARGETS first second EXPORT both)
        install(EXPORT both DESTINATION lib)
        """
        + subset("wgmma", "first")
    )
    assert "hopper" in lists(tree, "first")
