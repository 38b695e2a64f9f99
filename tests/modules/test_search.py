"""Finding and choosing among toolkits, all simulated."""

import shutil

import pytest

from support.decision import decide
from support.stand_in_toolkit import built_for, make_toolkit


def chosen(project):
    return project.report["toolkit"]["version"]


def offer(*roots):
    return ";".join(map(str, roots))


@pytest.mark.parametrize(
    ("releases", "gpu", "driver_cuda", "expected"),
    [
        ("13.0 12.9", "6.1", "13.0", "12.9"),
        ("12.4 13.0", "10.0", "13.0", "13.0"),
        ("11.8 12.4", "8.6", "13.0", "11.8"),
        ("13.0 12.4", "8.6", "12.2", "12.4"),
        ("13.0 11.8 12.4", "12.0", "12.8", "11.8"),
        ("13.0 8.0", "2.1", "9.1", "8.0"),
    ],
)
def test_first_with_sass_wins_else_first_with_ptx(
    project, simulated, releases, gpu, driver_cuda, expected
):
    roots = map(simulated, releases.split())
    project.configure(SEARCH_PATH=offer(*roots), MACHINE=project.machine(gpu, driver=driver_cuda))
    assert chosen(project) == expected
    assert all(entry["reason"] for entry in project.report["rejected"])


def test_future_release_is_asked_what_it_can_do(project, simulated):
    root = simulated("15.1", targets="90 140 140a 143")
    project.configure(SEARCH_PATH=root, MACHINE=project.machine("14.1", driver="15.1"))
    project.build()
    assert built_for(project.binary / "app") == {"sm_140", "compute_140"}


def test_order_of_the_usual_places(project, simulated):
    places = {"CUDA_HOME": "11.8", "CUDA_PATH": "12.0", "CONDA_PREFIX": "12.4"}
    project.env |= {name: simulated(release) for name, release in places.items()}
    project.env["PATH"] += f":{simulated('12.9')}/bin"
    for name, release in [*places.items(), ("PATH", "12.9")]:
        assert not project.fresh().configure(TARGETS="80").warns
        assert chosen(project) == release
        del project.env[name]


def test_the_toolkit_of_visual_studio_comes_first(project, simulated):
    project.env |= {"CUDA_PATH": simulated("13.0"), "CUDA_PATH_V12_4": simulated("12.4")}
    report = decide(project, TARGETS="80", CMAKE_VS_PLATFORM_TOOLSET_CUDA="12.4")
    assert report["toolkit"]["version"] == "12.4"


def test_other_installed_toolkits_go_newest_first(project, tmp_path):
    for name, release in [("a", "9.2"), ("b", "10.2"), ("c", "10.1")]:
        make_toolkit(tmp_path / "miniforge3/envs" / name, release)
    project.configure(TARGETS="30", env={"HOME": tmp_path})
    assert chosen(project) == "10.2"


def test_passing_over_cuda_home_warns_with_the_reason_and_the_pin(project, simulated):
    env = {"CUDA_HOME": simulated("13.0"), "PATH": f"/usr/bin:/bin:{simulated('12.9')}/bin"}
    result = project.configure(MACHINE=project.machine("7.0"), env=env)
    assert result.says("CUDA_HOME", "no longer supports", "-DCUDA_ARCH_AUTO_TOOLKIT=").warns


def test_components_and_version_pins_narrow_the_choice(project, simulated):
    roots = simulated("13.0"), simulated("12.9"), simulated("12.4", libraries=("cufft",))
    project.env["CUDA_ARCH_AUTO_SEARCH_PATH"] = offer(*roots)
    for inputs, expected in [
        ({"COMPONENTS": "cuFFTW, CUDA::cudart_static"}, "12.4"),
        ({"TOOLKIT": "12"}, "12.9"),
        ({"TOOLKIT": " CUDA 12.4.1 "}, "12.4"),
        ({"TOOLKIT": "11.8...12.4"}, "12.4"),
    ]:
        project.fresh().configure(**inputs)
        assert chosen(project) == expected
    project.fresh().refuse(COMPONENTS="cublas").says("lacks cublas", "libcublas-dev", *roots)
    project.refuse(COMPONENTS="", TOOLKIT="11").says("nvidia-cuda-toolkit", "archive")
    project.refuse(TOOLKIT="12.6", PRESET="cuda-12.6").says(
        "CUDA_ARCH_AUTO_DOWNLOAD=ON cmake --workflow --preset cuda-12.6"
    )


def test_refusal_says_what_each_place_lacked(project, simulated, tmp_path):
    wheel = tmp_path / "venv/lib/python3.12/site-packages/nvidia/cuda_nvcc/bin"
    wheel.mkdir(parents=True)
    (wheel / "ptxas").touch()
    headless = make_toolkit(tmp_path / "headless", "12.4")
    shutil.rmtree(headless / "include")
    mixed = simulated("12.9", runtime="12.4"), simulated("12.9", ptxas="11.8")
    project.refuse(SEARCH_PATH=offer("/nowhere", tmp_path / "venv", headless, *mixed)).says(
        "/nowhere (from CUDA_ARCH_AUTO_SEARCH_PATH): It does not exist",
        "ptxas but no nvcc",
        "no runtime headers",
        "cuda_runtime_api.h is from 12.4",
        "ptxas is from 11.8",
        "-DCUDA_ARCH_AUTO_DOWNLOAD=ON",
    )


def test_gpu_that_no_toolkit_serves_names_the_way_out(quick):
    quick.refuse(MACHINE=quick.machine("5.0", "8.6")).says(
        "Test GPU (5.0)", "CUDA 12.9", "-DCMAKE_CUDA_ARCHITECTURES=86"
    )


def test_pins_are_checked_and_never_replaced(project, simulated):
    old, new = simulated("12.4"), simulated("13.0")
    project.env["CUDA_HOME"] = old
    project.refuse(CUDAToolkit_ROOT=new, TARGETS="70").says("CUDAToolkit_ROOT pins", "12.9")
    project.refuse(TARGETS="80", env={"CUDACXX": old / "bin/nvcc"}).says("two pins", old, new)
    project.refuse(TOOLKIT="12").says("CUDA_ARCH_AUTO_TOOLKIT asks for 12")
    project.refuse(TOOLKIT="", CMAKE_CUDA_COMPILER="/no/nvcc").says("does not exist", "/no/nvcc")
    project.configure(CMAKE_CUDA_COMPILER=new / "bin/nvcc", TOOLKIT="13")
    assert chosen(project) == "13.0"


@pytest.mark.usefixtures("each_cmake")
@pytest.mark.parametrize("kind", ["link", "wrapper"])
@pytest.mark.parametrize("is_pinned", [False, True])
def test_nvcc_behind_a_link_or_wrapper(project, simulated, tmp_path, kind, is_pinned):
    real, front = simulated("12.4") / "bin/nvcc", tmp_path / "nvcc"
    if kind == "link":
        front.symlink_to(real)
    else:
        front.write_text(f'#!/bin/sh\nexec "{real}" "$@"\n')
        front.chmod(0o755)
    project.env["PATH"] += f":{tmp_path}"
    for _ in range(2):
        project.configure("-DMINE=kept", CMAKE_CUDA_COMPILER=front if is_pinned else None).says(
            "12.4"
        )
    project.build()
    assert project.report["toolkit"]["nvcc"] == str(real)


def test_hpc_sdk_gets_the_math_libraries_of_its_own_release(project, tmp_path):
    sdk = tmp_path / "Linux_x86_64/24.5"
    for release in ("11.8", "12.4"):
        make_toolkit(sdk / "cuda" / release, release)
        math = make_toolkit(sdk / "math_libs" / release, release, libraries=["cufft"])
        for part in [*math.glob("lib64/libcuda*"), *math.glob("include/cuda*")]:
            part.unlink()
    project.lists(
        "include(CudaArchAuto)\nproject(app CXX CUDA)\nfind_package(CUDAToolkit REQUIRED)\n"
        "add_executable(app main.cu)\ntarget_link_libraries(app CUDA::cufft)"
    )
    project.write("main.cu", "#include <cufft.h>\nint main() {}")
    project.configure(SEARCH_PATH=sdk, COMPONENTS="cufft", TARGETS="35")
    project.build("--verbose").says(sdk / "math_libs/11.8/lib64/libcufft.so")
