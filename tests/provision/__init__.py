"""Real toolkits and tools for the tests, installed once per user.

Only the standard library is used here: this package also creates the virtual environment.
"""

from .catalog import CATALOG
from .store import Unavailable, WrongSystem, ensure, home

__all__ = ["CATALOG", "Unavailable", "WrongSystem", "command_prefix", "home", "require"]


def require(name):
    """The directory of the catalog's `name`, installed first if it is missing or out of date."""
    if name not in CATALOG:
        raise ValueError(f"unknown name {name!r}; the catalog has: {', '.join(CATALOG)}")
    return ensure(name, CATALOG[name])


def command_prefix(name):
    """The words to put before a command so that it sees `name` where its packages expect to be.

    Debian's toolkits use absolute paths, so that command runs under an overlay or in a container.
    Everything else works from its own directory, and gets an empty prefix.
    """
    tree = require(name)
    recipe = CATALOG[name]
    return recipe.command_prefix(tree) if hasattr(recipe, "command_prefix") else []
