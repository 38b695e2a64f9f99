"""The proof of each row of the feature table, on real toolkits."""

import re
import subprocess
from collections import defaultdict
from pathlib import Path

import pytest

from commands.rules import evaluate, feature_names, items
from provision import command_prefix, require

SNIPPETS = Path(__file__).with_name("features.cu")
# The compiler takes these for older targets too, which then fail at run time.
NOT_ENFORCED = {"grid_sync"}
# Every claim is compiled on every toolkit. A refusal costs a run of nvcc of its own, so each
# toolkit tries those of a few features.
TOOLKITS = {
    "debian-11.2": {"atomic_add_half2", "half2", "bf16", "cp_async", "wmma"},
    "debian-11.8": {"fp8", "clusters", "tma"},
    "conda-12.0": {"fp8", "tma", "wgmma"},
    "conda-12.4": {"fp8"},
    "conda-12.9": {"atomic_add_double", "dp4a", "tcgen05", "block_scaled_mma"},
    "conda-13.2": {"wgmma", "tcgen05"},
}


def test_every_row_has_a_snippet_and_a_refusal_if_one_can_be_had(tmp_path):
    names = feature_names(tmp_path)
    assert re.findall(r"#ifdef USE_(\w+)", SNIPPETS.read_text()) == names
    lowest_real = '_cuda_arch_auto_capable_archs(result 35 999 "{}")'
    everywhere = evaluate(tmp_path, [lowest_real.format(name) for name in names])
    limited = {name for name, has in zip(names, everywhere, strict=True) if not has}
    assert set().union(*TOOLKITS.values()) == limited - NOT_ENFORCED


class Nvcc:
    def __init__(self, name, directory):
        self.directory = directory
        prefix = command_prefix(name)
        self.command = [*prefix, "nvcc"] if prefix else [require(name) / "bin" / "nvcc"]
        self.version = re.search(r"release (\d+\.\d+)", self.run("--version").stdout)[1]
        allowed = self.run("--help").stdout.split("--gpu-code <code>")[-1]
        found = set(re.findall(r"'sm_(\d+)([af]?)'", allowed))
        self.targets = ["".join(each) for each in sorted(found, key=lambda t: (int(t[0]), t[1]))]

    def run(self, *arguments):
        environment = {"PATH": f"{Path(self.command[0]).parent}:/usr/bin:/bin:/usr/sbin"}
        command = [*self.command, *arguments]
        return subprocess.run(
            command, capture_output=True, text=True, env=environment, cwd=self.directory
        )

    def compile(self, target, features, separable=False):
        options = [f"-DUSE_{feature}" for feature in features] + ["-rdc=true"] * separable
        return self.run("-cubin", f"-arch=sm_{target}", *options, SNIPPETS, "-o", "out.cubin")


def claims(nvcc, directory):
    """For each feature: the toolkit's targets that the table allows, and whether it needs -rdc."""
    names = feature_names(directory)
    targets = ";".join(nvcc.targets)
    cases = [
        f"""_cuda_arch_auto_capable_archs(capable "{targets}" {nvcc.version} {name})
        _cuda_arch_auto_needs_separable(separable {name} {nvcc.version})
        set(result "${{capable}}|${{separable}}")"""
        for name in names
    ]
    answers = (answer.split("|") for answer in evaluate(directory, cases))
    return {
        name: (items(capable), separable == "TRUE")
        for name, (capable, separable) in zip(names, answers, strict=True)
    }


def near_misses(capable, targets):
    """The target just below the lowest capable one, and the first `a` one above it that is not."""
    if not capable:
        return targets[-1:]
    start = targets.index(capable[0])
    above = [target for target in targets[start:] if target not in capable]
    suffixed = [target for target in above if target.endswith("a")]
    return targets[start - 1 : start] + suffixed[:1]


@pytest.mark.matrix
@pytest.mark.parametrize("toolkit", TOOLKITS)
def test_rows_hold_on_a_real_toolkit(tmp_path, matrix_row, toolkit):
    matrix_row(f"features on {toolkit}", "compiled")
    nvcc = Nvcc(toolkit, tmp_path)
    table = claims(nvcc, tmp_path)

    groups = defaultdict(list)
    for feature, (capable, separable) in table.items():
        only_variants = not any(target.isdigit() for target in capable)
        for target in capable if only_variants else capable[:1]:
            groups[target, separable].append(feature)
    for (target, separable), features in groups.items():
        done = nvcc.compile(target, features, separable)
        assert done.returncode == 0, done.stderr
        cubin = (tmp_path / "out.cubin").read_bytes()
        assert all(f"use_{feature}".encode() in cubin for feature in features)

    for feature in sorted(TOOLKITS[toolkit]):
        for target in near_misses(table[feature][0], nvcc.targets):
            done = nvcc.compile(target, [feature])
            assert done.returncode != 0, f"{feature} compiles for {target} too"
            assert re.search(r"features\.(cu\(\d+\)|ptx, line \d+)[:;] error", done.stderr)
