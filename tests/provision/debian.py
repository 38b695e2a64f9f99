"""Debian's packages, unpacked beside the system and laid over it for one command at a time."""

import os
import platform
import tempfile
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from .store import WrongSystem, run

KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg"


@dataclass(frozen=True)
class Debian:
    suite: str
    packages: tuple[str, ...]

    def install(self, tree):
        with _archive(tree, self.suite) as (apt, work):
            run(*apt, "download", *self.packages, cwd=work)
            _extract(work, tree)

    def command_prefix(self, tree):
        """Runs a command with `tree` over /usr and /etc, in a mount namespace of its own."""
        become_root = [] if os.geteuid() == 0 else ["--map-root-user"]
        script = Path(__file__).with_name("overlay.sh")
        return ["unshare", *become_root, "--mount", "sh", str(script), str(tree)]


@dataclass(frozen=True)
class ArmRoot:
    """An arm64 system of these packages and all that they depend on, run under qemu."""

    suite: str
    packages: tuple[str, ...]

    def install(self, tree):
        with _archive(tree, self.suite, architecture="arm64") as (apt, work):
            options = ["--download-only", "--yes", "--no-install-recommends"]
            run(*apt, "install", *options, *self.packages)
            _extract(work, tree)
        # The packages' own scripts, which are not run, would make this link.
        (tree / "usr/bin/c++").symlink_to("g++")
        (tree / "usr/bin/cc").symlink_to("gcc")


@dataclass(frozen=True)
class Sources:
    """The upstream source of each package, in a folder of its name."""

    suite: str
    packages: tuple[str, ...]

    def install(self, tree):
        with _archive(tree, self.suite, kind="deb-src") as (apt, work):
            run(*apt, "source", "--download-only", "--only-source", *self.packages, cwd=work)
            for name in self.packages:
                (description,) = work.glob(f"{name}_*.dsc")
                run("dpkg-source", "--extract", "--no-copy", description, tree / name)


@contextmanager
def _archive(tree, suite, kind="deb", architecture=None):
    """Makes `tree`, and yields an apt-get that knows `suite`, and the folder that it works in."""
    source = f"{kind} [signed-by={KEYRING}] {_mirror()} {suite} main contrib non-free\n"
    tree.mkdir()
    with tempfile.TemporaryDirectory(dir=tree) as name:
        work = Path(name)
        (work / "sources.list").write_text(source)
        for folder in ("lists", "archives"):
            (work / folder / "partial").mkdir(parents=True)
        apt = _private_apt(work)
        if architecture:
            apt += [f"--option=APT::Architecture{plural}={architecture}" for plural in ("", "s")]
        run(*apt, "update")
        yield apt, work


def _extract(work, tree):
    for package in sorted(work.rglob("*.deb")):
        run("dpkg-deb", "--extract", package, tree)


def _mirror():
    """The Debian archive that this machine's apt uses."""
    system = platform.freedesktop_os_release()
    if system["ID"] == "debian":
        query = ["apt-get", "indextargets", "--no-release-info", "--format", "$(REPO_URI)"]
        release = system.get("VERSION_CODENAME")
        if found := run(*query, f"Release: {release}", "Component: main").split():
            return found[0]
    raise WrongSystem(
        "Debian's packages are unpacked only on Debian; its toolkits can use --matrix-containers"
    )


def _private_apt(work):
    """apt-get with its own sources and lists, so that the system's are left as they are."""
    settings = {
        "Dir::Etc::SourceList": work / "sources.list",
        "Dir::Etc::SourceParts": work / "none",
        "Dir::State::Lists": work / "lists",
        "Dir::State::Status": os.devnull,
        "Dir::Cache": work,
        "Debug::NoLocking": "true",
        "Acquire::Languages": "none",
    }
    return ["apt-get", *(f"--option={key}={value}" for key, value in settings.items())]
