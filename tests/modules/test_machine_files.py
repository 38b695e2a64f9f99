"""Machine files, as people save and type them."""

import json

import pytest

from support.project import run

CLEAN = json.dumps(
    {"format": 1, "driver_cuda": "12.4", "devices": [{"name": "A10", "compute_capability": "8.6"}]}
)


@pytest.fixture
def read(project, simulated):
    """Configures with machine files. Looking for the toolkit decides without enabling CUDA."""
    project.lists(
        "include(CudaArchAuto)\nproject(app NONE)\ncuda_arch_auto_check(usable)\n"
        "if(usable)\nfind_package(CUDAToolkit QUIET)\nendif()"
    )

    def configure(*contents):
        paths = [project.source / f"machine [{n}].json" for n in range(len(contents))]
        for path, content in zip(paths, contents, strict=True):
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return project.configure(MACHINE=";".join(map(str, paths)), TOOLKIT=simulated("12.4"))

    return configure


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + json.dumps(json.loads(CLEAN), indent="\t").replace("\n", "\r\n"),
        CLEAN.replace('"8.6"', "8.6").replace('"12.4"', "12.4"),
        CLEAN.replace('"8.6"', '" SM_86 "').replace('"12.4"', "12040"),
        CLEAN.replace('"8.6"', "86").replace(": 1,", ': "1",'),
        CLEAN.replace('"8.6"', "[8, 6]"),
        CLEAN.replace('"8.6"', '"8,60"').replace('"name"', '"}": [[1], {"x": "\\"{"}], "name"'),
        CLEAN.replace('"name"', '"more": {"name": "x", "compute_capability": "5.0"}, "name"'),
        CLEAN.replace('"format"', '"notes": ["[[", {"devices": 3}], "format"'),
    ],
)
def test_messy_file_reads_as_the_clean_one(project, read, text):
    read(text)
    device = {"name": "A10", "compute_capability": "8.6", "driver_cuda": "12.4", "count": 1}
    assert (project.report["devices"], project.architectures) == ([device], "86")


@pytest.mark.parametrize("name", ["Käse 显卡", 'a;b"c$(d)${e}[', "]\\", "@x@ \\;", "$<y>"])
def test_name_stays_text(project, read, name):
    read(CLEAN.replace('"A10"', json.dumps(name, ensure_ascii=False)))
    assert project.report["devices"][0]["name"] == name


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        ("", "is empty"),
        (CLEAN[:-9], "not valid JSON"),
        (CLEAN + CLEAN, "not valid JSON"),
        (CLEAN.encode("utf-16"), "UTF-8"),
        ("[]", "one JSON object"),
        (CLEAN.replace(": 1,", ": 2,"), '"format": 2'),
        ('{"devices": []}', '"format"'),
        ('{"format": 1, "devices": {}}', '"devices"'),
        ('{"format": 1, "devices": [7]}', 'devices[0] has no "compute_capability"'),
        (CLEAN.replace("8.6", "9999.9999"), "compute_capability"),
        (CLEAN.replace("8.6", "No CUDA Devices found."), "compute_capability"),
        (CLEAN.replace("12.4", "550.54.14"), "driver_cuda"),
        pytest.param("[" * 5000 + "]" * 5000, "64 levels", id="deep"),
        pytest.param(CLEAN + " " * 2**20, "1 MB", id="large"),
    ],
)
def test_bad_file_is_refused_with_its_name_and_field(read, text, phrase):
    read(text).says("CUDA cannot be enabled", "machine [0].json", phrase)


def test_missing_file_is_an_error(quick):
    quick.refuse(MACHINE="absent.json").says("absent.json", "does not exist")


def test_fleet_needs_every_gpu_under_its_own_driver(project, read):
    newer = CLEAN.replace("8.6", "12.0").replace("12.4", "12.8")
    read(CLEAN.replace("12.4", "12.0"), newer)
    assert project.architectures == "86-real;90-virtual"
    read(CLEAN, newer, newer.replace("12.8", "12.2")).says("cannot be enabled", "12.2")


def test_many_devices(project, read):
    devices = [{"name": f"n{n}", "compute_capability": f"8.{n % 2 * 6}"} for n in range(4000)]
    read(json.dumps({"format": 1, "devices": devices}))
    assert [device["count"] for device in project.report["devices"]] == [2000, 2000]


def test_report_is_a_machine_file(project, read):
    read(CLEAN)
    report = project.report
    read(json.dumps(report))
    assert project.report["devices"] == report["devices"]


def test_edited_file_reconfigures_the_build(quick):
    """Its path is relative to where CMake first ran, and the build runs it elsewhere."""
    directory = quick.machine("8.0", name="fleet/machine.json").parent
    run(*quick.command(MACHINE="machine.json"), env=quick.env, cwd=directory)
    quick.machine("9.0", name="fleet/machine.json")
    quick.build()
    assert quick.compiled_for() == "90"
