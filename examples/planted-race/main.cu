// A missing barrier that an ordinary test does not notice, and racecheck does.
#include <cstdio>

constexpr int threads = 64;

__device__ int seen[threads];

// Each thread updates its own slot, then reads one that belongs to the other warp.
__global__ void rotate() {
  __shared__ volatile int slots[threads];
  slots[threadIdx.x] = 1;
  __syncthreads();
  slots[threadIdx.x] = 2;
  // The planted fault: __syncthreads() belongs here.
  seen[threadIdx.x] = slots[(threadIdx.x + threads / 2) % threads];
}

int main() {
  int values[threads] = {};
  rotate<<<1, threads>>>();
  cudaError_t error = cudaGetLastError();
  if (error == cudaSuccess) { error = cudaMemcpyFromSymbol(values, seen, sizeof values); }
  // The old value and the new one both look plausible, which is how such a race survives.
  int plausible = 0;
  for (const int value : values) { plausible += value == 1 || value == 2; }
  std::printf("%d of %d values look right (%s)\n", plausible, threads, cudaGetErrorString(error));
  return plausible == threads ? 0 : 1;
}
