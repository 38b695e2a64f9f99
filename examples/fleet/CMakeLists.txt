cmake_minimum_required(VERSION 3.20)

list(APPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_SOURCE_DIR}/../../cmake")

# The machine that builds needs no GPU: these files stand for the ones that will run the program.
# `cuda-arch-auto probe -o <file>` writes one on each kind of node.
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR AND NOT DEFINED CUDA_ARCH_AUTO_MACHINE)
  file(GLOB CUDA_ARCH_AUTO_MACHINE CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/machines/*.json")
endif()
include(CudaArchAuto)
project(fleet CXX CUDA)

add_executable(fleet main.cu)

# GPUs are counted when ctest runs, so this skips on the login node and runs inside a job.
enable_testing()
cuda_arch_auto_add_test(NAME examples.fleet COMMAND fleet)
