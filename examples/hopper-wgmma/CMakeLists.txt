cmake_minimum_required(VERSION 3.20)

list(APPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_SOURCE_DIR}/../../cmake")
include(CudaArchAuto)
project(hopper_wgmma CXX CUDA)

add_executable(hopper_wgmma main.cu portable.cu)

# Built for 90a alone, and only if the list has a Hopper GPU. CUDA_ARCH_AUTO_HAS_WGMMA tells main.cu.
cuda_arch_auto_sources(hopper_wgmma REQUIRES wgmma SOURCES hopper.cu)

enable_testing()
cuda_arch_auto_add_test(NAME examples.hopper-wgmma COMMAND hopper_wgmma)
