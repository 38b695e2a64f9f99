// A file that takes long to compile. The program prints how many milliseconds its kernels take.
#include <thrust/execution_policy.h>
#include <thrust/sort.h>

#include <cstdio>

#include "product.cuh"

PRODUCTS(8);
PRODUCTS(16);
PRODUCTS(24);
PRODUCTS(32);
PRODUCTS(40);

constexpr int size = 2048;
constexpr int count = 1 << 26;

__global__ void add(const float* a, const float* b, float* c) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  c[i] = a[i] + b[i];
}

__global__ void scramble(unsigned* keys) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  keys[i] = i * 2654435761U;
}

template <typename Work>
void print_time(const char* name, Work work) {
  constexpr int rounds = 5;
  cudaEvent_t start = nullptr;
  cudaEvent_t end = nullptr;
  cudaEventCreate(&start);
  cudaEventCreate(&end);
  work();
  cudaEventRecord(start);
  for (int round = 0; round < rounds; ++round) { work(); }
  cudaEventRecord(end);
  cudaEventSynchronize(end);
  float milliseconds = 0;
  cudaEventElapsedTime(&milliseconds, start, end);
  std::printf("%s: %f\n", name, milliseconds / rounds);
}

int main() {  // NOLINT(bugprone-exception-escape): an error of Thrust is to end the program.
  float* a = nullptr;
  if (cudaMalloc(&a, sizeof(float) * 3 * count) != cudaSuccess) { return 1; }
  cudaMemset(a, 0, sizeof(float) * 3 * count);
  float* b = a + count;
  float* c = b + count;
  print_time("vector add", [=] { add<<<count / 256, 256>>>(a, b, c); });
  print_time("matrix product",
             [=] { product<8, 8, 16><<<dim3(size / side / 8, size / side / 8), dim3(side, side)>>>(a, b, c, size); });
  print_time("Thrust sort", [keys = reinterpret_cast<unsigned*>(c)] {
    scramble<<<count / 256, 256>>>(keys);
    thrust::sort(thrust::device, keys, keys + count);
  });
  return cudaGetLastError() == cudaSuccess ? 0 : 1;
}
