# Stands in for CMake's module of this name: see ../apply/Hooks.cmake.

_cuda_arch_auto_hooks(OFF)
set(_cuda_arch_auto_language CUDA)
include("${CMAKE_CURRENT_LIST_DIR}/Test.cmake")
_cuda_arch_auto_after_test()
