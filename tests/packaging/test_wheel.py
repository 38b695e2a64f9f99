"""The wheel, as pip and scikit-build-core use it to build the example extension."""

import re
import shutil
import sys
import zipfile

import pytest

from matrix.binaries import code_of, embedded_code
from provision import require
from support.pages import snippet
from support.project import MODULES, ROOT

pytestmark = pytest.mark.matrix


@pytest.fixture
def pip(project, turing, tmp_path):
    """Runs pip with isolated builds, whose backends come from a folder."""
    offline = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": require("build-backends")}
    environment = {**turing, **offline, "CUDA_ARCH_AUTO_CACHE_DIR": tmp_path / "cache"}
    return lambda *words: project.run(sys.executable, "-m", "pip", *words, env=environment)


@pytest.fixture
def wheel(project, checkout):
    """The file, built from the source distribution."""
    project.run(sys.executable, "-m", "build", "--no-isolation", checkout)
    (path,) = checkout.glob("dist/*.whl")
    return path


@pytest.fixture
def check_extension(project, pip, tmp_path):
    """Installs the extension in a directory, and calls it."""

    def check(source):
        pip("install", "--target", tmp_path / "site", source)
        (module,) = (tmp_path / "site").glob("gpu_hello*.so")
        assert embedded_code(module) == code_of(["75"])
        call = "import gpu_hello; print(gpu_hello.architecture())"
        result = project.run(
            sys.executable, "-c", call, env={"PYTHONPATH": module.parent}, succeeds=None
        )
        # Without a GPU, the runtime's own error shows that the module loaded and reached CUDA.
        assert re.search(r"\A75$|RuntimeError: CUDA: .*(driver|no CUDA-capable)", result.output)

    return check


def extension_requiring(requirement, directory):
    """A copy of the example, whose pyproject.toml is the manual's with `requirement` in it."""
    shutil.copytree(ROOT / "examples/python-extension", directory)
    text = snippet(ROOT / "docs/install.md", "A wheel for Python extensions", "toml")
    text = text.replace("git+<URL of this repository>", requirement)
    (directory / "pyproject.toml").write_text(f'{text}[project]\nname = "app"\nversion = "1"\n')
    return directory


def test_the_wheel_is_pure_and_holds_every_module(wheel):
    version = re.fullmatch(r"cuda_arch_auto-(.*)-py3-none-any\.whl", wheel.name)[1]
    assert f"VERSION {version})" in (MODULES / "CudaArchAuto/Version.cmake").read_text()
    files = {path.relative_to(MODULES) for path in MODULES.rglob("*") if path.is_file()}
    packed = {name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info/" not in name}
    assert packed == {f"cuda_arch_auto/{name}" for name in (*files, "__init__.py")}


def test_from_the_file(wheel, check_extension, tmp_path):
    check_extension(extension_requiring(wheel.as_uri(), tmp_path / "extension"))


def test_from_a_git_url(checkout, check_extension, tmp_path):
    # Older pips take no URL without a host.
    url = checkout.as_uri().replace("file://", "git+file://localhost")
    check_extension(extension_requiring(url, tmp_path / "extension"))


def test_the_example_as_it_stands(checkout, check_extension):
    check_extension(checkout / "examples/python-extension")
