"""Runs the decision rules under `cmake -P`, many cases at a time."""

import json
import re
import subprocess
import tempfile
from pathlib import Path
from types import SimpleNamespace

from support.project import CMAKE, MODULES
from support.stand_in_toolkit import targets_of


def case(targets="auto", gpus="", driver="", toolkit="13.0", offers=None, **settings):
    """`gpus` is as in "86 120"; `offers` are the toolkit's targets, if not its release's own."""
    settings = {"fallback": "portable", "minimum": "", "variant": "", "on_arm": "", **settings}
    return {
        **{f"settings.{name}": value for name, value in {**settings, "asked": targets}.items()},
        "machine.gpus": ";".join(sorted(set(gpus.split()), key=int)),
        "driver": driver,
        "toolkit.version": toolkit,
        "toolkit.archs": ";".join(offered(toolkit) if offers is None else offers.split()),
    }


def offered(toolkit):
    targets = [target for target in targets_of(toolkit) if target != "21"]
    return sorted(targets, key=lambda target: (int(target.rstrip("af")), target))


def plan_all(cases):
    """For each case its `list`, `refusal` and `warnings`."""
    with tempfile.NamedTemporaryFile("w") as file:
        for each in cases:
            line = re.sub(r"[][;]|\\\\", lambda m: f"\\u{ord(m[0][0]):04x}", json.dumps(each))
            print(line, file=file, flush=True)
        script = Path(__file__).with_name("plan.cmake")
        command = [CMAKE, f"-DMODULES={MODULES}", f"-DCASES={file.name}", "-P", script]
        process = subprocess.run(command, capture_output=True, text=True, check=False)
    assert process.returncode == 0, process.stderr
    results = [json.loads(line, strict=False) for line in process.stderr.splitlines()]
    assert len(results) == len(cases)
    return [SimpleNamespace(**result) for result in results]


def plan(*arguments, **options):
    return plan_all([case(*arguments, **options)])[0]
