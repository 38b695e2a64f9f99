"""Debian's packages, unpacked beside the system and laid over it for one command at a time."""

import os
import platform
import tempfile
from dataclasses import dataclass
from pathlib import Path

from .store import WrongSystem, run

KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg"


@dataclass(frozen=True)
class Debian:
    suite: str
    packages: tuple[str, ...]

    def install(self, tree):
        source = f"deb [signed-by={KEYRING}] {_mirror()} {self.suite} main contrib non-free\n"
        tree.mkdir()
        with tempfile.TemporaryDirectory(dir=tree) as name:
            work = Path(name)
            (work / "sources.list").write_text(source)
            (work / "lists" / "partial").mkdir(parents=True)
            apt = _private_apt(work)
            run(*apt, "update")
            run(*apt, "download", *self.packages, cwd=work)
            for package in sorted(work.glob("*.deb")):
                run("dpkg-deb", "--extract", package, tree)

    def command_prefix(self, tree):
        """Runs a command with `tree` over /usr and /etc, in a mount namespace of its own."""
        become_root = [] if os.geteuid() == 0 else ["--map-root-user"]
        script = Path(__file__).with_name("overlay.sh")
        return ["unshare", *become_root, "--mount", "sh", str(script), str(tree)]


def _mirror():
    """The Debian archive that this machine's apt uses."""
    system = platform.freedesktop_os_release()
    if system["ID"] == "debian":
        query = ["apt-get", "indextargets", "--no-release-info", "--format", "$(REPO_URI)"]
        release = system.get("VERSION_CODENAME")
        if found := run(*query, f"Release: {release}", "Component: main").split():
            return found[0]
    raise WrongSystem("Debian's toolkits are unpacked only on Debian; try --matrix-containers")


def _private_apt(work):
    """apt-get with its own sources and lists, so that the system's are left as they are."""
    settings = {
        "Dir::Etc::SourceList": work / "sources.list",
        "Dir::Etc::SourceParts": work / "none",
        "Dir::State::Lists": work / "lists",
        "Dir::State::Status": os.devnull,
        "Dir::Cache": work,
        "Acquire::Languages": "none",
    }
    return ["apt-get", *(f"--option={key}={value}" for key, value in settings.items())]
