// Sorts on the GPU with Thrust, which throws if it finds no code for the GPU.
#include <thrust/copy.h>
#include <thrust/device_vector.h>
#include <thrust/sort.h>

#include <algorithm>
#include <cstdio>
#include <exception>
#include <random>
#include <vector>

int main() try {
  std::vector<unsigned> keys(1 << 20);
  std::generate(keys.begin(), keys.end(), std::mt19937());

  thrust::device_vector<unsigned> on_gpu(keys);
  thrust::sort(on_gpu.begin(), on_gpu.end());
  std::vector<unsigned> sorted(keys.size());
  thrust::copy(on_gpu.begin(), on_gpu.end(), sorted.begin());

  std::sort(keys.begin(), keys.end());
  const bool same = sorted == keys;
  std::printf("%zu keys: %s std::sort\n", keys.size(), same ? "the same as" : "different from");
  return same ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
