cmake_minimum_required(VERSION 3.20)

list(APPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_SOURCE_DIR}/../../cmake")
include(CudaArchAuto)
project(device_query CXX CUDA)

add_executable(device_query main.cu)

# `cmake --build <dir> --target device_query-dump` shows the SASS and PTX that were embedded.
cuda_arch_auto_add_dump(device_query)

enable_testing()
cuda_arch_auto_add_test(NAME examples.device-query COMMAND device_query)
