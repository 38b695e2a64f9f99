"""What one toolkit builds for given GPUs, and the promise that the result runs on them."""

import random

import pytest

from decide.rules import case, offered, plan, plan_all


@pytest.mark.parametrize(
    ("inputs", "expected"),
    [
        ({"gpus": "89 75 100"}, "75-real;89-real;100"),
        ({"gpus": "21", "toolkit": "8.0"}, "20"),
        ({"gpus": "89", "toolkit": "11.4"}, "86"),
        ({"gpus": "121", "toolkit": "12.8"}, "120"),
        ({"gpus": "110", "toolkit": "12.9"}, "101"),
        ({"gpus": "101"}, "110"),
        ({"gpus": "87", "toolkit": "11.2"}, "86-virtual"),
        ({"gpus": "75 120", "toolkit": "12.4"}, "75-real;90-virtual"),
        ({"gpus": "90 120", "toolkit": "12.4"}, "90"),
        ({"gpus": "130"}, "121-virtual"),
        ({"gpus": "140", "toolkit": "14.0", "offers": "90 90a 140 140a"}, "140"),
        ({"gpus": "86", "driver": "12.0", "toolkit": "12.9"}, "86"),
        ({"gpus": "86 90 100", "variant": "a"}, "86-real;90a-real;100a"),
        ({"gpus": "90 121", "variant": "F"}, "90-real;121f"),
        ({"toolkit": "10.2"}, "30-real;50-real;60-real;70"),
        ({"toolkit": "11.8"}, "35-real;50-real;60-real;70-real;80-real;90"),
        ({"on_arm": "yes", "minimum": "8.9"}, "89-real;90-real;100-real;110-real;120"),
        ({"fallback": "60;80", "minimum": "sm_61", "toolkit": "12.9"}, "61;80"),
        ({"fallback": "T4, H100", "minimum": "Ampere"}, "80-real;90"),
        ({"targets": "auto,80-real", "gpus": "90"}, "80-real;90"),
    ],
)
def test_list(inputs, expected):
    result = plan(**inputs)
    assert (result.refusal, result.list) == ("", expected)


@pytest.mark.parametrize(
    ("inputs", "phrases"),
    [
        ({"gpus": "61 86"}, ["6.1", "CUDA 12.9"]),
        ({"gpus": "35", "toolkit": "12.0"}, ["3.5", "CUDA 11.8"]),
        ({"gpus": "75", "driver": "10.1", "toolkit": "10.2"}, ["driver", "10.1", "10.2"]),
        ({"gpus": "120", "driver": "12.2", "toolkit": "12.4"}, ["PTX", "12.2", "12.4"]),
        ({"gpus": "75 86", "minimum": "8.0"}, ["7.5", "-DCMAKE_CUDA_ARCHITECTURES=86"]),
        ({"targets": "75", "minimum": "8.0"}, ["75", "minimum"]),
        ({"targets": "120", "toolkit": "12.4"}, ["CUDA 12.8"]),
        ({"fallback": "ERROR"}, ["no GPU"]),
        ({"fallback": "auto"}, ["CUDA_ARCH_AUTO_FALLBACK"]),
        ({"minimum": "portable"}, ["CUDA_ARCH_AUTO_MINIMUM"]),
        ({"minimum": "10.0", "toolkit": "12.4"}, ["CUDA 12.8"]),
        ({"variant": "x"}, ["a or f"]),
    ],
)
def test_refusal(inputs, phrases):
    refusal = plan(**inputs).refusal
    assert all(phrase in refusal for phrase in phrases), refusal


@pytest.mark.parametrize(
    ("inputs", "phrase"),
    [
        ({"gpus": "100", "toolkit": "12.6"}, "CUDA 12.8"),
        ({"targets": "80-real", "gpus": "90"}, "no kernel image"),
        ({"targets": "portable", "gpus": "61"}, "6.1"),
        ({"targets": "H100", "gpus": "90", "driver": "12.4"}, "12.4"),
    ],
)
def test_warning(inputs, phrase):
    result = plan(**inputs)
    assert result.refusal == ""
    assert phrase in result.warnings


TEGRA = {32, 53, 62, 72, 87, 88, 101, 110}
GPUS = [20, 21, 30, 35, 37, 50, 52, 60, 61, 70, 75, 80, 86, 89, 90, 100, 103, 120, 121, 130, *TEGRA]
RELEASES = ["8.0", "9.0", "9.2", "10.2", "11.0", "11.2", "11.8", "12.0", "12.4", "12.8", "12.9"]
RELEASES += ["13.0", "13.2"]


def runs(entry, gpu, toolkit, driver):
    """The programming guide's rules, written apart from the modules'."""
    target, _, kind = entry.partition("-")
    number, suffix = int(target.rstrip("af")), target.lstrip("0123456789")
    toolkit, driver = (tuple(map(int, version.split("."))) for version in (toolkit, driver))
    same_chip = number == gpu or {number, gpu} == {101, 110}
    same_family = number // 10 == gpu // 10 and number < gpu and not {number, gpu} & TEGRA
    fits = same_chip or (same_family and suffix != "a")
    has_sass = kind != "virtual" and fits
    has_ptx = kind != "real" and (fits if suffix else number <= gpu)
    return (
        (has_sass or has_ptx) if driver >= toolkit else has_sass and driver[0] == toolkit[0] >= 11
    )


def test_the_result_is_a_refusal_or_runs_on_every_gpu():
    rng = random.Random(2)
    machines = [
        (rng.sample(GPUS, rng.randint(1, 3)), rng.choice(RELEASES), rng.choice(RELEASES))
        for _ in range(800)
    ]
    cases = [
        case("auto", " ".join(map(str, gpus)), driver, toolkit, variant=rng.choice(["", "a", "f"]))
        for gpus, toolkit, driver in machines
    ]
    accepted = 0
    for (gpus, toolkit, driver), result in zip(machines, plan_all(cases), strict=True):
        context = (gpus, toolkit, driver, result)
        # PTX for a Tegra target would run, but is never chosen for another chip.
        possible = [t + "-real" if int(t.rstrip("af")) in TEGRA else t for t in offered(toolkit)]
        can_be_had = all(any(runs(t, gpu, toolkit, driver) for t in possible) for gpu in gpus)
        assert bool(result.refusal) != can_be_had, context
        if can_be_had:
            accepted += 1
            entries = result.list.split(";")
            assert {entry.partition("-")[0] for entry in entries} <= set(offered(toolkit)), context
            assert all(any(runs(e, gpu, toolkit, driver) for e in entries) for gpu in gpus), context
    assert accepted > 150


@pytest.mark.parametrize("on_arm", ["", "yes"])
def test_portable_is_the_shortest_list_with_sass_for_every_gpu(on_arm):
    cases = [case("portable", toolkit=toolkit, on_arm=on_arm) for toolkit in RELEASES]
    for toolkit, result in zip(RELEASES, plan_all(cases), strict=True):
        gpus = {int(t) for t in offered(toolkit) if t.isdigit()} - (set() if on_arm else TEGRA)
        sass = [entry.partition("-")[0] + "-real" for entry in result.list.split(";")]
        served = [{gpu for gpu in gpus if runs(entry, gpu, toolkit, toolkit)} for entry in sass]
        assert set().union(*served) == gpus
        assert sum(map(len, served)) == len(gpus)
