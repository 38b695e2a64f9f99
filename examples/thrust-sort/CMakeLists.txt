cmake_minimum_required(VERSION 3.20)

list(APPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_SOURCE_DIR}/../../cmake")
include(CudaArchAuto)
project(thrust_sort CXX CUDA)

# nvcc finds its own Thrust, wherever the release keeps it.
add_executable(thrust_sort main.cu)

enable_testing()
cuda_arch_auto_add_test(NAME examples.thrust-sort COMMAND thrust_sort)
