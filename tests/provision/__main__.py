"""Installs entries of the catalog and prints their directories."""

import argparse
import sys

from . import CATALOG, require


def main():
    parser = argparse.ArgumentParser(prog="python -m provision", description=__doc__)
    parser.add_argument("names", nargs="+", choices=CATALOG, metavar="NAME", help="%(choices)s")
    try:
        for name in parser.parse_args().names:
            print(require(name))
    except RuntimeError as error:
        sys.exit(str(error))


main()
