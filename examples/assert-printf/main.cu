// printf and assert in device code. The second launch fails its assertion on purpose.
#undef NDEBUG  // keep the assertion in release builds
#include <cassert>
#include <cstdio>

__global__ void print_squares(unsigned limit) {
  assert(threadIdx.x < limit);
  printf("thread %u: %u\n", threadIdx.x, threadIdx.x * threadIdx.x);
}

// Device output appears, and a failed assertion is reported, only when the host waits.
cudaError_t run(unsigned threads, unsigned limit) {
  print_squares<<<1, threads>>>(limit);
  const cudaError_t error = cudaGetLastError();
  return error != cudaSuccess ? error : cudaDeviceSynchronize();
}

int main() {
  const cudaError_t first = run(4, 4);
  const cudaError_t second = run(1, 0);
  if (first != cudaSuccess || second != cudaErrorAssert) {
    std::fprintf(stderr, "unexpected: %s, then %s\n", cudaGetErrorString(first), cudaGetErrorString(second));
    return 1;
  }
  std::puts("the assertion stopped the second launch");
}
