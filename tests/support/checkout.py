"""Copies of the project, for tests that write into it or must not lean on the real one."""

import os
import shutil

from support.project import ROOT, run


def copy_checkout(directory):
    """Makes `directory` a git repository of the working tree's files, on the branch main."""
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in run(*listing, env=os.environ, cwd=ROOT).output.split("\0"):
        if (ROOT / name).is_file():
            (directory / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, directory / name)
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for words in ("init --initial-branch=main", "add --all", "commit --message=Copy"):
        run("git", *identity, *words.split(), env={"PATH": os.environ["PATH"]}, cwd=directory)
    return directory
