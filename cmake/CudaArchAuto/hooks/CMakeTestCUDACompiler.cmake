# Stands in for CMake's module of this name: see ../apply/Hooks.cmake.
_cuda_arch_auto_use(apply/Hooks apply/Identify)

_cuda_arch_auto_hooks(OFF)
if(CMAKE_VERSION VERSION_GREATER_EQUAL 3.24 AND NOT CMAKE_CUDA_COMPILER_FORCED)
  include("${CMAKE_ROOT}/Modules/CMakeDetermineCompilerABI.cmake")
  cmake_determine_compiler_abi(CUDA "${CMAKE_ROOT}/Modules/CMakeCUDACompilerABI.cu")
  _cuda_arch_auto_replace_gpu_query()
endif()
include(CMakeTestCUDACompiler)
set_property(GLOBAL PROPERTY _cuda_arch_auto.untested.CUDA FALSE)
_cuda_arch_auto_after_test()
