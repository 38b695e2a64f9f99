// Prints each GPU, and the architecture of the code that really ran on it.
#include <cstdio>

__device__ int compiled_for;

__global__ void report() {
#ifdef __CUDA_ARCH__
  compiled_for = __CUDA_ARCH__ / 10;
#endif
}

cudaError_t run_on(int gpu, int& architecture) {
  cudaError_t error = cudaSetDevice(gpu);
  if (error == cudaSuccess) {
    report<<<1, 1>>>();
    error = cudaGetLastError();
  }
  return error != cudaSuccess ? error : cudaMemcpyFromSymbol(&architecture, compiled_for, sizeof(int));
}

bool query(int gpu) {
  cudaDeviceProp properties{};
  int architecture = 0;
  cudaError_t error = cudaGetDeviceProperties(&properties, gpu);
  if (error == cudaSuccess) {
    std::printf("GPU %d: %s, capability %d.%d, %d multiprocessors, %zu MiB\n", gpu, properties.name, properties.major,
                properties.minor, properties.multiProcessorCount, properties.totalGlobalMem >> 20);
    error = run_on(gpu, architecture);
  }
  if (error != cudaSuccess) {
    std::printf("  nothing ran on GPU %d: %s\n", gpu, cudaGetErrorString(error));
    return false;
  }
  std::printf("  ran code compiled for compute_%d\n", architecture);
  return architecture != 0;
}

int main() {
  int gpus = 0;
  const cudaError_t error = cudaGetDeviceCount(&gpus);
  if (error != cudaSuccess) {
    std::fprintf(stderr, "no GPU: %s\n", cudaGetErrorString(error));
    return 1;
  }
  int failures = 0;
  for (int gpu = 0; gpu < gpus; ++gpu) { failures += query(gpu) ? 0 : 1; }
  return failures == 0 ? 0 : 1;
}
