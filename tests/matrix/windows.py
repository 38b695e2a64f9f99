"""A Windows machine under Wine. CMake, Ninja and nvcc are real; MSVC and the driver are not."""

import os
import shutil
import subprocess
from pathlib import Path

from provision import require, system
from support.project import ROOT, Project, run

STAND_INS = Path(__file__).with_name("msvc")
MINGW = "x86_64-w64-mingw32-g++-posix"

CUDA = "C:/Program Files/NVIDIA GPU Computing Toolkit/CUDA/v13.0"
VISUAL_STUDIO = "C:/Program Files/Microsoft Visual Studio/2022/Community"
VC = f"{VISUAL_STUDIO}/VC"
TOOLSET = "14.39.33519"
MSVC = f"{VC}/Tools/MSVC/{TOOLSET}"
MSVC_BIN = f"{MSVC}/bin/Hostx64/x64"

C_HEADERS = "assert corecrt crtdefs ctype limits math stddef stdio stdlib string time"
CXX_HEADERS = "chrono cmath concepts cstdarg cstdio cstdlib cstring functional new optional string"
STANDARD_HEADERS = [*(f"{name}.h" for name in C_HEADERS.split()), *CXX_HEADERS.split(), "utility"]

# The command's libraries, and the source package of each.
LIBRARIES = {
    "CLI11": "cli11",
    "NLOHMANN_JSON": "nlohmann-json3",
    "LIBARCHIVE": "libarchive",
    "LIBUV": "libuv1",
    "LZ4": "lz4",
    "ZSTD": "libzstd",
}


def windows_path(word):
    """A Path as Windows sees it; anything else as it is."""
    return f"Z:{word}" if isinstance(word, Path) else word


def joined(*directories):
    return ";".join(str(windows_path(each)).replace("/", "\\") for each in directories)


class Windows:
    """A Wine prefix in `directory`, between start() and stop()."""

    def __init__(self, directory):
        system.install(*system.WINE, *system.MINGW)
        self.directory = directory
        self.tools = require("windows-tools")
        self.cmake = self.tools / "cmake/data/bin/cmake.exe"
        self.environment = {
            "PATH": "/usr/bin:/bin",
            "HOME": directory,
            "LANG": "C.UTF-8",
            "WINEPREFIX": directory / "prefix",
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe,winedbg.exe,nvcuda=",
            "WINEPATH": joined(self.cmake.parent, self.tools / "bin"),
        }
        gcc = Path(self._mingw("-print-libgcc-file-name").strip()).parent
        mingw = Path(self._mingw("-print-file-name=crt2.o").strip()).resolve().parents[1]
        self.libraries = mingw / "lib"
        cxx = gcc / "include/c++"
        clang = self.tools / "ziglang/lib/include"
        # What vcvars64.bat sets.
        self.developer_prompt = {
            "INCLUDE": joined(cxx, cxx / "x86_64-w64-mingw32", clang, mingw / "include"),
            "LIB": joined(f"{MSVC}/lib", gcc, self.libraries),
            "VCINSTALLDIR": joined(f"{VC}/"),
            "VSCMD_ARG_TGT_ARCH": "x64",
            "WINEPATH": joined(MSVC_BIN, self.environment["WINEPATH"]),
        }

    def path(self, name):
        """Where a path on drive C: really is."""
        return self.directory / "prefix/drive_c" / name.removeprefix("C:/")

    def start(self):
        (self.directory / "prefix").mkdir(parents=True, exist_ok=True)
        # Wine's services live on, and would keep a pipe open.
        quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        for command in (["wineserver", "--persistent=900"], ["wine", "wineboot"]):
            subprocess.run(command, env=self.environment, check=True, **quiet)
        return self

    def stop(self):
        run("wineserver", "--kill", env=self.environment, succeeds=None)
        run("wineserver", "--wait", env=self.environment)
        shutil.rmtree(self.directory / "prefix")

    def install(self):
        """Puts the toolkit, Visual Studio and the driver where their installers would."""
        shutil.copytree(require("windows-13.0") / "nvidia/cu13", self.path(CUDA))
        self._install_msvc()
        driver = ROOT / "tests/support/stand_in_driver.cpp"
        library = self.path("C:/windows/system32/nvcuda.dll")
        self._mingw("-shared", "-static", "-s", "-Dpause()=sleep(1)", driver, "-o", library)
        return self

    def driver(self, *gpus, version=13000, **behaviour):
        """The environment that turns the driver on; see support.stand_in_driver."""
        settings = {"GPUS": ",".join(gpus), "VERSION": version, "NAME": "Stand-in GPU", **behaviour}
        return {
            **{f"STAND_IN_CUDA_{key}": value for key, value in settings.items()},
            "WINEDLLOVERRIDES": self.environment["WINEDLLOVERRIDES"].replace(",nvcuda", ""),
        }

    def program(self, path, says):
        """Builds a program that prints `says`, whatever it is asked."""
        source = path.with_suffix(".cpp")
        source.parent.mkdir(parents=True, exist_ok=True)
        source.write_text(f'#include <stdio.h>\nint main() {{ puts("{says}"); return 0; }}\n')
        self._mingw("-static", source, "-o", path)
        return path

    def _mingw(self, *arguments):
        return run(MINGW, *arguments, env=self.environment).output

    def _new(self, name):
        """path(name), with its directory made."""
        self.path(name).parent.mkdir(parents=True, exist_ok=True)
        return self.path(name)

    def _install_msvc(self):
        for name in STANDARD_HEADERS:
            header = windows_path(STAND_INS / "library.h")
            self._new(f"{MSVC}/include/{name}").write_text(f'#include "{header}"\n')
        self._mingw("-c", STAND_INS / "vcruntime.cpp", "-o", self._new(f"{MSVC}/lib/vcruntime.o"))
        cl = self._new(f"{MSVC_BIN}/cl.exe")
        script = windows_path(STAND_INS / "msbuild.cmake")
        macros = {
            "LLVM": self.tools / "ziglang/zig.exe",
            "SYSTEM_LIBRARIES": self.libraries,
            "NVCC_INCLUDE": f"{MSVC}/include",
            "CMAKE": self.cmake,
            "MSBUILD_OPTIONS": f'"-DVC={VC}" "-DCUDA={CUDA}" -P "{script}" --',
        }
        flags = [f'-DSTAND_IN_{name}=R"({windows_path(each)})"' for name, each in macros.items()]
        self._mingw("-municode", "-static", "-s", *flags, STAND_INS / "tools.cpp", "-o", cl)
        for name in ("link", "lib", "rc", "mt"):
            shutil.copy(cl, cl.with_stem(name))
        shutil.copy(cl, self._new(f"{VISUAL_STUDIO}/MSBuild/Current/Bin/MSBuild.exe"))
        self._new(f"{VC}/Auxiliary/Build/Microsoft.VCToolsVersion.default.txt").write_text(TOOLSET)
        self._new(f"{VC}/Targets/BuildCustomizations/CUDA 13.0.props").touch()

        settings = {**self.developer_prompt, "PATH": joined(MSVC_BIN, "%PATH%")}
        del settings["WINEPATH"]
        script = "@if defined STAND_IN_VCVARS_FAILS exit /b 1\r\n"
        script += "".join(f'@set "{name}={value}"\r\n' for name, value in settings.items())
        for name in ("vcvars64.bat", "vcvarsall.bat"):
            self.path(f"{VC}/Auxiliary/Build/{name}").write_text(script)


def build_command(directory):
    """Builds cuda-arch-auto.exe with MinGW, and its libraries from source, as on Windows."""
    system.install(*system.MINGW)
    sources = require("library-sources")
    settings = {
        "CMAKE_SYSTEM_NAME": "Windows",
        "CMAKE_C_COMPILER": MINGW.replace("g++", "gcc"),
        "CMAKE_CXX_COMPILER": MINGW,
        "CMAKE_EXE_LINKER_FLAGS": "-static",
        "CMAKE_FIND_ROOT_PATH": "/usr/x86_64-w64-mingw32",
        **{
            f"CMAKE_FIND_ROOT_PATH_MODE_{each}": "ONLY"
            for each in ("INCLUDE", "LIBRARY", "PACKAGE")
        },
        "ZLIB_USE_STATIC_LIBS": "ON",
        # libarchive runs one program, to ask whether zlib uses the WINAPI convention. It does not.
        "CMAKE_CROSSCOMPILING_EMULATOR": "false",
        # Not optimised, and most of <windows.h> is left unread: it takes a third of the time.
        "CMAKE_BUILD_TYPE": "Release",
        "CMAKE_C_FLAGS_RELEASE": "-DWIN32_LEAN_AND_MEAN -D_X86INTRIN_H_INCLUDED",
        "CMAKE_CXX_FLAGS_RELEASE": "",
        **{f"FETCHCONTENT_SOURCE_DIR_{name}": sources / each for name, each in LIBRARIES.items()},
    }
    options = [f"-D{name}={value}" for name, value in settings.items()]
    run("cmake", "-S", ROOT, "--preset", "cli", "-B", directory, *options, env=os.environ)
    run("cmake", "--build", directory, "--target", "cuda-arch-auto", env=os.environ)
    return directory / "bin/cuda-arch-auto.exe"


class WindowsProject(Project):
    """A project in a developer prompt of `windows`. Each Path that it is given is put on Z:."""

    def __init__(self, directory, windows):
        super().__init__(directory, windows.directory)
        self.env = {**windows.environment, **windows.developer_prompt}
        self.cmake = windows.cmake
        self.prefix = ["wine"]
        self.windows = windows
        self.instance = None

    def leave_the_prompt(self):
        self.env = dict(self.windows.environment)

    def use_visual_studio(self):
        self.leave_the_prompt()
        self.generator = "Visual Studio 17 2022"
        self.instance = f"{VISUAL_STUDIO},version=17.9.0.0"

    def run(self, *command, **options):
        return super().run(*map(windows_path, command), **options)

    def command(self, *arguments, **variables):
        variables = {"CMAKE_MODULE_PATH": ROOT / "cmake", **variables}
        variables["CMAKE_GENERATOR_INSTANCE"] = self.instance
        converted = {name: windows_path(value) for name, value in variables.items()}
        return super().command(*arguments, **converted)

    def ctest(self, *arguments, **options):
        ctest = self.cmake.with_stem("ctest")
        return self.run(ctest, "--test-dir", self.binary, *arguments, **options)
