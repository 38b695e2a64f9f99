// Shows whether a toolkit and a host compiler work together. Pairs that pass nvcc's version check
// can still fail on these headers.
//
// The device pass has the same parser and would only repeat the work, so it gets an empty file:
// the command line defines the guard of cuda_runtime.h, which nvcc includes by itself.

#ifndef __CUDA_ARCH__

#ifdef __NVCC__
#undef __CUDA_RUNTIME_H__
#endif
#include <cuda_runtime.h>

#include <chrono>
#include <cmath>
#include <functional>

// nvcc only warns if the host compiler lacks the standard, and an old library lacks its headers.
#if TRIAL_STANDARD >= 17
#include <optional>
static_assert(std::optional<int>(1).has_value(), "");
#endif
#if TRIAL_STANDARD >= 20
#include <concepts>
static_assert(std::integral<int>);
#endif

#if defined(__CUDACC_VER_MAJOR__) && CUDART_VERSION != __CUDACC_VER_MAJOR__ * 1000 + __CUDACC_VER_MINOR__ * 10
#error "cuda_runtime.h belongs to another CUDA release than nvcc"
#endif

cudaError_t trial_call() {
  const std::function<cudaError_t()> call = [] { return cudaGetLastError(); };
  return call();
}

// For partner.cpp: compilers that disagree about the C++ library do so about std::string.
#ifdef WITH_PARTNER
#include <string>

std::string trial_text() { return cudaGetErrorString(trial_call()); }
#endif

#endif
