// A kernel, its counterpart in CUB, and what it must reach on 1 GiB.
#pragma once

#include <cuda_runtime_api.h>

#include <array>
#include <cstddef>
#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

namespace benchmark {

inline void check(cudaError_t error) {
  if (error != cudaSuccess) { throw std::runtime_error(cudaGetErrorString(error)); }
}

struct Arguments {
  std::array<const void*, 3> in;
  void* out;
  std::size_t count;
  void* scratch;  // CUB's temporary storage, allocated ahead so that it is not timed
  cudaStream_t stream;
};

constexpr std::size_t scratch_bytes = std::size_t{64} << 20;

using Call = std::function<cudaError_t(const Arguments&)>;

enum class Data { bytes, skewed_bytes, constant_bytes, halves, floats, doubles };
enum class Result { elements, bins, integer, float_sum, double_sum };

// The least speed, as multiples of CUB's and of the copy's bandwidth; 0 asks for nothing.
struct Target {
  double of_cub;
  double of_copy;
};

struct Subject {
  std::string name;
  Data data;
  Result result;
  std::size_t element_bytes;
  std::size_t arity;
  Target target;
  Call ours;
  Call cub;
};

std::vector<Subject> all_subjects();

}  // namespace benchmark
