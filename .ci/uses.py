"""Checks that each CMake module loads exactly the files that it uses, and that there is no cycle.

    python3 .ci/uses.py [--fix] FILE...

A file names them in _cuda_arch_auto_use calls at its top, which --fix writes. A call inside a
function serves that function alone, and delays the loading until then.
"""

import argparse
import graphlib
import re
import sys
import textwrap
from pathlib import Path

MODULES = Path(__file__).resolve().parents[1] / "cmake/CudaArchAuto"
COMMENT = re.compile(r"#\[(=*)\[.*?\]\1\]|(?:^|(?<=\s))#(?: [^\n]*|$)", re.DOTALL | re.MULTILINE)
FUNCTION = re.compile(r"^(?:function|macro)\(\s*(\w+).*?^end\w+\(\)", re.DOTALL | re.MULTILINE)
TOP_USE = re.compile(r"^_cuda_arch_auto_use\([^)]*\)\n", re.MULTILINE)
ANY_USE = re.compile(r"_cuda_arch_auto_use\(([^)]*)\)")
TABLE = re.compile(r"_cuda_arch_auto_table\(\s*(\w+)")
NAME = re.compile(r"(?<![\w.{])_?cuda_arch_auto_\w+(?![\w.$])")
CALL = re.compile(r"^ *(_cuda_arch_auto_\w+)\(", re.MULTILINE)
LOOKUP = re.compile(r"_cuda_arch_auto_(?:row|keys)\(\s*\S+\s+(\w+)")
HEAD = re.compile(
    r"(#\[(=*)\[.*?\]\2\]\n|(#[^\n]*\n)+)(cmake_minimum_required[^\n]*\n)?\n*"
    r"(include\([^\n]*/Use\.cmake\"\)\n)?",
    re.DOTALL,
)


def definitions(code: str) -> list[str]:
    return [match[1] for match in FUNCTION.finditer(code)] + TABLE.findall(code)


def used(code: str, homes: dict[str, str]) -> set[str]:
    """The files that define what `code` calls or looks up."""
    code = re.sub(r'"(?:\\.|[^"\\])*"', '""', code)
    names = NAME.findall(code) + LOOKUP.findall(code)
    # A public command that is only named, as in a message, is not called.
    return {
        homes[name]
        for name in names
        if name in homes and (not name.startswith("cuda_") or f"{name}(" in code)
    }


def needed_at_top(code: str, homes: dict[str, str]) -> set[str]:
    needed = used(FUNCTION.sub("", code), homes)
    for function in FUNCTION.finditer(code):
        needed |= used(function[0], homes) - set(" ".join(ANY_USE.findall(function[0])).split())
    return needed


def spelt(names: set[str], user: Path) -> list[str]:
    """What the file `user` loads to get `names`. Use.cmake has loaded the small shared folders."""
    loaded = {"data", "platform", "support"}
    others = (name for name in names if not (MODULES / f"{name}.cmake").samefile(user))
    return sorted(name for name in others if name.split("/")[0] not in loaded)


def with_uses(text: str, names: list[str]) -> str:
    """`text` with top-level calls for `names` in place of those that it has."""
    lines = textwrap.wrap(" ".join(names), 99, break_on_hyphens=False)
    call = "".join(f"_cuda_arch_auto_use({line})\n" for line in lines)
    text = TOP_USE.sub("", text)
    head = HEAD.match(text)
    if not head or not names:
        return text
    top = head[0].rstrip("\n")
    return f"{top}\n{call}\n" + text[head.end() :].lstrip("\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fix", action="store_true")
    parser.add_argument("files", nargs="+", type=Path)
    arguments = parser.parse_args()
    paths = {str(p.relative_to(MODULES).with_suffix("")): p for p in MODULES.rglob("*.cmake")}
    del paths["Use"]
    codes = {name: COMMENT.sub("", path.read_text()) for name, path in paths.items()}
    homes = {defined: name for name, code in codes.items() for defined in definitions(code)}

    faults = []
    for path in arguments.files:
        text = path.read_text()
        needed = needed_at_top(COMMENT.sub("", text), homes)
        right = with_uses(text, spelt(needed, path))
        if text != right and arguments.fix:
            path.write_text(right)
        elif text != right:
            faults.append(f"{path}: it does not load just what it uses; run .ci/lint --fix")
    for name, code in codes.items():
        unknown = set(CALL.findall(code)) - set(homes) - {"_cuda_arch_auto_use"}
        faults += [f"{paths[name]}: nothing defines {call}" for call in sorted(unknown)]
    graph = {name: used(code, homes) - {name} for name, code in codes.items()}
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError as error:
        faults.append(f"a cycle: {' <- '.join(error.args[1])}")
    if faults:
        sys.exit("\n".join(faults))


if __name__ == "__main__":
    main()
