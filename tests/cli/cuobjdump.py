"""The listing of NVIDIA's cuobjdump, and ours, in one form: a count for each image."""

import re
from collections import Counter

from cli.command import check
from provision import require

# The full listing, since --list-elf leaves out the suffixes of SASS and the versions of PTX.
IMAGE = re.compile(r"Fatbin (elf|ptx) code:\n=+\narch = sm_(\w+)\ncode version = \[(\d+),(\d+)\]")


def theirs(path):
    text = check(require("tools") / "bin/cuobjdump", "--all-fatbin", path)
    return Counter(
        (f"sm_{target}", "") if kind == "elf" else (f"compute_{target}", f"{major}.{minor}")
        for kind, target, major, minor in IMAGE.findall(text)
    )


def ours(report):
    counts = Counter()
    for binary in (each for each in report["binaries"] if not each["loaded_by"]):
        for image in binary["images"]:
            if image["kind"] in ("sass", "ptx"):
                counts[image["name"], image["ptx_version"]] += image["count"]
    return counts
