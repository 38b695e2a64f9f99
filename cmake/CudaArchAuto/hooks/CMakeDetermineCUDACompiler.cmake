# Stands in for CMake's module of this name: see ../apply/Hooks.cmake.

_cuda_arch_auto_hooks(OFF)
_cuda_arch_auto_before_identification()
set(_cuda_arch_auto_language CUDA)
include("${CMAKE_CURRENT_LIST_DIR}/Determine.cmake")
_cuda_arch_auto_after_identification()
_cuda_arch_auto_hooks(ON)
