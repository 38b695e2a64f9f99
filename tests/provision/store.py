"""The directory of installed things: one installer at a time, and no half-installed result."""

import fcntl
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path


class Unavailable(RuntimeError):
    """This machine lacks what it takes to install or use something."""


class WrongSystem(Unavailable):
    """Nothing that could be installed here would make it available."""


def home():
    """Where everything is installed."""
    chosen = os.environ.get("CUDA_ARCH_AUTO_TEST_HOME") or "~/.cache/cuda-arch-auto-tests"
    return Path(chosen).expanduser().absolute()


def ensure(name, recipe):
    """Returns home()/name, after `recipe.install` has filled it to the end.

    Conda and virtual environments cannot be moved, so they are built in place. The receipt is
    written last and holds the recipe: an interrupted or outdated tree has none that matches.
    """
    tree = home() / name
    receipt = tree / ".receipt"
    if _holds(receipt, recipe):
        return tree
    home().mkdir(parents=True, exist_ok=True)
    with open(home() / f".{name}.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        # An installer that outlives this process keeps the lock until it has stopped writing.
        os.set_inheritable(lock.fileno(), True)
        if not _holds(receipt, recipe):
            print(f"Installing {name} into {tree}", file=sys.stderr, flush=True)
            receipt.unlink(missing_ok=True)
            if tree.exists():
                shutil.rmtree(tree)
            recipe.install(tree)
            receipt.write_text(repr(recipe))
    return tree


def run(*command, **options):
    """Runs an installer's command and returns its output, which is shown only if it fails."""
    words = [str(word) for word in command]
    result = subprocess.run(
        words, capture_output=True, text=True, close_fds=False, check=False, **options
    )
    if result.returncode != 0:
        raise RuntimeError(f"{shlex.join(words)} failed:\n{result.stdout}{result.stderr}")
    return result.stdout


def listed(path):
    """The entries of a file that has one to a line, and comments after #."""
    lines = (line.partition("#")[0].strip() for line in path.read_text().splitlines())
    return tuple(filter(None, lines))


def _holds(receipt, recipe):
    try:
        return receipt.read_text() == repr(recipe)
    except FileNotFoundError:
        return False
