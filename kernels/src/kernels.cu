// Binds each public function to its operation and its launch shape.
#include "cuda_arch_auto/kernels.h"
#include "launch.cuh"
#include "tuning.h"

namespace cuda_arch_auto {
namespace {

static_assert(histogram_bins == device::Histogram::bins, "the caller allocates the bins");

template <class Op, class T, class... Arrays>
cudaError_t elementwise(T* out, std::size_t count, cudaStream_t stream, Arrays... arrays) {
  static_assert(sizeof(T) == sizeof(typename Op::Element), "the operation fits the type");
  return host::launch_elementwise<Op, tuning::Elementwise, tuning::Shifted<Op::arity>>(host::inputs<Op>(arrays...), out,
                                                                                       count, stream);
}

template <class Op, class Tuning, class T, class... Arrays>
cudaError_t total(T* result, std::size_t count, cudaStream_t stream, Arrays... arrays) {
  static_assert(sizeof(T) == sizeof(typename Op::Total), "the operation fits the type");
  return host::launch_sum<Op, Tuning>(host::inputs<Op>(arrays...), result, count, stream);
}

}  // namespace

cudaError_t vector_add(const float* a, const float* b, float* out, std::size_t count, cudaStream_t stream) {
  return elementwise<device::FloatAdd>(out, count, stream, a, b);
}

cudaError_t half2_add(const __half2* a, const __half2* b, __half2* out, std::size_t count, cudaStream_t stream) {
  return elementwise<device::Half2Add>(out, count, stream, a, b);
}

cudaError_t half2_fma(const __half2* a, const __half2* b, const __half2* c, __half2* out, std::size_t count,
                      cudaStream_t stream) {
  return elementwise<device::Half2Fma>(out, count, stream, a, b, c);
}

cudaError_t byte_add(const std::uint8_t* a, const std::uint8_t* b, std::uint8_t* out, std::size_t count,
                     cudaStream_t stream) {
  return elementwise<device::ByteAdd>(out, count, stream, a, b);
}

cudaError_t byte_add_ptx(const std::uint8_t* a, const std::uint8_t* b, std::uint8_t* out, std::size_t count,
                         cudaStream_t stream) {
  return elementwise<device::ByteAddPtx>(out, count, stream, a, b);
}

cudaError_t byte_add_saturating(const std::uint8_t* a, const std::uint8_t* b, std::uint8_t* out, std::size_t count,
                                cudaStream_t stream) {
  return elementwise<device::ByteAddSaturating>(out, count, stream, a, b);
}

cudaError_t byte_max(const std::uint8_t* a, const std::uint8_t* b, std::uint8_t* out, std::size_t count,
                     cudaStream_t stream) {
  return elementwise<device::ByteMax>(out, count, stream, a, b);
}

cudaError_t histogram(const std::uint8_t* values, std::uint64_t* bins, std::size_t count, cudaStream_t stream) {
  return host::launch_histogram<tuning::Histogram>(host::inputs<device::Histogram>(values), bins, count, stream);
}

cudaError_t sum(const float* values, float* result, std::size_t count, cudaStream_t stream) {
  return total<device::FloatSum, tuning::Sum>(result, count, stream, values);
}

cudaError_t sum(const double* values, double* result, std::size_t count, cudaStream_t stream) {
  return total<device::DoubleSum, tuning::Sum>(result, count, stream, values);
}

cudaError_t sum_abs_diff(const std::uint8_t* a, const std::uint8_t* b, std::uint64_t* result, std::size_t count,
                         cudaStream_t stream) {
  return total<device::SumAbsDiff, tuning::PairSum>(result, count, stream, a, b);
}

cudaError_t dot(const std::int8_t* a, const std::int8_t* b, std::int64_t* result, std::size_t count,
                cudaStream_t stream) {
  return total<device::Dot, tuning::PairSum>(result, count, stream, a, b);
}

}  // namespace cuda_arch_auto
