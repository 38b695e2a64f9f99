"""cuda_arch_auto_target, and the argument checks that all commands share."""

import pytest

PORTABLE = "50-real;60-real;70-real;80-real;90-real;100-real;120"
TELL = 'message(STATUS "told <${CUDA_ARCH_AUTO_HAS_WGMMA}>")'


def requires(words, target="app"):
    return f"cuda_arch_auto_target({target} REQUIRES {words})\n"


def own_list(text):
    return f'set_property(TARGET app PROPERTY CUDA_ARCHITECTURES "{text}")\n'


@pytest.mark.parametrize(
    ("gpus", "inputs", "text", "expected"),
    [
        ([], {}, requires("printf"), PORTABLE),
        ([], {}, requires("dp4a"), "61-real;70-real;80-real;90-real;100-real;120"),
        ([], {}, requires('" DP4A, Cp-Async"'), "80-real;90-real;100-real;120"),
        ([], {}, requires("tcgen05") + requires("dp4a"), "100f"),
        ([], {"FALLBACK": "60-real"}, requires("wmma"), "70"),
        ([], {"TARGETS": "OFF"}, requires("wgmma"), ""),
        (["9.0"], {}, requires("wgmma"), "90a"),
        (["8.6", "12.0"], {}, requires("bf16"), "86-real;120"),
        (["8.6", "9.0"], {}, requires("wgmma OPTIONAL"), "90a"),
        (["9.0"], {}, own_list("80;90-real") + requires("bf16"), "80;90-real"),
        (["9.0"], {}, own_list("all-major") + requires("clusters"), "90-real;100-real;120"),
        (["9.0"], {}, own_list("native") + requires("wgmma"), "90a"),
        (["9.0"], {}, requires("wgmma") + own_list("90-real"), "90a-real"),
        (["9.0"], {"OVERRIDE": "ON"}, own_list("52") + requires("wgmma"), "90a"),
        (["9.0"], {}, "add_library(l other.cu)\n" + requires("wgmma", "l"), "90"),
    ],
)
def test_the_list_is_fitted(tree_for, gpus, inputs, text, expected):
    tree = tree_for(*gpus)
    assert not tree.given(text, **inputs).warns
    assert tree.compiled_for() == expected


@pytest.mark.parametrize(
    ("gpus", "inputs", "text", "phrases"),
    [
        (["6.0"], {}, requires("dp4a"), ["Test GPU (6.0) lacks dp4a, which needs 6.1", "OPTIONAL"]),
        (["5.0", "8.6"], {}, requires("bf16"), ["(5.0) lacks", "-DCMAKE_CUDA_ARCHITECTURES=86"]),
        (["12.0"], {}, requires("wgmma"), ["(12.0) lacks wgmma, which only 9.0 can run"]),
        ([], {"TARGETS": "P100"}, requires("dp4a"), ["P100 (6.0) lacks dp4a"]),
        ([], {"TARGETS": "60,70"}, requires("dp4a"), ["sm_60 (6.0) lacks dp4a"]),
        ([], {"MINIMUM": "100"}, requires("wgmma"), ["is for no GPU with wgmma"]),
        (["9.0"], {}, requires("bf16") + own_list("75"), ["(7.5) lacks", "own CUDA_ARCHITECTURES"]),
        (["9.0"], {}, own_list("35") + requires("printf"), ["no longer supports sm_35"]),
        ([], {}, requires("wgmma tcgen05 OPTIONAL"), ["No GPU has all of tcgen05, wgmma"]),
    ],
)
def test_what_cannot_be_built_is_refused(tree_for, gpus, inputs, text, phrases):
    tree_for(*gpus).refuses(text, **inputs).says("cannot build app", *phrases)


@pytest.mark.parametrize("gpus", [[], ["9.0"]])
def test_a_toolkit_that_is_too_old_is_told_from_a_gpu_that_is(tree_for, gpus):
    result = tree_for(*gpus, release="11.8").refuses(requires("wgmma"))
    result.says("CUDA 11.8 cannot build wgmma", "The first release that can is CUDA 12.0")


def test_a_local_gpu_that_is_not_built_for_gets_a_warning(tree_for):
    result = tree_for("7.5").given(requires("bf16"), TARGETS="portable")
    assert result.says("app will not run on every GPU here", "(7.5) lacks bf16").warns
    result = tree_for("7.5").given(own_list("90") + requires("bf16"))
    assert result.says("has no code for Test GPU (7.5)").warns


@pytest.mark.parametrize(("gpu", "has"), [("9.0", 1), ("8.6", 0)])
def test_an_optional_library_tells_those_who_link_it(tree_for, gpu, has):
    tree = tree_for(gpu)
    tree.write("fast.cu", "#if !CUDA_ARCH_AUTO_HAS_WGMMA\n#error\n#endif\nint fast() { return 7; }")
    tree.write(
        "user.cpp",
        "int fast();\nint main() {\n#if CUDA_ARCH_AUTO_HAS_WGMMA\nreturn fast();\n#endif\n}",
    )
    text = f"""
        add_library(fast fast.cu)
        add_library(fast::fast ALIAS fast)
        add_executable(alone fast.cu main.cu)
        add_executable(user user.cpp)
        target_link_libraries(user fast)
        {requires("wgmma OPTIONAL", "fast::fast")}
        {requires("wgmma OPTIONAL", "alone")}
        {TELL}"""
    result = tree.given(text).says(f"told <{has}>")
    assert ("fast is left out. Test GPU (8.6) lacks wgmma" in result.output) != has
    (tree.binary / "alone").unlink(missing_ok=True)
    tree.build()
    assert (tree.binary / "alone").exists() == has
    assert tree.run(tree.binary / "user", succeeds=None).status == 7 * has


@pytest.mark.parametrize(
    ("release", "feature", "is_separable"),
    [("12.9", "dynamic_parallelism", "ON"), ("12.9", "grid_sync", ""), ("10.2", "grid_sync", "ON")],
)
def test_features_switch_on_separable_compilation(tree_for, release, feature, is_separable):
    ask = "get_property(it TARGET app PROPERTY CUDA_SEPARABLE_COMPILATION)\nmessage(<${it}>)"
    tree_for(release=release).given(requires(feature) + ask).says(f"<{is_separable}>")


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        (requires("dp4"), 'there is no feature "dp4". Nearest: dp4a'),
        (requires(""), "has no value for REQUIRES"),
        (requires("dp4a", "nothing"), 'there is no target "nothing"'),
        ("cuda_arch_auto_target(app)", "REQUIRES names no feature"),
        ("cuda_arch_auto_target(app NEEDS dp4a)", 'does not take "NEEDS dp4a"'),
        ("add_library(i INTERFACE)\n" + requires("dp4a", "i"), "not a target that this project"),
        ("cuda_arch_auto_sources(app REQUIRES dp4a)", "needs SOURCES"),
        (
            "add_library(o OBJECT main.cu)\ncuda_arch_auto_sources(o REQUIRES tma SOURCES main.cu)",
            "the OBJECT library o",
        ),
        ("cuda_arch_auto_add_test(COMMAND app)", "needs NAME"),
        ("cuda_arch_auto_add_test(t app)", 'does not take "t app"'),
        ("cuda_arch_auto_add_test(NAME t COMMAND app GPUS)", "has no value for GPUS"),
        ("cuda_arch_auto_add_test(NAME t COMMAND app GPUS 0)", "GPUS takes a number from 1 to 64"),
        ('cuda_arch_auto_add_test(NAME t COMMAND app GPUS "")', "GPUS takes a number"),
        ("cuda_arch_auto_add_test(NAME t COMMAND app SANITIZE asan)", "and synccheck. asan"),
        ("cuda_arch_auto_add_test(NAME t COMMAND app REQUIRES fp9)", "Nearest: fp8"),
        ("cuda_arch_auto_add_dump(app SASS)", 'does not take "SASS"'),
        ("cuda_arch_auto_format(out bazel)", 'there is no dialect "bazel"'),
    ],
)
def test_bad_arguments_are_named(tree_for, text, phrase):
    tree_for().refuses(text).says(phrase)


def test_a_command_before_cuda_is_enabled_says_so(project):
    project.lists("include(CudaArchAuto)\nproject(app NONE)\ncuda_arch_auto_format(out torch)")
    project.refuse().says("cuda_arch_auto_format needs CUDA to be enabled")


def test_the_commands_set_only_their_results_and_read_no_variable_of_the_project(tree_for):
    names = (
        "target type kind words features error text list note warning subsets parts key left_out"
    )
    text = "".join(f"set({name} junk)\n" for name in names.split())
    text += f"""
        set(before "")
        get_property(before DIRECTORY PROPERTY VARIABLES)
        {requires("bf16")}
        cuda_arch_auto_sources(app REQUIRES wgmma SOURCES hopper.cu)
        cuda_arch_auto_add_test(NAME t COMMAND app)
        cuda_arch_auto_add_dump(app)
        cuda_arch_auto_format(out torch)
        get_property(new DIRECTORY PROPERTY VARIABLES)
        list(REMOVE_ITEM new ${{before}})
        message("<${{new}}>")"""
    tree = tree_for("9.0")
    result = tree.given(text).says("<CUDA_ARCH_AUTO_HAS_BF16;CUDA_ARCH_AUTO_HAS_WGMMA;out>")
    assert "junk" not in result.output
    assert tree.compiled_for("app-subset0") == "90a"


def test_format_spells_the_list_of_the_directory(tree_for):
    text = 'cuda_arch_auto_format(out torch)\nmessage("<${out}>")\n'
    tree = tree_for("8.6", "12.0")
    assert not tree.given(text).says("<8.6 12.0+PTX>").warns
    assert tree.given("set(CMAKE_CUDA_ARCHITECTURES 90-virtual)\n" + text).says("<9.0+PTX>").warns
    tree.refuses("cuda_arch_auto_format(out kokkos)").says('kokkos cannot express "86-real;120"')
