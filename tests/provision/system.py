"""The packages that must be on the system itself: `python -m provision.system` installs them."""

import fcntl
import os
import shutil
import sys
from pathlib import Path

from .store import Unavailable, WrongSystem, home, listed, run

PACKAGES = Path(__file__).with_name("system-packages.txt")

# What only the matrix needs. The tests that use these install them.
ARM_COMPILER = ("g++-aarch64-linux-gnu",)
MINGW = ("g++-mingw-w64-x86-64-posix", "libz-mingw-w64-dev")
SLURM = ("slurmctld", "slurmd", "slurm-client")
WINE = ("wine", "wine64")
MATRIX = (*ARM_COMPILER, *MINGW, *SLURM, *WINE)


def missing(packages):
    states = run("dpkg-query", "--show", "--showformat=${Package} ${db:Status-Status}\n")
    return [name for name in packages if f"{name} installed" not in states.splitlines()]


def install(*packages):
    """Installs those of Debian's `packages` that the system lacks."""
    if not shutil.which("dpkg-query"):
        raise WrongSystem(f"The tests need this system's equivalents of {' '.join(packages)}")
    if not missing(packages):
        return
    names = " ".join(missing(packages))
    if os.geteuid() != 0:
        raise Unavailable(f"The tests need more packages. Run:\n  sudo apt-get install {names}")
    home().mkdir(parents=True, exist_ok=True)
    with open(home() / ".system.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if missing(packages):
            print(f"Installing {names}", file=sys.stderr, flush=True)
            environment = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
            options = ["--yes", "--no-install-recommends"]
            run("apt-get", "update")
            run("apt-get", "install", *options, *missing(packages), env=environment)


def main():
    try:
        install(*listed(PACKAGES))
    except WrongSystem as error:
        print(error, file=sys.stderr)
    except Unavailable as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
