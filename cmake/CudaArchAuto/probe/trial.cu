// Shows whether a toolkit and a host compiler work together. Pairs that pass nvcc's version check
// can still fail on these headers. The device pass has the same parser, so it is spared them.

#include <cuda_runtime.h>

#if defined(__CUDACC_VER_MAJOR__) && \
    CUDART_VERSION != __CUDACC_VER_MAJOR__ * 1000 + __CUDACC_VER_MINOR__ * 10
#error "cuda_runtime.h belongs to another CUDA release than nvcc"
#endif

__global__ void trial_kernel(float* value) { *value += 1; }

#ifndef __CUDA_ARCH__
#include <chrono>
#include <cmath>
#include <functional>

void trial_launch(float* value) {
  const std::function<void()> launch = [value] { trial_kernel<<<1, 1>>>(value); };
  launch();
}

// For partner.cpp: compilers that disagree about the C++ library do so about std::string.
#ifdef WITH_PARTNER
#include <string>

std::string trial_text() { return cudaGetErrorString(cudaGetLastError()); }
#endif
#endif
