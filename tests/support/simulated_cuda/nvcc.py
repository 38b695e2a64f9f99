"""A simulated nvcc: the real one's answers, refusals and profile, with host code alone compiled.

stand_in_toolkit.py installs it, with its release's facts in nvcc.json beside it. Kernels become
plain functions that are never called. In place of their code, an output holds a fat binary with
real headers and the name of each target as its payload.
"""

import json
import os
import re
import shlex
import struct
import subprocess
import sys
import textwrap

with open(os.path.realpath(__file__) + ".json") as file:
    FACTS = json.load(file)
RELEASE = tuple(FACTS["release"])
VIRTUAL = [f"compute_{target}" for target in FACTS["targets"] if target != "21"]
REAL = [f"sm_{target}" for target in FACTS["targets"]]

ALWAYS = (0, 0)
# Each option's spellings, whether it takes a value, and the first release that has it.
OPTIONS = [
    ("-arch --gpu-architecture", True, ALWAYS),
    ("-c --compile -dc --device-c", False, ALWAYS),
    ("-ccbin --compiler-bindir", True, ALWAYS),
    ("-cudart --cudart", True, ALWAYS),
    ("-dlink --device-link", False, ALWAYS),
    ("-dryrun --dryrun", False, ALWAYS),
    ("-fatbin --fatbin", False, ALWAYS),
    ("-forward-unknown-to-host-compiler", False, (10, 2)),
    ("-gencode --generate-code", True, ALWAYS),
    ("-h --help", False, ALWAYS),
    ("-isystem --system-include", True, ALWAYS),
    ("-M", False, ALWAYS),
    ("-MD", False, (10, 2)),
    ("-MF", True, (10, 1)),
    ("-MT", True, ALWAYS),
    ("-o --output-file", True, ALWAYS),
    ("-optf --options-file", True, ALWAYS),
    ("-std --std", True, ALWAYS),
    ("-t --threads", True, (11, 2)),
    ("-v --verbose", False, ALWAYS),
    ("-V --version", False, ALWAYS),
    ("-Xcompiler --compiler-options", True, ALWAYS),
    # Taken, and of no effect here.
    ("-x --keep-dir -rdc -Xfatbin -Xptxas", True, ALWAYS),
    ("--keep -keep -g -G -lineinfo -m64 -shared -w -Wno-deprecated-gpu-targets", False, ALWAYS),
]


def fatal(text):
    sys.exit(f"nvcc fatal   : {text}")


def parse(words):
    """The values of each option under its first spelling, the host's flags, and the files."""
    known = {
        spelling: (names.split()[0], has_value)
        for names, has_value, first in OPTIONS
        for spelling in names.split()
        if first <= RELEASE
    }
    options, host_flags, files = {}, [], []
    while words:
        word = words.pop(0)
        spelling, equals, value = word.partition("=")
        if spelling in known:
            name, has_value = known[spelling]
            value = words.pop(0) if has_value and not equals else value
            options.setdefault(name, []).append(value)
            if name == "-optf":
                with open(value) as file:
                    words[:0] = shlex.split(file.read())
        elif not word.startswith("-"):
            files.append(word)
        elif re.match("-[DILOUl]", word) or "-forward-unknown-to-host-compiler" in options:
            host_flags.append(word)
        else:
            fatal(f"Unknown option '{word}'")
    return options, host_flags, files


def print_help():
    keywords = ["all", "all-major"] * (RELEASE >= (11, 5)) + ["native"] * (RELEASE >= (11, 6))
    print("\nUsage  : nvcc [options] <inputfile>\n")
    if RELEASE >= (11, 2):
        print("--threads <number>                         (-t)\n        Compile in parallel.\n")
    for heading, values in (
        ("--gpu-architecture <arch>                  (-arch)", keywords + VIRTUAL + REAL),
        ("--gpu-code <code>,...                      (-code)", VIRTUAL + REAL),
    ):
        listed = ", ".join(f"'{value}'" for value in sorted(values))
        lines = textwrap.wrap(f"Allowed values for this option:  {listed}.", 78)
        # The real text also names targets outside the list, which a reader must not count.
        lines.insert(0, "A 'virtual' architecture (such as compute_13) or a 'real' one (sm_13).")
        print(heading, *(line.replace(", ", ",") for line in lines), sep="\n        ", end="\n\n")


def read_profile():
    """The assignments that `nvcc -v` shows. A symlink to nvcc has the profile beside the link."""
    here = os.path.dirname(os.path.abspath(sys.argv[0]))
    shown = [("_SPACE_", " "), ("_CUDART_", "cudart"), ("_HERE_", here), ("_THERE_", here)]
    shown += [("_TARGET_SIZE_", ""), ("_TARGET_DIR_", ""), ("_TARGET_SIZE_", "64")]
    values = {**os.environ, **dict(shown)}
    if os.path.exists(f"{here}/nvcc.profile"):
        with open(f"{here}/nvcc.profile") as file:
            assignments = re.findall(r"^(\w+)\s*(\+=|=\+|=)[ \t]*(.*)$", file.read(), re.MULTILINE)
        for name, operator, text in assignments:
            new = re.sub(r"\$\((\w+)\)", lambda match: values.get(match[1], ""), text)
            old = values.get(name, "")
            values[name] = {"=": new, "+=": new + old, "=+": old + new}[operator]
            shown.append((name, values[name]))
    return shown


def requested_code(options):
    """The names of the code to embed, such as sm_37 and compute_37."""
    pairs = [
        re.fullmatch(r"arch=(\w+),code=(.*)", value.replace('"', "")).groups()
        for value in options.get("-gencode", [])
    ]
    for name in options.get("-arch", [] if pairs else [f"sm_{FACTS['default']}"]):
        if name not in VIRTUAL + REAL:
            fatal(f"Value '{name}' is not defined for option 'gpu-architecture'")
        virtual = name.replace("sm_21", "sm_20").replace("sm_", "compute_")
        pairs.append((virtual, f"{name},{virtual}"))
    names = [name for _, codes in pairs for name in re.findall(r"\w+", codes)]
    for name in [virtual for virtual, _ in pairs] + names:
        if name not in VIRTUAL + REAL:
            fatal(f"Unsupported gpu architecture '{name}'")
    return list(dict.fromkeys(names))


def fat_binary(names):
    entries = b""
    for name in names:
        kind, number, suffix = re.fullmatch(r"([a-z]+)_(\d+)([af]?)", name).groups()
        payload = f"simulated:{name}".encode().ljust(32, b"\0")
        flags = 0x11 | {"": 0, "a": 0x100000, "f": 0x200000}[suffix]
        kind_code = 2 if kind == "sm" else 1
        header = struct.pack("<HHIQ12xI8xQ16x", kind_code, 0x101, 64, 32, int(number), flags)
        entries += header + payload
    return struct.pack("<IHHQ", 0xBA55ED50, 1, 16, len(entries)) + entries


def host_source(path, names):
    """The text of a CUDA file as plain C++."""
    with open(path) as file:
        text = file.read()
    text = re.sub(r"([\w:]+(<[^<>;]*>)?)\s*<<<.*?>>>", r"if (0) \1", text)
    data = ",".join(map(str, fat_binary(names)))
    return (
        f'#include "cuda_runtime.h"\n#line 1 {json.dumps(path)}\n{text}\n'
        '__attribute__((used, section(".nv_fatbin"), aligned(8)))\n'
        f"static const unsigned char simulated_code[] = {{{data}}};\n"
    )


def host_command(options, host_flags, profile):
    compiler = options.get("-ccbin", ["g++"])[-1]
    if os.path.isdir(compiler):
        compiler += "/g++"
    version = zip(("MAJOR", "MINOR", "BUILD"), (*RELEASE, FACTS["build"]), strict=True)
    command = [compiler, "-D__CUDACC__", "-D__NVCC__", *host_flags]
    command += [f"-D__CUDACC_VER_{part}__={number}" for part, number in version]
    command += shlex.split(profile.get("INCLUDES", ""))
    for value in options.get("-Xcompiler", []):
        command += shlex.split(value.replace(",", " "))
    for standard in options.get("-std", []):
        if standard not in FACTS["standards"]:
            fatal(f"Value '{standard}' is not defined for option 'std'")
        command.append(f"-std={standard}")
    for name in ("-isystem", "-MT", "-MF"):
        command += [word for value in options.get(name, []) for word in (name, value)]
    return command + [name for name in ("-M", "-MD") if name in options]


def build(options, host_flags, files, profile, show):
    names = requested_code(options)
    command = host_command(options, host_flags, profile)
    sources = [name for name in files if not name.endswith((".o", ".a", ".so"))]
    text = "" if "-dlink" in options else "".join(host_source(name, names) for name in sources)
    command += [f"-iquote{os.path.dirname(name) or '.'}" for name in sources] + ["-xc++", "-"]
    (output,) = options.get("-o", ["a.out"])
    for target in dict.fromkeys(name.partition("_")[2] for name in names):
        show(f"cicc -arch compute_{target} -m64")
    if "-fatbin" in options:
        command.append("-fsyntax-only")
    elif options.keys() & {"-c", "-dlink", "-M"}:
        command += ["-c", "-o", output]
    else:
        runtime = {
            "static": "-lcudart_static -lrt -lpthread -ldl",
            "shared": "-lcudart",
            "none": "",
        }
        libraries = f"{profile.get('LIBRARIES', '')} -lcudadevrt "
        libraries += runtime[options.get("-cudart", ["static"])[-1]]
        show(f'"{command[0]}" -m64 -o "{output}" {libraries}')
        objects = [name for name in files if name not in sources]
        command += ["-xnone", *objects, "-o", output, *shlex.split(libraries)]
    if "-dryrun" not in options:
        if status := subprocess.run(command, input=text, text=True, check=False).returncode:
            sys.exit(status)
        if "-fatbin" in options:
            with open(output, "wb") as file:
                file.write(fat_binary(names))


def main():
    options, host_flags, files = parse(sys.argv[1:])

    def show(line):
        if options.keys() & {"-v", "-dryrun"}:
            print(f"#$ {line}", file=sys.stderr)

    if "-V" in options:
        print(FACTS["banner"])
    elif "-h" in options:
        print_help()
    elif not files:
        fatal("No input files specified; use option --help for more information")
    else:
        profile = read_profile()
        for name, value in profile:
            show(f"{name}={value}")
        for name in files:
            if "." not in name:
                fatal(f"Don't know what to do with '{name}'")
        build(options, host_flags, files, dict(profile), show)


main()
