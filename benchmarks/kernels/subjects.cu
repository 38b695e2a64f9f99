// Each kernel beside the CUB call that does the same job.
#include <cuda_arch_auto/kernels.h>

#include <thrust/iterator/zip_iterator.h>
#include <cub/device/device_histogram.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_transform.cuh>
#include <cuda/std/functional>
#include <cuda/std/tuple>

#include <cstdint>
#include <utility>

#include "subject.h"

namespace benchmark {
namespace {

namespace kernels = cuda_arch_auto;
using Byte = std::uint8_t;

// Two timings of one kernel differ by up to 1%, so that much behind still counts as level.
constexpr Target level = {0.99, 0};
constexpr Target level_and_near_copy = {0.99, 0.95};

template <class T>
const T* input(const Arguments& a, std::size_t k) {
  return static_cast<const T*>(a.in[k]);
}

template <class T, class Out>
Call ours(cudaError_t (*kernel)(const T*, Out*, std::size_t, cudaStream_t)) {
  return [kernel](const Arguments& a) { return kernel(input<T>(a, 0), static_cast<Out*>(a.out), a.count, a.stream); };
}

template <class T, class Out>
Call ours(cudaError_t (*kernel)(const T*, const T*, Out*, std::size_t, cudaStream_t)) {
  return [kernel](const Arguments& a) {
    return kernel(input<T>(a, 0), input<T>(a, 1), static_cast<Out*>(a.out), a.count, a.stream);
  };
}

cudaError_t our_half2_fma(const Arguments& a) {
  return kernels::half2_fma(input<__half2>(a, 0), input<__half2>(a, 1), input<__half2>(a, 2),
                            static_cast<__half2*>(a.out), a.count, a.stream);
}

struct Add {
  template <class T>
  __device__ T operator()(T a, T b) const {
    return a + b;
  }
};

struct Fma {
  __device__ __half2 operator()(__half2 a, __half2 b, __half2 c) const { return __hfma2(a, b, c); }
};

struct AddSaturating {
  __device__ Byte operator()(Byte a, Byte b) const { return min(a + b, 255); }
};

struct Max {
  __device__ Byte operator()(Byte a, Byte b) const { return max(a, b); }
};

// CUB is given 32-bit counts, which are its fastest.
template <class T, class Op, std::size_t... K>
cudaError_t cub_transform(const Arguments& a) {
  return cub::DeviceTransform::Transform(cuda::std::make_tuple(input<T>(a, K)...), static_cast<T*>(a.out),
                                         static_cast<int>(a.count), Op(), a.stream);
}

template <class T>
cudaError_t cub_sum(const Arguments& a) {
  std::size_t bytes = scratch_bytes;
  return cub::DeviceReduce::Sum(a.scratch, bytes, input<T>(a, 0), static_cast<T*>(a.out), static_cast<int>(a.count),
                                a.stream);
}

cudaError_t cub_histogram(const Arguments& a) {
  constexpr int bins = kernels::histogram_bins;
  std::size_t bytes = scratch_bytes;
  return cub::DeviceHistogram::HistogramEven(a.scratch, bytes, input<Byte>(a, 0), static_cast<unsigned*>(a.out),
                                             bins + 1, 0, bins, static_cast<int>(a.count), a.stream);
}

// These take a pair of bytes, or a pair of words that hold four bytes each.
struct AbsDiff {
  template <class Pair>
  __device__ std::int64_t operator()(const Pair& pair) const {
    return __vsadu4(thrust::get<0>(pair), thrust::get<1>(pair));
  }
};

struct Product {
  template <class Pair>
  __device__ std::int64_t operator()(const Pair& pair) const {
    const int a = thrust::get<0>(pair);
    const int b = thrust::get<1>(pair);
#if __CUDA_ARCH__ >= 610
    return __dp4a(a, b, 0);
#else
    int total = 0;
    for (int shift = 0; shift < 32; shift += 8) {
      total += static_cast<std::int8_t>(a >> shift) * static_cast<std::int8_t>(b >> shift);
    }
    return total;
#endif
  }
};

template <class T, class Term>
cudaError_t cub_pair_sum_of(const Arguments& a) {
  std::size_t bytes = scratch_bytes;
  return cub::DeviceReduce::TransformReduce(a.scratch, bytes, thrust::make_zip_iterator(input<T>(a, 0), input<T>(a, 1)),
                                            static_cast<std::int64_t*>(a.out), static_cast<int>(a.count / sizeof(T)),
                                            cuda::std::plus<>(), Term(), std::int64_t{0}, a.stream);
}

// CUB gets whole words and the same intrinsic wherever the length and the alignment allow it.
template <class Term>
cudaError_t cub_pair_sum(const Arguments& a) {
  const auto address = [&](std::size_t k) { return reinterpret_cast<std::uintptr_t>(a.in[k]); };
  const bool words = (address(0) | address(1) | a.count) % sizeof(unsigned) == 0;
  return words ? cub_pair_sum_of<unsigned, Term>(a) : cub_pair_sum_of<Byte, Term>(a);
}

template <class Op>
Subject bytewise(const char* name, decltype(&kernels::byte_add) kernel, Target target) {
  return {name, Data::bytes, Result::elements, 1, 2, target, ours(kernel), cub_transform<Byte, Op, 0, 1>};
}

Subject histogram(const char* name, Data data, Target target) {
  return {name, data, Result::bins, 1, 1, target, ours(kernels::histogram), cub_histogram};
}

template <class T>
Subject sum(const char* name, Data data, Result result) {
  cudaError_t (*kernel)(const T*, T*, std::size_t, cudaStream_t) = kernels::sum;
  return {name, data, result, sizeof(T), 1, level_and_near_copy, ours(kernel), cub_sum<T>};
}

template <class Term>
Subject pair_sum(const char* name, Call call) {
  return {name, Data::bytes, Result::integer, 1, 2, level_and_near_copy, std::move(call), cub_pair_sum<Term>};
}

}  // namespace

std::vector<Subject> all_subjects() {
  return {
      {"vector_add", Data::floats, Result::elements, 4, 2, level, ours(kernels::vector_add),
       cub_transform<float, Add, 0, 1>},
      {"half2_add", Data::halves, Result::elements, 4, 2, level, ours(kernels::half2_add),
       cub_transform<__half2, Add, 0, 1>},
      {"half2_fma", Data::halves, Result::elements, 4, 3, level, our_half2_fma, cub_transform<__half2, Fma, 0, 1, 2>},
      bytewise<Add>("byte_add", kernels::byte_add, level),
      bytewise<Add>("byte_add_ptx", kernels::byte_add_ptx, level),
      bytewise<AddSaturating>("byte_add_saturating", kernels::byte_add_saturating, level),
      bytewise<Max>("byte_max", kernels::byte_max, level),
      histogram("histogram (uniform)", Data::bytes, {1, 0.95}),
      histogram("histogram (skewed)", Data::skewed_bytes, {1, 0}),
      histogram("histogram (constant)", Data::constant_bytes, {1, 0}),
      sum<float>("sum (float)", Data::floats, Result::float_sum),
      sum<double>("sum (double)", Data::doubles, Result::double_sum),
      pair_sum<AbsDiff>("sum_abs_diff", ours(kernels::sum_abs_diff)),
      pair_sum<Product>("dot", ours(kernels::dot)),
  };
}

}  // namespace benchmark
