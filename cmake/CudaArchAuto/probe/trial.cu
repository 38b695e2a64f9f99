// Shows whether a toolkit and a host compiler work together. Pairs that pass nvcc's version check
// can still fail on these headers.

#include <cuda_runtime.h>

#include <chrono>
#include <cmath>
#include <functional>
#include <string>

#if defined(__CUDACC_VER_MAJOR__) && \
    CUDART_VERSION != __CUDACC_VER_MAJOR__ * 1000 + __CUDACC_VER_MINOR__ * 10
#error "cuda_runtime.h belongs to another CUDA release than nvcc"
#endif

__global__ void trial_kernel(float* value) { *value = std::sqrt(*value); }

std::string trial_text(float* value) {
  const std::function<void()> launch = [value] { trial_kernel<<<1, 1>>>(value); };
  launch();
  return cudaGetErrorString(cudaGetLastError());
}
