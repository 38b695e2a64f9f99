"""The manual's recipes for other projects, with programs that show what each tool would get."""

import re

import pytest

from cli.builds import Build
from cli.command import SHARES_THE_BUILD
from cli.machines import machine_file
from support.project import ROOT

pytestmark = SHARES_THE_BUILD

SECTION = (ROOT / "docs/run.md").read_text().split("\n## Recipes\n")[1].split("\n## ")[0]
RECIPES = dict(re.findall(r"^\| (.*?) \| `(.*)` \|$", SECTION, re.MULTILINE))
SHOW = '#!/bin/sh\necho "$@ torch=$TORCH_CUDA_ARCH_LIST"; nvcc --version\n'
EXPECTED = {
    "A PyTorch extension": "torch=6.1 9.0+PTX",
    "OpenCV": "-DCUDA_ARCH_BIN=6.1,9.0 -DCUDA_ARCH_PTX=9.0",
    "Kokkos": "-DKokkos_ARCH_PASCAL61=ON",
    "CUTLASS": "-DCUTLASS_NVCC_ARCHS=61;90a",
    "Caffe": "-cuda-12.9 torch=",
    "Meson": "compile -C build",
}


@pytest.mark.parametrize("name", RECIPES)
def test_a_recipe_gives_the_list_and_a_toolkit_that_builds_it(command, toolkits, tmp_path, name):
    gpus = [("GTX 1080", "6.1")] + [("H100", "9.0")] * (name != "Kokkos")
    machine = machine_file(tmp_path / "m.json", "13.0", *gpus)
    build = Build(command, tmp_path, CUDA_ARCH_AUTO_MACHINE=machine, **toolkits("13.0", "12.9"))
    for tool in ("pip", "make", "meson", "configure-it"):
        build.write(f"bin/{tool}", SHOW)
    path = f"{tmp_path}/bin:{command.path.parent}:{command.environment['PATH']}"
    # The command itself needs the real CMake.
    recipe = RECIPES[name].replace("cmake -B", "configure-it -B")
    build.plain("sh", "-c", recipe, PATH=path).says(EXPECTED[name], "release 12.9")
