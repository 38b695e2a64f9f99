// What the simulated toolkit offers: enough for CMake's own checks and for a small kernel.
#pragma once

// Written for each toolkit, with its CUDART_VERSION and the newest GCC that it lets through.
#include "cuda_runtime_api.h"

// NOLINTBEGIN(bugprone-reserved-identifier): these are CUDA's own names.
#define __global__
#define __device__
#define __host__
// NOLINTEND(bugprone-reserved-identifier)

enum cudaError_t { cudaSuccess = 0, cudaErrorNoDevice = 100 };

struct cudaDeviceProp {
  int major, minor;
};

extern "C" cudaError_t cudaRuntimeGetVersion(int* version);

inline cudaError_t cudaGetLastError() { return cudaErrorNoDevice; }
inline cudaError_t cudaDeviceSynchronize() { return cudaErrorNoDevice; }
inline cudaError_t cudaGetDeviceCount(int*) { return cudaErrorNoDevice; }
inline cudaError_t cudaGetDeviceProperties(cudaDeviceProp*, int) { return cudaErrorNoDevice; }
inline const char* cudaGetErrorString(cudaError_t) { return "the toolkit is simulated"; }

template <class Symbol>
cudaError_t cudaMemcpyFromSymbol(void*, const Symbol&, unsigned long) {
  return cudaErrorNoDevice;
}
