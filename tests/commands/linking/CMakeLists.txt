# Each way to link a subset. The programs fail if a kernel that they were told of does not run.
cmake_minimum_required(VERSION 3.20)

include(CudaArchAuto)
project(linking CXX CUDA)
enable_testing()

add_library(host OBJECT main.cpp)

add_library(shared SHARED portable.cu)
cuda_arch_auto_sources(shared REQUIRES wgmma SOURCES hopper.cu)
add_executable(uses_shared $<TARGET_OBJECTS:host>)
target_link_libraries(uses_shared PRIVATE shared)

# The device link happens in the program, which knows nothing of wgmma. On a Hopper GPU it also has
# a subset that is for other GPUs.
add_library(separable STATIC portable.cu)
cuda_arch_auto_sources(separable REQUIRES wgmma SOURCES hopper.cu)
cuda_arch_auto_sources(separable REQUIRES tcgen05 SOURCES blackwell.cu)
set_property(TARGET separable PROPERTY CUDA_SEPARABLE_COMPILATION ON)
add_executable(uses_separable $<TARGET_OBJECTS:host>)
target_link_libraries(uses_separable PRIVATE separable)

cuda_arch_auto_add_dump(uses_separable)
cuda_arch_auto_add_test(NAME shared COMMAND uses_shared)
cuda_arch_auto_add_test(NAME separable COMMAND uses_separable REQUIRES wgmma SANITIZE memcheck)
