// Fills the inputs, and compares a kernel's result with CUB's.
#pragma once

#include <cuda_arch_auto/kernels.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <memory>
#include <vector>

#include "subject.h"

namespace benchmark {

using Buffer = std::unique_ptr<char, decltype(&cudaFree)>;

inline Buffer allocate(std::size_t bytes) {
  void* memory = nullptr;
  check(cudaMalloc(&memory, bytes));
  return {static_cast<char*>(memory), cudaFree};
}

// The finaliser of SplitMix64.
__device__ inline std::uint64_t random_bits(std::uint64_t counter) {
  std::uint64_t x = counter * 0x9E3779B97F4A7C15;
  x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9;
  x = (x ^ x >> 27) * 0x94D049BB133111EB;
  return x ^ x >> 31;
}

// Eight bytes of data. Floating-point values are finite, with random significands.
__device__ inline std::uint64_t draw(Data data, std::uint64_t counter) {
  std::uint64_t bits = random_bits(counter);
  switch (data) {
    case Data::skewed_bytes:  // each bit is set one time in 16, so 60% of the bytes are 0
      for (int i = 0; i < 3; ++i) { bits &= random_bits(~(counter * 3 + i)); }
      return bits;
    case Data::constant_bytes:
      return 0x2A2A2A2A2A2A2A2A;
    case Data::halves:
      return bits & 0xBFFFBFFFBFFFBFFF;
    case Data::floats:
      return (bits & 0x00FFFFFF00FFFFFF) | 0x3F0000003F000000;
    case Data::doubles:
      return bits >> 11 | 0x3FE0000000000000;
    default:
      return bits;
  }
}

constexpr std::size_t helper_blocks = 4096;
constexpr std::size_t helper_threads = 256;

static __global__ void fill_kernel(std::uint64_t* words, std::size_t count, Data data, std::uint64_t seed) {
  for (std::size_t i = blockIdx.x * helper_threads + threadIdx.x; i < count; i += helper_blocks * helper_threads) {
    words[i] = draw(data, (seed << 40) + i);
  }
}

static __global__ void compare_kernel(const char* a, const char* b, std::size_t count, int* differs) {
  for (std::size_t i = blockIdx.x * helper_threads + threadIdx.x; i < count; i += helper_blocks * helper_threads) {
    if (a[i] != b[i]) { atomicOr(differs, 1); }
  }
}

inline void fill(char* memory, std::size_t bytes, Data data, std::uint64_t seed) {
  auto* words = reinterpret_cast<std::uint64_t*>(memory);
  fill_kernel<<<helper_blocks, helper_threads>>>(words, bytes / sizeof *words, data, seed);
  check(cudaGetLastError());
}

template <class T>
std::vector<T> download(const void* memory, std::size_t count = 1) {
  std::vector<T> values(count);
  check(cudaMemcpy(values.data(), memory, count * sizeof(T), cudaMemcpyDeviceToHost));
  return values;
}

inline bool same_bytes(const void* a, const void* b, std::size_t bytes) {
  const Buffer differs = allocate(sizeof(int));
  check(cudaMemset(differs.get(), 0, sizeof(int)));
  compare_kernel<<<helper_blocks, helper_threads>>>(static_cast<const char*>(a), static_cast<const char*>(b), bytes,
                                                    reinterpret_cast<int*>(differs.get()));
  check(cudaGetLastError());
  return download<int>(differs.get())[0] == 0;
}

template <class T>
bool close(const void* a, const void* b, double tolerance) {
  const double expected = download<T>(b)[0];
  return std::fabs(download<T>(a)[0] - expected) <= tolerance * std::fabs(expected);
}

inline bool agree(const Subject& subject, const void* ours, const void* cub, std::size_t count) {
  switch (subject.result) {
    case Result::bins: {
      const auto wide = download<std::uint64_t>(ours, cuda_arch_auto::histogram_bins);
      const auto narrow = download<unsigned>(cub, wide.size());
      return std::equal(wide.begin(), wide.end(), narrow.begin());
    }
    case Result::integer:
      return same_bytes(ours, cub, sizeof(std::int64_t));
    case Result::float_sum:
      return close<float>(ours, cub, 1e-5);
    case Result::double_sum:
      return close<double>(ours, cub, 1e-13);
    default:
      return same_bytes(ours, cub, count * subject.element_bytes);
  }
}

}  // namespace benchmark
