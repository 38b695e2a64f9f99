# Stands in for CMake's module of this name: see ../../apply/Fast.cmake.

_cuda_arch_auto_hooks(OFF)
set(_cuda_arch_auto_language CXX)
include("${CMAKE_CURRENT_LIST_DIR}/../Test.cmake")
