"""The repair rule, and reading archs from flags."""

import random

import pytest

from commands.rules import evaluate, items

SET_UP = """
_cuda_arch_auto_use(decide/Repair decide/Flags)
_cuda_arch_auto_toolkit_from_tables(d.toolkit {release})
set(d.required "{gpus}")
set(d.request.seen "{gpus}")
set(d.architectures "{ours}")
set(d.settings.override {override})
set(d.settings.is_users_list {is_users})
"""
REPAIR = '_cuda_arch_auto_repair(r "{}" "{}" d)\nset(result "${{r.architectures}}")'


def repair(listed, gpus, *, elsewhere="", release="13.0", override=False, is_users=False):
    ours = ";".join([*(f"{gpu}-real" for gpu in items(gpus)[:-1]), *items(gpus)[-1:]]) or "75;90"
    set_up = SET_UP.format(
        release=release, gpus=gpus, ours=ours, override=override, is_users=is_users
    )
    return set_up + REPAIR.format(listed, elsewhere)


RULES = [
    (repair("90;80", "86"), "90;80"),
    (repair("all-major", "86;120"), "all-major"),
    (repair("53-real;75-real", "75"), "75-real"),
    (repair("20;35", "86"), "86"),
    (repair("75", "86"), "75;86-real"),
    (repair("35;90", "86", elsewhere="86"), "86-real;90"),
    (repair("89", "75"), "75-real;89"),
    (repair("89", "75", elsewhere="75"), "89"),
    (repair("90a;100f", "86;120"), "90a;100f"),
    (repair("80;100;100f", "86"), "80;100-virtual;100f"),
    (repair("native", "86;120"), "86-real;120"),
    (repair("", "86"), "86"),
    (repair("75-real", ""), "75-real"),
    (repair("OFF", "86"), "OFF"),
    (repair("86", "120", release="12.4"), "86"),
    (repair("86-real", "120", release="12.4"), "86-real;90-virtual"),
    (repair("75;80;90", "86", override=True), "86"),
    (repair("80;90a", "86;90", override=True), "86-real;90a"),
    (repair("75;120a-real", "120", override=True), "120a-real"),
    (repair("90a", "86", override=True), "90a"),
    (repair("90a", "", override=True), "90a"),
    (repair("90", "86", elsewhere="86", override=True), "90"),
    (repair("75", "80", is_users=True), "80"),
    (repair("75;80", "80", is_users=True), "75;80"),
]


def test_each_row_of_the_rule(tmp_path):
    cases, expected = zip(*RULES, strict=True)
    assert evaluate(tmp_path, cases) == list(expected)


def test_a_repair_builds_serves_keeps_and_is_final(tmp_path):
    rng = random.Random(11)
    buildable = [75, 80, 86, 89, 90, 100, 120]
    samples = []
    for _ in range(150):
        archs = sorted(rng.sample([35, 52, 61, *buildable], rng.randint(1, 4)))
        entries = [f"{arch}{rng.choice(['', '-real', '-virtual'])}" for arch in archs]
        samples.append((";".join(entries), sorted(rng.sample(buildable, rng.randint(1, 3)))))

    def repair_all(lists):
        pairs = zip(lists, samples, strict=True)
        return evaluate(tmp_path, [repair(each, ";".join(map(str, s[1]))) for each, s in pairs])

    def code(listed, without):
        return {int(e.partition("-")[0]) for e in items(listed) if not e.endswith(without)}

    results = repair_all([listed for listed, _ in samples])
    for (listed, gpus), result in zip(samples, results, strict=True):
        sass = code(result, "-virtual")
        assert code(result, "none") <= set(buildable)
        assert all(any(a // 10 == gpu // 10 and a <= gpu for a in sass) for gpu in gpus)
        assert sass - code(listed, "-virtual") <= set(gpus)
        for kind in ("-virtual", "-real"):
            assert code(listed, kind) & set(buildable) <= code(result, kind)
    assert repair_all(results) == results


@pytest.mark.parametrize(
    ("form", "entries"),
    [
        ("-gencode arch=compute_N,code=sm_N", "N-real"),
        ("-gencode;arch=compute_N,code=compute_N", "N-virtual"),
        (r"-gencode=arch=compute_N,code=\"sm_N,compute_N\"", "N"),
        ('"--generate-code=arch=compute_N,code=[compute_N,sm_N]"', "N"),
        ("SHELL:-gencode arch=compute_N,code=lto_N", "N-real"),
        ("-gencode=arch=compute_N$<COMMA>code=sm_N", "N-real"),
        ("-arch sm_N", "N"),
        ("--gpu-architecture=compute_N --gpu-code=sm_N", "N"),
        ("--cuda-gpu-arch=sm_N", "N-real"),
    ],
)
def test_each_spelling_of_a_flag_is_read_and_can_be_taken_out(tmp_path, form, entries):
    others = r"-march=native -DA=[100%s] -IC:\sm_1"
    start = repair("", "86") + f"\nset(text [=[{form.replace('_N', '_80')} {others}]=])\n"
    read = '_cuda_arch_auto_entries_in_flags(result "${text}" NONE d)'
    strip = '_cuda_arch_auto_without_flags(f "${{text}}" {})\nset(result "${{f.rest}}")'
    results = evaluate(tmp_path, [start + c for c in (read, strip.format(90), strip.format(80))])
    assert results[0] == entries.replace("N", "80")
    assert results[1].strip() == others
    assert results[2] == f"{form.replace('_N', '_80')} {others}"


def test_flags_count_only_in_their_configurations(tmp_path):
    flags = "-arch=sm_75 $<$<CONFIG:Debug>:-arch=sm_80> $<$<NOT:$<CONFIG:Debug>>:-arch=sm_90>"
    cases = [
        repair("", "86") + f'\n_cuda_arch_auto_entries_in_flags(result "{flags}" "{each}" d)'
        for each in ("DEBUG", "RELEASE", "DEBUG;RELEASE")
    ]
    assert evaluate(tmp_path, cases) == ["75;80", "75;90", "75"]
