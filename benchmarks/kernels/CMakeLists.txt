if(
  CMAKE_CUDA_COMPILER_ID STREQUAL "NVIDIA"
  AND CMAKE_CUDA_COMPILER_VERSION VERSION_GREATER_EQUAL 12.9
)
  add_executable(kernel_benchmark kernel_benchmark.cu subjects.cu)
  target_link_libraries(kernel_benchmark PRIVATE CudaArchAuto::kernels)
  target_compile_features(kernel_benchmark PRIVATE cuda_std_17)
else()
  message(
    STATUS
    "kernel_benchmark is left out: it needs nvcc 12.9 or later, for cub::DeviceTransform"
  )
endif()
