// The host and the GPU use one allocation and one variable, with no copies.
#include <cstdio>
#include <cstdlib>

__managed__ int odd_values = 0;

__global__ void triple(int* values, int count) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) {
    values[i] *= 3;
    atomicAdd(&odd_values, values[i] % 2);
  }
}

void check(cudaError_t error) {
  if (error != cudaSuccess) {
    std::fprintf(stderr, "CUDA error: %s\n", cudaGetErrorString(error));
    std::exit(1);
  }
}

int main() {
  const int count = 100000;
  int* values = nullptr;
  check(cudaMallocManaged(&values, count * sizeof(int)));
  for (int i = 0; i < count; ++i) { values[i] = i; }

  triple<<<(count + 255) / 256, 256>>>(values, count);
  check(cudaGetLastError());
  // Before 6.0, and on Windows, touching managed memory while a kernel runs is a crash.
  check(cudaDeviceSynchronize());

  int wrong = 0;
  for (int i = 0; i < count; ++i) { wrong += values[i] != 3 * i; }
  check(cudaFree(values));
  std::printf("%d values, %d odd, %d wrong\n", count, odd_values, wrong);
  return wrong == 0 && odd_values == count / 2 ? 0 : 1;
}
