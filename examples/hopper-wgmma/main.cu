// Runs the portable kernel everywhere, and the wgmma one where it was built and the GPU is a
// Hopper.
#include <cstdio>
#include <cstdlib>
#include <random>

#include "product.h"

void check(cudaError_t error) {
  if (error != cudaSuccess) {
    std::fprintf(stderr, "CUDA error: %s\n", cudaGetErrorString(error));
    std::exit(1);
  }
}

bool verify(const char* name, void (*multiply)(Product*)) {
  Product p = {};
  std::mt19937 random;
  for (int k = 0; k < depth; ++k) {
    for (auto& row : p.a) { row[k] = static_cast<signed char>(random()); }
    for (auto& row : p.b) { row[k] = static_cast<signed char>(random()); }
  }

  Product* on_gpu = nullptr;
  check(cudaMalloc(&on_gpu, sizeof p));
  check(cudaMemcpy(on_gpu, &p, sizeof p, cudaMemcpyHostToDevice));
  multiply(on_gpu);
  check(cudaGetLastError());
  check(cudaMemcpy(&p, on_gpu, sizeof p, cudaMemcpyDeviceToHost));
  check(cudaFree(on_gpu));

  int wrong = 0;
  for (int i = 0; i < rows * columns; ++i) {
    int expected = 0;
    for (int k = 0; k < depth; ++k) { expected += p.a[i / columns][k] * p.b[i % columns][k]; }
    wrong += p.c[i / columns][i % columns] != expected;
  }
  std::printf("%s: %d elements wrong\n", name, wrong);
  return wrong == 0;
}

int main() {
  bool right = verify("portable", multiply_portable);
#if CUDA_ARCH_AUTO_HAS_WGMMA
  cudaDeviceProp gpu{};
  check(cudaGetDeviceProperties(&gpu, 0));
  // Code for 90a runs on exactly 9.0, and not on later GPUs.
  if (gpu.major == 9 && gpu.minor == 0) {
    right = verify("wgmma", multiply_hopper) && right;
  } else {
    std::printf("wgmma: built, but %s cannot run it\n", gpu.name);
  }
#else
  std::puts("wgmma: not built");
#endif
  return right ? 0 : 1;
}
