"""A stand-in for libcuda.so.1, which the tests put on LD_LIBRARY_PATH."""

import subprocess
from pathlib import Path


class StandInDriver:
    def __init__(self, directory):
        self.library = directory / "libcuda.so.1"
        source = Path(__file__).with_suffix(".cpp")
        subprocess.run(["g++", "-shared", "-fPIC", source, "-o", self.library], check=True)

    def __call__(self, *gpus, version="13.0", name="Stand-in GPU", **behaviour):
        """The environment for a machine with `gpus`, such as "8.6". GPU n has a UUID of bytes n.

        A keyword that names a call, as in cuInit=803, makes it fail with that code, "hang" or
        "crash". The others: CHATTER=1 prints on every call, COUNT=n is the number of devices to
        claim, BUSY=n refuses a context on device n, IDLE=1 launches nothing, LOG=file lists calls.
        """
        major, minor = version.split(".")
        settings = {
            "GPUS": ",".join(gpus),
            "VERSION": int(major) * 1000 + int(minor) * 10,
            "NAME": name,
            **behaviour,
        }
        environment = {f"STAND_IN_CUDA_{key}": str(value) for key, value in settings.items()}
        return {**environment, "LD_LIBRARY_PATH": str(self.library.parent)}
