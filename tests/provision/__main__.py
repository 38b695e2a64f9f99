"""Installs entries of the catalog and prints their directories."""

import argparse
import sys

from . import CATALOG, require, system
from .docker import Docker


def install_ahead():
    """Installs all that the matrix will ask for. A failure is left to the test that needs it."""
    names = [name for name, recipe in CATALOG.items() if not isinstance(recipe, Docker)]
    for install, arguments in [(system.install, system.MATRIX), *((require, [n]) for n in names)]:
        try:
            install(*arguments)
        except RuntimeError as error:
            print(error, file=sys.stderr)


def main():
    parser = argparse.ArgumentParser(prog="python -m provision", description=__doc__)
    choices = [*CATALOG, "matrix"]
    parser.add_argument("names", nargs="+", choices=choices, metavar="NAME", help="%(choices)s")
    try:
        for name in parser.parse_args().names:
            if name == "matrix":
                install_ahead()
            else:
                print(require(name))
    except RuntimeError as error:
        sys.exit(str(error))


main()
