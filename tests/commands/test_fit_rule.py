"""The rule that fits a list to features, against a model written apart from it."""

import random
import re

import pytest

from commands.rules import evaluate, items

TEGRA = {32, 53, 62, 72, 87, 88, 101, 110}
RELEASES = ("8.0", "10.2", "11.2", "11.8", "12.0", "12.4", "12.8", "12.9", "13.0", "13.4")
# Whether a release builds a feature for a target, for one feature of each shape.
BUILDS = {
    "printf": lambda release, target: True,
    "half2": lambda release, target: number(target) >= 53,
    "dp4a": lambda release, target: number(target) >= 61,
    "bf16": lambda release, target: number(target) >= 80,
    "fp8": lambda release, target: number(target) >= (89 if release >= 12.1 else 90),
    "tma": lambda release, target: number(target) >= 90 and release >= 12,
    "wgmma": lambda release, target: target == "90a",
    "tcgen05": lambda release, target: bool(re.fullmatch("1[01].[af]", target)),
    "block_scaled_mma": lambda release, target: bool(re.fullmatch("12.[af]", target)),
}


def number(target):
    return int(re.match(r"\d+", target)[0])


def sass_runs(target, gpu):
    own = number(target)
    if own == gpu or {own, gpu} == {101, 110}:
        return True
    related = own // 10 == gpu // 10 and own < gpu and not {own, gpu} & TEGRA
    return related and not target.endswith("a")


def built(entries, but):
    return [entry.split("-")[0] for entry in entries if not entry.endswith(but)]


def runs_as(entries, gpu):
    if any(sass_runs(target, gpu) for target in built(entries, but="-virtual")):
        return "sass"
    for target in built(entries, but="-real"):
        if number(target) <= gpu if target.isdigit() else sass_runs(target, gpu):
            return "ptx"
    return None


def fit_case(release, entries, features, required=(), is_open=False):
    return f"""
        _cuda_arch_auto_toolkit_from_tables(base.toolkit {release})
        set(base.required "{";".join(map(str, required))}")
        set(base.is_open {is_open})
        _cuda_arch_auto_fit(fit "{";".join(entries)}" "{";".join(features)}" base)
        set(result "${{fit.architectures}}|${{fit.lacking}}")"""


@pytest.mark.parametrize(
    ("release", "before", "feature", "required", "after"),
    [
        ("12.9", "50-real;60-real;70-real;120", "dp4a", None, "61-real;70-real;120|"),
        ("12.9", "60", "dp4a", None, "61|"),
        ("12.9", "60", "dp4a", [60], "|60"),
        ("12.9", "50-real;86", "dp4a", [50, 86], "86|50"),
        ("13.0", "90", "wgmma", [90], "90a|"),
        ("13.0", "90-real", "wgmma", [90], "90a-real|"),
        (
            "13.0",
            "75-real;80-real;90-real;100-real;120",
            "fp8",
            None,
            "89-real;90-real;100-real;120|",
        ),
        ("12.0", "80-real;90", "fp8", None, "90|"),
        ("11.8", "90", "wgmma", [90], "|90"),
        ("12.8", "100", "tcgen05", [100], "100a|"),
        ("12.9", "100-real;103", "tcgen05", [100, 103], "100f|"),
        ("13.0", "100-real;110-real;120", "tcgen05", None, "100f-real;110f|"),
        ("13.0", "121", "block_scaled_mma", [121], "121f|"),
        ("12.4", "90-virtual", "wgmma", [120], "|120"),
    ],
)
def test_examples(tmp_path, release, before, feature, required, after):
    case = fit_case(release, items(before), [feature], required or (), required is None)
    assert evaluate(tmp_path, [case]) == [after]


@pytest.fixture(scope="module")
def targets_of(tmp_path_factory):
    cases = [
        f'_cuda_arch_auto_toolkit_from_tables(t {release})\nset(result "${{t.archs}}")'
        for release in RELEASES
    ]
    answers = evaluate(tmp_path_factory.mktemp("targets"), cases)
    return dict(zip(RELEASES, map(items, answers), strict=True))


def random_requests(targets_of, seed, count):
    """(release, list, features, required, is_open) as a decision could have made them."""
    chance = random.Random(seed)
    for _ in range(count):
        release = chance.choice(RELEASES)
        plain = [target for target in targets_of[release] if target.isdigit()]
        chosen = sorted(chance.sample(plain, chance.randint(1, 5)), key=number)
        entries = [target + chance.choice(("", "-real", "-real", "-virtual")) for target in chosen]
        features = chance.sample(sorted(BUILDS), chance.randint(1, 2))
        is_open = chance.random() < 0.5
        yield release, entries, features, [] if is_open else list(map(int, chosen)), is_open


def test_a_fitted_list_compiles_and_serves_every_gpu_that_it_can(tmp_path, targets_of):
    requests = list(random_requests(targets_of, seed=4, count=250))
    answers = evaluate(tmp_path, [fit_case(*request) for request in requests])
    again = []
    for request, answer in zip(requests, answers, strict=True):
        release, before, features, required, is_open = request
        after, lacking = map(items, answer.split("|"))
        capable = [
            target
            for target in targets_of[release]
            if all(BUILDS[feature](float(release), target) for feature in features)
        ]
        assert {entry.split("-")[0] for entry in after} <= set(capable), request
        assert after == sorted(after, key=number), request

        everyone = {number(target) for target in targets_of[release]} - TEGRA
        for gpu in everyone if is_open else required:
            was, now = runs_as(before, gpu), runs_as(after, gpu)
            if was and runs_as([f"{target}-real" for target in capable], gpu):
                assert now in (was, "sass"), (request, gpu)
            assert (str(gpu) in lacking) == (gpu in required and now is None), (request, gpu)
        again.append(fit_case(release, after, features, required, is_open))

    lists = [answer.split("|")[0] for answer in answers]
    assert [answer.split("|")[0] for answer in evaluate(tmp_path, again)] == lists
    assert len(set(lists)) > 50


def test_a_promoted_list_loses_no_gpu_and_links_every_subset(tmp_path, targets_of):
    requests = list(random_requests(targets_of, seed=5, count=120))
    cases = [
        fit_case(*request)
        + f"""
        _cuda_arch_auto_linkable(subset "${{fit.architectures}}")
        _cuda_arch_auto_promote(promoted "{";".join(request[1])}" "${{subset}}")
        set(result "${{subset}}|${{promoted}}")"""
        for request in requests
    ]
    variants = 0
    for request, answer in zip(requests, evaluate(tmp_path, cases), strict=True):
        subset, promoted = map(items, answer.split("|"))
        images = built(promoted, but="-virtual")
        assert all(target.isdigit() for target in built(subset + promoted, but="-real")), request
        for gpu in {number(target) for targets in targets_of.values() for target in targets}:
            assert runs_as(promoted, gpu) or not runs_as(request[1], gpu), (request, gpu)
            assert runs_as(promoted, gpu) == "sass" or runs_as(subset, gpu) != "sass", (
                request,
                gpu,
            )
        for variant in (target for target in built(subset, but="-virtual") if not target.isdigit()):
            variants += 1
            assert variant in images, request
            assert not any(t.isdigit() and sass_runs(variant, int(t)) for t in images), request
    assert variants > 5
