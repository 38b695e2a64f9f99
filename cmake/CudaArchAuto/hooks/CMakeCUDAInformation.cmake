# Stands in for CMake's module of this name: see ../apply/Hooks.cmake.
_cuda_arch_auto_use(apply/Hooks apply/Identify)

_cuda_arch_auto_hooks(OFF)
include(CMakeCUDAInformation)
_cuda_arch_auto_after_information()
