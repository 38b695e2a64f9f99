"""The packages that must be on the system itself: `python -m provision.system` installs them."""

import os
import shutil
import sys
from pathlib import Path

from .store import listed, run

PACKAGES = Path(__file__).with_name("system-packages.txt")


def missing(packages):
    states = run("dpkg-query", "--show", "--showformat=${Package} ${db:Status-Status}\n")
    return [name for name in packages if f"{name} installed" not in states.splitlines()]


def main():
    if not shutil.which("dpkg-query"):
        print(f"The tests need this system's equivalents of {PACKAGES}", file=sys.stderr)
        return
    packages = missing(listed(PACKAGES))
    if not packages:
        return
    if os.geteuid() != 0:
        sys.exit(f"The tests need more packages. Run:\n  sudo apt-get install {' '.join(packages)}")
    print(f"Installing {' '.join(packages)}", file=sys.stderr, flush=True)
    os.environ["DEBIAN_FRONTEND"] = "noninteractive"
    run("apt-get", "update")
    run("apt-get", "install", "--yes", "--no-install-recommends", *packages)


if __name__ == "__main__":
    main()
