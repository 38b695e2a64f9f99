cmake_minimum_required(VERSION 3.20)

list(APPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_SOURCE_DIR}/../../cmake")
include(CudaArchAuto)
project(tiled_matmul CXX CUDA)

add_executable(tiled_matmul main.cu)

# Three tests: the program alone, and under each tool.
enable_testing()
cuda_arch_auto_add_test(NAME examples.tiled-matmul COMMAND tiled_matmul SANITIZE memcheck racecheck)
