cmake_minimum_required(VERSION 3.20...4.4)

# Inside another project, as with FetchContent, this only makes include(CudaArchAuto) work there.
if(NOT CMAKE_CURRENT_SOURCE_DIR STREQUAL CMAKE_SOURCE_DIR)
  set(CMAKE_MODULE_PATH ${CMAKE_MODULE_PATH} "${CMAKE_CURRENT_SOURCE_DIR}/cmake" PARENT_SCOPE)
  return()
endif()

list(APPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_SOURCE_DIR}/cmake")
include(CudaArchAuto)
project(
  CudaArchAuto
  VERSION ${CUDA_ARCH_AUTO_VERSION}
  DESCRIPTION "Finds the CUDA toolkit, probes the GPU and sets the architectures"
  LANGUAGES CXX
)

option(CUDA_ARCH_AUTO_BUILD_KERNELS "Build the kernels and their tests, which need a toolkit" ON)
option(CUDA_ARCH_AUTO_BUILD_EXAMPLES "Build the examples along with the kernels" ON)
option(CUDA_ARCH_AUTO_BUILD_BENCHMARKS "Build the benchmark of the kernels" OFF)
option(CUDA_ARCH_AUTO_BUILD_CLI "Build the cuda-arch-auto command" OFF)
option(CUDA_ARCH_AUTO_SANITIZE "Also run the GPU tests under compute-sanitizer" OFF)

enable_testing()

if(CUDA_ARCH_AUTO_BUILD_KERNELS)
  enable_language(CUDA)
  add_subdirectory(kernels)
  add_subdirectory(tests/kernels)
  if(CUDA_ARCH_AUTO_BUILD_EXAMPLES)
    add_subdirectory(examples)
  endif()
  if(CUDA_ARCH_AUTO_BUILD_BENCHMARKS)
    add_subdirectory(benchmarks/kernels)
  endif()
endif()
if(CUDA_ARCH_AUTO_BUILD_CLI)
  add_subdirectory(cli)
endif()
add_subdirectory(packaging)
