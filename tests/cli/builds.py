"""Someone else's build, in a folder of its own, for `run` and `env` to work on."""

from cli.command import Command
from support.project import run

AWKWARD = "a b'c\"$HOME`id`\\é;\u2019"
NEEDS_HOPPER = '__global__ void k() { asm volatile("fence.proxy.async;"); }\n'
KERNEL = (
    "__global__ void k(int* p) { *p = 1; }\n"
    "int main(int n, char**) { if (n > 9) k<<<1, 1>>>(nullptr); }\n"
)


class Build:
    """`variables` are added to the bare environment of every call, and may be changed."""

    def __init__(self, command, folder, **variables):
        self.command = command
        self.folder = folder
        self.variables = variables
        self.write("k.cu", KERNEL)

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        if text.startswith("#!"):
            path.chmod(0o755)
        return path

    def __call__(self, *words, **variables):
        """Calls cuda-arch-auto."""
        return self.command(*words, cwd=self.folder, **{**self.variables, **variables})

    def run(self, *words, **variables):
        """A `run` that must succeed."""
        result = self("run", *words, **variables)
        assert result.status == 0, result.out + result.err
        return result

    def plain(self, *words, **variables):
        """A command that must succeed without `run`."""
        environment = {**self.command.environment, **self.variables, **variables}
        return run(*words, env=environment, cwd=self.folder)

    def nvcc(self, *options):
        """The stand-in that `env` gives for these options, in that environment."""
        variables = self("env", "--json", *options).json
        environment = {**self.command.environment, **self.variables, **variables}
        return Command(variables["CUDACXX"], environment)
