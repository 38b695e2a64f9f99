# Stands in for the module of this name: see ../EnableLanguage.cmake.
_cuda_arch_auto_use(intercept/EnableLanguage intercept/StandIns)

_cuda_arch_auto_stand_ins(language OFF)
if(CMAKE_VERSION VERSION_GREATER_EQUAL 3.24 AND NOT CMAKE_CUDA_COMPILER_FORCED)
  # The real module starts with this call too, and skips it once it has been made.
  include("${CMAKE_ROOT}/Modules/CMakeDetermineCompilerABI.cmake" OPTIONAL)
  if(COMMAND cmake_determine_compiler_abi AND DEFINED CUDA_ARCH_AUTO_GPUS)
    cmake_determine_compiler_abi(CUDA "${CMAKE_ROOT}/Modules/CMakeCUDACompilerABI.cu")
    # CMake would run this program to list the GPUs, with no time-out. The probe's answer takes its place.
    file(REMOVE "${CMAKE_PLATFORM_INFO_DIR}/CMakeDetermineCompilerABI_CUDA.bin")
    list(TRANSFORM CUDA_ARCH_AUTO_GPUS REPLACE "\\.(.)" "\\1-real" OUTPUT_VARIABLE CMAKE_CUDA_ARCHITECTURES_NATIVE)
  endif()
endif()
include(CMakeTestCUDACompiler)
_cuda_arch_auto_after_test()
