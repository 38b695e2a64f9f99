# Stands in for CMake's module of this name: see ../apply/Hooks.cmake.
_cuda_arch_auto_use(apply/Hooks apply/Identify)

_cuda_arch_auto_hooks(OFF)
_cuda_arch_auto_before_identification()
include(CMakeDetermineCUDACompiler)
set_property(GLOBAL PROPERTY _cuda_arch_auto.untested.CUDA TRUE)
_cuda_arch_auto_after_identification()
_cuda_arch_auto_hooks(ON)
