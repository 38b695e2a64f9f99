"""`doctor`, on simulated toolkits and drivers."""

import re

from cli.command import SHARES_THE_BUILD
from cli.machines import machine_file
from support.stand_in_toolkit import make_toolkit

pytestmark = SHARES_THE_BUILD


def has_row(text, *cells):
    return re.search("^ +" + " +".join(map(re.escape, cells)), text, re.MULTILINE) is not None


def test_several_toolkits_and_gpus(command, toolkits, tmp_path):
    old = machine_file(tmp_path / "a.json", "12.4", ("M40", "5.2"), *[("A100", "8.0")] * 2)
    new = machine_file(tmp_path / "b.json", "13.0", ("RTX 5090", "12.0"))
    words = ("doctor", "--machine", old, "--machine", new)
    offered = toolkits("13.0", "12.9", "12.4")

    report = command(*words, "--json", **offered).json
    table = {t["version"]: [cell["how"] for cell in t["serves"]] for t in report["toolkits"]}
    assert table == {
        "13.0": ["no", "no", "sass"],
        "12.9": ["sass", "sass", "sass"],
        "12.4": ["sass", "sass", "ptx"],
    }
    assert report["decision"]["toolkit"]["version"] == "12.9"
    assert report["decision"]["architectures"] == ["52-real", "80-real", "120"]
    compilers = {each["path"]: each["version"] for each in report["host_compilers"]}
    assert re.match(r"(GCC|Clang) \d", compilers[report["decision"]["host_compiler"]["path"]])

    result = command(*words, **offered)
    assert (result.status, result.err) == (0, "")
    assert has_row(result.out, "2 x A100 (8.0)", "CUDA 12.4 driver")
    assert has_row(result.out, "CUDA 12.4", "SASS", "SASS", "PTX")
    assert "The last release for 5.2 is CUDA 12.9" in result.out
    assert "too old for CUDA 13.0" in result.out
    assert result.out.endswith("No problems found.\n")


def test_no_toolkit_fits(command, toolkits, tmp_path):
    file = machine_file(tmp_path / "a.json", "13.0", ("GTX 750 Ti", "5.0"))
    result = command("doctor", "--machine", file, **toolkits("13.0"))
    assert result.status == 1
    assert has_row(result.out, "CUDA 13.0", "no")
    assert "error: no installed toolkit can build for GTX 750 Ti (5.0)" in result.out
    assert "Install a CUDA" in result.out


def test_a_broken_toolkit_behind_a_good_one(command, toolkits, tmp_path):
    mixed = make_toolkit(tmp_path / "mixed", "12.4", runtime="11.8")
    file = machine_file(tmp_path / "a.json", "13.0", ("A100", "8.0"))
    path = toolkits("13.0")["CUDA_ARCH_AUTO_SEARCH_PATH"] + f";{mixed}"
    result = command("doctor", "--machine", file, CUDA_ARCH_AUTO_SEARCH_PATH=path)
    assert result.status == 0
    assert f"warning: {mixed}/bin/nvcc cannot be used. It mixes releases" in result.out


def test_a_wrong_pin_is_a_finding_and_a_wrong_file_is_bad_input(command, toolkits, tmp_path):
    result = command("doctor", CUDACXX=tmp_path / "nvcc", **toolkits("13.0"))
    assert result.status == 1
    assert has_row(result.out, "CUDA 13.0")
    assert "error: CUDACXX names a compiler that does not exist" in result.out

    (tmp_path / "a.json").write_text("{")
    result = command("doctor", "--machine", tmp_path / "a.json", **toolkits("13.0"))
    assert (result.status, result.out) == (2, "")
    assert "a.json is not valid JSON" in result.err


def test_names_stay_text(command, toolkits, tmp_path):
    name = 'é "a"; ${B} $(c) [d \\ @E@'
    file = machine_file(tmp_path / "a ${b}.json", "13.0", (name, "5.0"))
    report = command("doctor", "--json", "--machine", file, **toolkits("13.0")).json
    assert report["gpus"][0]["label"] == f"{name} (5.0)"
    assert name in report["toolkits"][0]["serves"][0]["why"]
    assert name in report["errors"][0]
