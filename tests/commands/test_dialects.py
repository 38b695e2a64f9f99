"""Each dialect's text, and that it means the same code there as the list does to CMake."""

import random
import re

import pytest

from commands.rules import evaluate


def spell(architectures, dialect):
    return f"""
        _cuda_arch_auto_spell(spelt "{architectures}" "{dialect}")
        string(REPLACE "\\n" " " result "${{spelt.text}}|${{spelt.note}}|${{spelt.error}}")"""


@pytest.mark.parametrize(
    ("architectures", "dialect", "text", "note", "error"),
    [
        ("86-real;120", "cmake", "86-real;120", "", ""),
        ("86-real;120", "torch", "8.6 12.0+PTX", "", ""),
        ("90a-real", " Torch ", "9.0a", "", ""),
        ("90-virtual", "torch", "9.0+PTX", "no PTX without SASS", ""),
        ("100f", "torch", "", "", "no f targets"),
        ("86-real;88", "torch", "", "", "it rejects 8.8"),
        ("101", "torch", "", "", "it rejects 10.1"),
        ("121", "kokkos", "", "", "has an option for"),
        ("62", "kokkos", "", "", "has an option for"),
        ("86-real;90a", "tensorflow", "sm_86,compute_90a", "", ""),
        ("120f-real", "tensorflow", "", "", "no f targets"),
        ("86-real;120", "opencv", "-DCUDA_ARCH_BIN=8.6,12.0 -DCUDA_ARCH_PTX=12.0", "", ""),
        ("90a", "opencv", "", "", "no a or f targets"),
        ("75;90-virtual", "Visual Studio", "compute_75,sm_75;compute_90,compute_90", "", ""),
        ("75-real", "visual_studio", "compute_75,sm_75", "embeds PTX too", ""),
        ("89", "kokkos", "-DKokkos_ARCH_ADA89=ON", "", ""),
        ("90-real", "kokkos", "-DKokkos_ARCH_HOPPER90=ON", "both SASS and PTX", ""),
        ("80-real;90", "kokkos", "", "", "one plain target"),
        ("OFF", "nvcc", "", "", "the list is OFF"),
        ("90", "make", "", "", "Dialects: cmake, nvcc"),
    ],
)
def test_examples(tmp_path, architectures, dialect, text, note, error):
    answer = evaluate(tmp_path, [spell(architectures, dialect)])[0].split("|")
    assert answer[0] == text
    for said, expected in zip(answer[1:], (note, error), strict=True):
        assert expected in said if expected else said == ""


def code(sass, ptx):
    return {f"sm_{target}" for target in sass} | {f"compute_{target}" for target in ptx}


def read_cmake(text):
    entries = [entry.partition("-") for entry in text.split(";")]
    return code(*([t for t, _, kind in entries if kind != other] for other in ("virtual", "real")))


def read_torch(text):
    assert re.fullmatch(r"(\d+\.\da?(\+PTX)? ?)+", text)
    text = text.replace(".", "")
    return code(re.findall(r"\d+a?", text), re.findall(r"(\d+a?)\+PTX", text))


def read_tensorflow(text):
    assert re.fullmatch(r"((sm|compute)_\d+a?,?)+", text)
    return code(re.findall(r"\d+a?", text), re.findall(r"compute_(\d+a?)", text))


def read_opencv(text):
    halves = text.replace(".", "").split(" ")
    return code(*(re.findall(r"\d+", half) for half in halves))


def read_kokkos(text):
    target = re.fullmatch(r"-DKokkos_ARCH_[A-Z]+(\d+)=ON", text)[1]
    return code([target], [target])


READERS = {
    "cmake": read_cmake,
    "nvcc": lambda text: set(re.findall(r"-gencode=arch=compute_\w+,code=(\w+)", text)),
    "torch": read_torch,
    "tensorflow": read_tensorflow,
    "opencv": read_opencv,
    "visual-studio": lambda text: set(re.split("[,;]", text)),
    "kokkos": read_kokkos,
}


@pytest.mark.parametrize("dialect", READERS)
def test_a_dialect_builds_the_same_code_or_says_that_it_does_not(tmp_path, dialect):
    chance = random.Random(7)
    targets = ["50", "61", "75", "80", "86", "89", "90", "90a", "100", "100f", "120", "120a"]
    lists = [
        ";".join(
            targets[index] + chance.choice(("", "", "-real", "-virtual"))
            for index in sorted(chance.sample(range(len(targets)), chance.randint(1, 3)))
        )
        for _ in range(100)
    ]
    answers = evaluate(tmp_path, [spell(architectures, dialect) for architectures in lists])
    exact = 0
    for architectures, answer in zip(lists, answers, strict=True):
        text, note, error = answer.split("|")
        assert bool(text) != bool(error), architectures
        if note:
            assert READERS[dialect](text) > read_cmake(architectures)
        elif text:
            assert READERS[dialect](text) == read_cmake(architectures)
            exact += 1
    assert exact >= 5
