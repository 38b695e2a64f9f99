cmake_minimum_required(VERSION 3.20)

list(APPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_SOURCE_DIR}/../../cmake")
include(CudaArchAuto)
project(minimal CXX CUDA)

add_executable(minimal main.cu)

enable_testing()
cuda_arch_auto_add_test(NAME examples.minimal COMMAND minimal)
