# Adds the kernel library as <name>. The tests build a second copy that takes every fallback.
function(_cuda_arch_auto_add_kernel_library name)
  set(here "${CMAKE_CURRENT_FUNCTION_LIST_DIR}")
  add_library(${name} STATIC "${here}/src/kernels.cu")
  target_include_directories(${name} PUBLIC "$<BUILD_INTERFACE:${here}/include>")
  # The public header names cudaStream_t and __half2, and plain C++ files include it.
  target_include_directories(${name} SYSTEM INTERFACE "$<BUILD_INTERFACE:${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES}>")
  # At least C++11, not exactly: nvcc 12.9 cannot parse libstdc++ 14 in that mode.
  target_compile_features(${name} PRIVATE cuda_std_11 INTERFACE cxx_std_11)
  set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
endfunction()

_cuda_arch_auto_add_kernel_library(cuda_arch_auto_kernels)
add_library(CudaArchAuto::kernels ALIAS cuda_arch_auto_kernels)
