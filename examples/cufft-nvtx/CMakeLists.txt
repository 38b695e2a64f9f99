cmake_minimum_required(VERSION 3.20)

list(APPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_SOURCE_DIR}/../../cmake")
set(CUDA_ARCH_AUTO_COMPONENTS cufft) # pass over toolkits that lack it
include(CudaArchAuto)
project(cufft_nvtx CXX CUDA)

find_package(CUDAToolkit REQUIRED)

add_executable(cufft_nvtx main.cu)
target_link_libraries(cufft_nvtx PRIVATE CUDA::cufft CudaArchAuto::nvtx)
set_target_properties(cufft_nvtx PROPERTIES CUDA_RUNTIME_LIBRARY Shared)

enable_testing()
cuda_arch_auto_add_test(NAME examples.cufft-nvtx COMMAND cufft_nvtx)
