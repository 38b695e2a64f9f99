// Estimates pi by counting the cells of a square grid whose centres lie in a quarter circle.
#include <cmath>
#include <cstdio>

constexpr int side = 512;

__device__ int inside;

__global__ void count_cells() {
  const float x = blockIdx.x + 0.5F;
  const float y = threadIdx.x + 0.5F;
  if (x * x + y * y < side * side) { atomicAdd(&inside, 1); }
}

int main() {
  count_cells<<<side, side>>>();
  int cells = 0;
  cudaError_t error = cudaGetLastError();
  if (error == cudaSuccess) { error = cudaMemcpyFromSymbol(&cells, inside, sizeof cells); }
  const double pi = 4.0 * cells / (side * side);
  std::printf("pi is about %.4f (%s)\n", pi, cudaGetErrorString(error));
  return std::fabs(pi - std::acos(-1.0)) < 1e-3 ? 0 : 1;
}
