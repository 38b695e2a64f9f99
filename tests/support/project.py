"""Users' projects, configured and built in a bare environment."""

import json
import os
import re
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
MODULES = ROOT / "cmake"
CMAKE = shutil.which("cmake")

HEAD = "cmake_minimum_required(VERSION 3.20)\n"
USUAL = "include(CudaArchAuto)\nproject(app CXX CUDA)\nadd_executable(app main.cu)\n"
MAIN = "__global__ void kernel() {}\nint main() { return 0; }\n"


def system_toolkit():
    """The root of the toolkit that this machine came with."""
    nvcc = shutil.which("nvcc", path=f"{os.environ['PATH']}:/usr/local/cuda/bin")
    assert nvcc, "the tests need a CUDA toolkit on PATH or in /usr/local/cuda"
    output = subprocess.run([nvcc, "-v", "x"], capture_output=True, text=True, check=False).stderr
    return Path(re.search(r"#\$ _HERE_=(.*)", output)[1]).resolve().parent


def bare_environment(home):
    """No toolkit, stub or library is on any path: those of a developer's shell hide faults."""
    return {"PATH": "/usr/bin:/bin", "HOME": str(home), "LANG": "C.UTF-8"}


@dataclass
class Result:
    status: int
    output: str

    def says(self, *phrases):
        """Asserts that the output, with its line breaks and indents as spaces, has each phrase."""
        text = " ".join(self.output.split())
        for phrase in phrases:
            assert " ".join(str(phrase).split()) in text, f"{phrase!r} is not in:\n{self.output}"
        return self

    @property
    def warns(self):
        return "CMake Warning" in self.output


def run(*command, env, succeeds=True, cwd=None):
    """Runs a command, and asserts that it succeeds or fails, unless `succeeds` is None."""
    process = subprocess.run(
        [str(word) for word in command],
        env={name: str(value) for name, value in env.items() if value is not None},
        cwd=cwd,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
        timeout=900,
        check=False,
    )
    assert succeeds in (None, process.returncode == 0), process.stdout
    return Result(process.returncode, process.stdout)


class Project:
    """A project in `directory`. `env`, `cmake`, `generator` and `prefix` may be changed."""

    def __init__(self, directory, home):
        self.source = directory / "the source"
        self.binary = directory / "the build"
        self.env = bare_environment(home)
        self.cmake = CMAKE
        self.generator = "Ninja"
        self.prefix = []
        self.lists(USUAL).write("main.cu", MAIN)

    def write(self, name, text):
        path = self.source / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def lists(self, text):
        """Writes CMakeLists.txt, after its cmake_minimum_required."""
        self.write("CMakeLists.txt", HEAD + text + "\n")
        return self

    def machine(self, *gpus, driver="13.5", name="machine.json"):
        """Writes a machine file."""
        devices = [{"name": "Test GPU", "compute_capability": gpu} for gpu in gpus]
        return self.write(
            name, json.dumps({"format": 1, "driver_cuda": driver, "devices": devices})
        )

    def run(self, *command, env=None, succeeds=True):
        environment = {**self.env, **(env or {})}
        return run(*self.prefix, *command, env=environment, succeeds=succeeds, cwd=self.source)

    def command(self, *arguments, **variables):
        """The configure command. TARGETS=... is short for CUDA_ARCH_AUTO_TARGETS, and so on."""
        variables = {"CMAKE_MODULE_PATH": MODULES, **variables}
        definitions = [
            f"-D{'' if name.startswith(('CMAKE_', 'CUDA')) else 'CUDA_ARCH_AUTO_'}{name}={value}"
            for name, value in variables.items()
            if value is not None
        ]
        options = ["-Werror=dev", "--no-warn-unused-cli", "-G", self.generator]
        return [
            self.cmake,
            *options,
            "-S",
            self.source,
            "-B",
            self.binary,
            *definitions,
            *arguments,
        ]

    def configure(self, *arguments, env=None, succeeds=True, **variables):
        return self.run(*self.command(*arguments, **variables), env=env, succeeds=succeeds)

    def refuse(self, *arguments, **options):
        """Configures, and asserts that it fails."""
        return self.configure(*arguments, succeeds=False, **options)

    def build(self, *arguments, **options):
        return self.run(self.cmake, "--build", self.binary, *arguments, **options)

    def ctest(self, *arguments, **options):
        ctest = Path(self.cmake).with_name("ctest")
        return self.run(ctest, "--test-dir", self.binary, *arguments, **options)

    def fresh(self):
        shutil.rmtree(self.binary, ignore_errors=True)
        return self

    @property
    def report(self):
        return json.loads((self.binary / "cuda-arch-auto.json").read_text())

    @property
    def architectures(self):
        """The list in the report."""
        return ";".join(self.report["architectures"])

    @property
    def cache(self):
        text = (self.binary / "CMakeCache.txt").read_text()
        return dict(re.findall(r"^([^#/\n][^:\n]*):[A-Z]+=(.*)$", text, re.MULTILINE))

    def commands(self, *targets):
        """The commands that Ninja would run."""
        return self.run("ninja", "-C", self.binary, "-t", "commands", *targets).output

    def compiled_for(self, target="app"):
        """The list on the target's compile line, in CMake's spelling. It needs Ninja."""
        lines = self.commands(target).splitlines()
        line = next(line for line in lines if re.search(r"-x cu(da)? .* -o ", line))
        entries = []
        for number, code in re.findall(r"arch=compute_(\w+),code=(\S+)", line):
            kind = "-virtual" if "sm_" not in code else "" if "compute_" in code else "-real"
            entries.append(number + kind)
        return ";".join(entries)
