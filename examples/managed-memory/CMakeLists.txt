cmake_minimum_required(VERSION 3.20)

list(APPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_SOURCE_DIR}/../../cmake")
include(CudaArchAuto)
project(managed_memory CXX CUDA)

add_executable(managed_memory main.cu)
# Without OPTIONAL, a GPU that lacks the feature would stop the configure.
cuda_arch_auto_target(managed_memory REQUIRES managed_memory OPTIONAL)

enable_testing()
cuda_arch_auto_add_test(NAME examples.managed-memory COMMAND managed_memory REQUIRES managed_memory)
