"""The verdicts of `inspect` on files put together for the purpose, and its options."""

import itertools
import random

import pytest

from cli.command import SHARES_THE_BUILD
from cli.synthetic import ZSTD, concatenated, container, entry, library, modules, rdc_program

pytestmark = SHARES_THE_BUILD

STATUS = {"native": 0, "jit": 0, "fails": 1, "partial": 3, "uncertain": 3}
BEST_FIRST = ["native", "jit", "uncertain", "fails"]
EMPTY = entry("s52", payload=b"x")


def signed(word, release):
    """A cubin whose ELF header names the release that wrote it."""
    head = b"\x7fELF\2\1\1\x33\7" + bytes(11) + release.to_bytes(4, "little")
    return entry(word, payload=head + b".nv.constant0.k\0")


# The file, the GPU, the driver, the verdict, and words of the reason.
CASES = {
    "later minor": (modules("s80"), "8.9", None, "native", ""),
    "earlier minor": (modules("s86"), "8.0", None, "fails", "is no PTX"),
    "other major": (modules("s80 s100"), "9.0", None, "fails", "is no PTX"),
    "three digits": (modules("s120"), "12.1", None, "native", ""),
    "PTX": (modules("s80 p80"), "12.0", None, "jit", "CUDA 11.0 or newer"),
    "later PTX": (modules("p90"), "8.6", None, "fails", "for later GPUs"),
    "a on its GPU": (modules("s100a"), "10.0", None, "native", ""),
    "a on a later minor": (modules("s100a p100a"), "10.3", None, "fails", "suffix"),
    "f in its family": (modules("s100f"), "10.3", None, "native", ""),
    "f outside it": (modules("s100f p100f"), "12.0", None, "fails", "suffix"),
    "desktop SASS on Xavier": (modules("s70"), "7.2", None, "fails", "is no PTX"),
    "desktop SASS on Orin": (modules("s80"), "8.7", None, "uncertain", "Tegra"),
    "Orin's SASS on a desktop": (modules("s87"), "8.9", None, "fails", "is no PTX"),
    "Thor's other name": (modules("s101"), "11.0", None, "uncertain", "other name"),
    "unknown kind": (modules("x0 s80"), "9.0", None, "uncertain", "not known"),
    "unknown kind beside PTX": (modules("x0 p80"), "9.0", None, "uncertain", "not known"),
    "unknown kind beside SASS": (modules("x0 s90"), "9.0", None, "native", ""),
    "concatenated": (container(concatenated("s80", "s90a"), "p80"), "9.0", None, "native", ""),
    "one wrong file": (modules("s90 /" * 50 + "s80"), "9.0", None, "partial", "1 of 51 modules"),
    "SASS and JIT": (modules("s90 / p80"), "9.0", None, "jit", "1 of 2 modules"),
    "linker's module": (library(container(EMPTY), container("p80")), "9.0", None, "jit", ""),
    "only an empty match": (library(container(EMPTY), container("s80")), "5.2", None, "fails", ""),
    "rdc linked for it": (rdc_program("s90", "s90 p90"), "9.0", None, "native", ""),
    "rdc linked again": (rdc_program("s80", "s80 p80"), "9.0", None, "jit", ""),
    "rdc without PTX": (rdc_program("s80", "s80 p80", "s80"), "9.0", None, "partial", "1 of 2"),
    "PTX as new as the driver": (container(entry("p80", (8, 4))), "9.0", "12.4", "jit", ""),
    "12.6 writes 12.5's PTX": (container(entry("p80", (8, 5))), "9.0", "12.5", "jit", ""),
    "PTX too new": (container(entry("p80", (8, 7))), "9.0", "12.4", "fails", "CUDA 12.8"),
    "PTX of a future release": (container(entry("p80", (9, 9))), "9.0", "13.5", "fails", "13.9"),
    "SASS of a later minor": (container("s90", entry("p90", (8, 7))), "9.0", "12.0", "native", ""),
    "SASS of CUDA 13": (container(entry("s90", (1, 8))), "9.0", "12.9", "fails", "CUDA 13.0"),
    "SASS of CUDA 12": (container(signed("s80", 124)), "8.0", "11.8", "fails", "CUDA 12.4"),
    "SASS of CUDA 10.2": (container(signed("s75", 102)), "7.5", "10.1", "fails", "CUDA 10.2"),
    "newest part counts": (
        container("s80") + container(signed("s80", 124)),
        *("8.0", "11.8", "fails", "too old"),
    ),
    "concatenated, for CUDA 13.0": (container(concatenated("s90")), "9.0", "13.0", "fails", "13.5"),
    "zstd": (container(entry("s80", flags=ZSTD)), "8.0", "12.2", "fails", "CUDA 12.4"),
}


@pytest.mark.parametrize("name", CASES)
def test_verdict_reason_and_exit_status(command, tmp_path, name):
    data, gpu, driver, verdict, reason = CASES[name]
    (tmp_path / "file").write_bytes(data)
    assert command.verdict(tmp_path / "file", gpu, driver) == verdict
    result = command("inspect", "file", "--gpu", gpu, "--driver", driver or "", cwd=tmp_path)
    assert (result.status, result.err) == (STATUS[verdict], "")
    assert reason in result.out
    is_drivers_fault = verdict == "fails" and driver is not None
    assert ("update it" in result.out) == is_drivers_fault
    # Where only the PTX is too new, SASS would help as well.
    wants_sass = not is_drivers_fault or "PTX takes" in result.out
    assert ("rebuild with" in result.out) == (verdict != "native" and wants_sass)


def verdicts(command, directory, codes, gpus, driver=""):
    """For each of the `codes`, a verdict for each GPU."""
    files = [directory / str(number) for number in range(len(codes))]
    for file, code in zip(files, codes, strict=True):
        file.write_bytes(code)
    report = command("inspect", "--json", "--gpu", gpus, "--driver", driver, *files).json
    return [file["verdicts"] for file in report["files"]]


def test_more_code_or_a_newer_driver_never_hurts_and_no_module_hides(command, tmp_path):
    generator = random.Random(3)
    targets = [
        "50",
        "61",
        "72",
        "75",
        "80",
        "86",
        "87",
        "89",
        "90",
        "90a",
        "100",
        "100f",
        "101",
        "103",
        "110",
        "120",
        "120a",
        "121",
    ]
    gpus = ",".join(target for target in targets if target.isdigit())

    def images():
        count = generator.randint(1, 3)
        return " ".join(generator.choice("ssp") + generator.choice(targets) for _ in range(count))

    pairs = [(images(), images()) for _ in range(25)]
    forms = ("{0}", "{1}", "{0} {1}", "{0} / {1}")
    codes = [modules(form.format(*pair)) for pair in pairs for form in forms]
    found = verdicts(command, tmp_path, codes, gpus)
    for start in range(0, len(found), len(forms)):
        # A special path shares architectures with the other module, or has a suffix on all.
        archs = [{word[1:] for word in code.split()} for code in pairs[start // len(forms)]]
        numbers = [{arch.rstrip("af") for arch in each} for each in archs]
        may_be_special = numbers[0] & numbers[1] or any(
            all({n + "a", n + "f"} & each for n in own)
            for each, own in zip(archs, numbers, strict=True)
        )
        for first, second, fat, two in zip(*found[start : start + len(forms)], strict=True):
            best, worst = sorted([first, second], key=BEST_FIRST.index)
            assert fat == best
            if not may_be_special:
                assert (two in ("native", "jit")) == (worst in ("native", "jit"))
            assert (two == "fails") == (best == "fails")

    single = [code for number, code in enumerate(codes) if number % len(forms) == 2]
    by_driver = [verdicts(command, tmp_path, single, gpus, d) for d in ("10.2", "12.0", "")]
    for history in zip(*map(itertools.chain.from_iterable, by_driver), strict=True):
        assert list(history) == sorted(history, key=BEST_FIRST.index, reverse=True)


@pytest.mark.parametrize(
    ("gpus", "architectures", "toolkits"),
    [
        ("RTX 5090", "120", "CUDA 12.8 or newer"),
        ("12.0, GTX 750 Ti", "50-real;120", "CUDA 12.8 to 12.9"),
        ("K80 H100 B200", "37-real;90-real;100", "as two builds"),
    ],
)
def test_the_list_to_rebuild_with(command, tmp_path, gpus, architectures, toolkits):
    (tmp_path / "file").write_bytes(container("s75"))
    assert command.report(tmp_path / "file", gpus)["rebuild_with"] == architectures
    text = command("inspect", "--gpu", gpus, tmp_path / "file").out
    assert f'-DCMAKE_CUDA_ARCHITECTURES="{architectures}" ({toolkits}' in text


def judged_for(command, tmp_path, *options):
    (tmp_path / "file").write_bytes(container("s75"))
    gpus = command("inspect", "--json", *options, tmp_path / "file").json["gpus"]
    return [(gpu["compute_capability"], gpu["driver_cuda"]) for gpu in gpus]


@pytest.mark.parametrize("gpu", ["8.6", "86", "sm_86", " SM_86 ", "NVIDIA GeForce RTX 3090"])
def test_spellings_of_a_gpu(command, tmp_path, gpu):
    assert judged_for(command, tmp_path, "--gpu", gpu) == [("8.6", "")]


def test_several_gpus_are_sorted_as_numbers(command, tmp_path):
    found = judged_for(command, tmp_path, "--gpu", "12.0", "--gpu", "Ampere;90a")
    assert [capability for capability, _ in found] == ["8.0", "8.6", "9.0", "12.0"]


@pytest.mark.parametrize(
    ("driver", "version"),
    [("12.4", "12.4"), ("12", "12.0"), ("CUDA 12.4.1 ", "12.4"), ("550.54.14", "12.4")],
)
def test_spellings_of_a_driver(command, tmp_path, driver, version):
    assert judged_for(command, tmp_path, "--gpu=75", "--driver", driver) == [("7.5", version)]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--gpu", "RTX 409"], "Nearest"),
        (["--gpu", "portable"], "Name GPUs"),
        (["--gpu", "9.9"], "no compute capability 9.9"),
        (["--gpu", '${A} "$(b)" [c'], '${A} "$(b)" [c'),
        (["--gpu=90", "--driver", "new"], "cannot use --driver"),
        (["--gpu=90", "--driver", "12.4;13"], "12.4;13"),
        (["--colour"], "--colour"),
    ],
)
def test_bad_options(command, tmp_path, options, words):
    (tmp_path / "file").write_bytes(container("s75"))
    result = command("inspect", *options, tmp_path / "file")
    assert (result.status, result.out) == (2, "")
    assert words in result.err
