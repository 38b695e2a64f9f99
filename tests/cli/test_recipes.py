"""The recipes for other projects in the manual."""

import re

from cli.command import SHARES_THE_BUILD
from support.project import ROOT, run

pytestmark = SHARES_THE_BUILD


def test_each_recipe_gives_its_projects_spelling(command, toolkits, project):
    page = (ROOT / "docs/other-projects.md").read_text().replace("\\|", "|")
    recipes = dict(re.findall(r'^\| (.*?) \| `.*?(\$\(.*\))"?[^()]*` \|$', page, re.MULTILINE))
    env = {
        **command.environment,
        **toolkits("13.0"),
        "CUDA_ARCH_AUTO_MACHINE": project.machine("9.0"),
    }
    env["PATH"] += f":{command.path.parent}"
    assert {
        name: run("sh", "-c", f"echo {part}", env=env).output.strip()
        for name, part in recipes.items()
    } == {
        "OpenCV": "-DCUDA_ARCH_BIN=9.0 -DCUDA_ARCH_PTX=9.0",
        "A PyTorch extension": "9.0+PTX",
        "Kokkos": "-DKokkos_ARCH_HOPPER90=ON",
        "CUTLASS": "90a",
        "A Caffe-style Makefile": "-gencode=arch=compute_90,code=sm_90"
        " -gencode=arch=compute_90,code=compute_90",
    }
