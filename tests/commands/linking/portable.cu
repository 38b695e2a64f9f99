#include <cstdio>

#include "kernels.h"

#ifdef __CUDACC_RDC__
__device__ int twice(int value) { return 2 * value; }
#endif

__global__ void portable(int* result) { *result = twice(21); }

static void launch_portable(int* result) { portable<<<1, 1>>>(result); }

static bool is_right(const char* name, void (*launch)(int*)) {
  int value = 0;
  int* result = nullptr;
  cudaMalloc(&result, sizeof value);
  cudaMemset(result, 0, sizeof value);
  launch(result);
  cudaMemcpy(&value, result, sizeof value, cudaMemcpyDeviceToHost);
  cudaFree(result);
  std::printf("%s: %d, %s\n", name, value, cudaGetErrorString(cudaGetLastError()));
  return value == 42;
}

bool run_kernels() {
  int major = 0;
  cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, 0);
  bool right = is_right("portable", launch_portable);
#if CUDA_ARCH_AUTO_HAS_WGMMA
  right = right && (major != 9 || is_right("hopper", launch_hopper));
#endif
#if CUDA_ARCH_AUTO_HAS_TCGEN05
  right = right && (major != 10 || is_right("blackwell", launch_blackwell));
#endif
  return right;
}
