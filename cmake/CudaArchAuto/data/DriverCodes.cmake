# The driver's error codes that a user can do something about. Sources: cuda.h, and for 500
# NVIDIA's notice on driver 555 in the Container Toolkit's tracker.

# gersemi: off
_cuda_arch_auto_table(
  driver_codes COLUMNS code meaning fix
  ROWS
    "-1  | it is the stub of an old toolkit, not a driver           | Take its directory off LD_LIBRARY_PATH."
    "2   | the GPU is out of memory                                 | Free some of its memory."
    "3   | the driver could not be initialised                      | Check that nvidia-smi works."
    "34  | it is a stub for linking, not a driver                   | Take its directory off LD_LIBRARY_PATH."
    "35  | the driver is too old                                    | Update the driver."
    "46  | the GPU is busy, or its compute mode forbids it          | See its processes and compute mode in nvidia-smi."
    "100 | it found no device                                       | Check that nvidia-smi lists a GPU."
    "102 | the virtual GPU has no licence                           | Check the vGPU licence."
    "200 | the kernel image is invalid                              | Update the driver."
    "209 | no kernel image is available for the GPU                 | Build for this GPU, or unset CUDA_FORCE_PTX_JIT."
    "218 | the driver could not compile the PTX                     | Use a toolkit that builds SASS for this GPU."
    "221 | the driver's PTX compiler is missing                     | Reinstall the driver, or use a toolkit that builds SASS for this GPU."
    "222 | the PTX is newer than the driver                         | Update the driver, or use an older toolkit."
    "223 | PTX compilation is switched off                          | Unset CUDA_DISABLE_PTX_JIT."
    "304 | a call to the operating system failed                    | Check that the sandbox or container may use /dev/nvidia*."
    "500 | a part of the driver is missing                          | In a container on WSL, update to Docker Desktop 4.31 or NVIDIA Container Toolkit 1.14.4, or later. Elsewhere, reinstall the driver."
    "802 | a daemon that the driver needs is not running            | Start the fabric manager."
    "803 | its version does not match the kernel module's           | Reboot after the driver's upgrade, or remove the stale library."
    "804 | it is a compatibility library that this GPU cannot use   | Take the compat directory off the library path."
    "805 | the MPS daemon cannot be reached                         | Start the daemon, or unset CUDA_MPS_PIPE_DIRECTORY."
    "999 | the driver met an unknown error                          | Reload the nvidia_uvm module, or reboot."
)
# gersemi: on
