// Memory-bound kernels that build with CUDA 8 to 13 and run on every GPU those support.
//
// Every function queues its work on `stream` for the current device, and returns the error of its
// own launch without waiting. Pointers, results included, must be accessible from that device and
// need only the alignment of their element type. A null or misaligned pointer, a count that runs
// past the end of the address space, or a forbidden overlap gives cudaErrorInvalidValue and queues
// nothing. Arrays may be null when `count` is 0.
#pragma once

#include <cuda_runtime_api.h>

// Second, because in CUDA 8 it uses the runtime's macros without including them.
#include <cuda_fp16.h>

#include <cstddef>
#include <cstdint>

namespace cuda_arch_auto {

// Element-wise operations. `out` may be one of the inputs, but must not overlap one in part.

/// out[i] = a[i] + b[i]
cudaError_t vector_add(const float* a, const float* b, float* out, std::size_t count, cudaStream_t stream = nullptr);

/// out[i] = a[i] + b[i], in each half.
cudaError_t half2_add(const __half2* a, const __half2* b, __half2* out, std::size_t count,
                      cudaStream_t stream = nullptr);

/// out[i] = a[i] * b[i] + c[i], in each half, rounded once.
cudaError_t half2_fma(const __half2* a, const __half2* b, const __half2* c, __half2* out, std::size_t count,
                      cudaStream_t stream = nullptr);

/// out[i] = (a[i] + b[i]) % 256, with __vadd4.
cudaError_t byte_add(const std::uint8_t* a, const std::uint8_t* b, std::uint8_t* out, std::size_t count,
                     cudaStream_t stream = nullptr);

/// The same as byte_add, with the vadd4 instruction as inline PTX.
cudaError_t byte_add_ptx(const std::uint8_t* a, const std::uint8_t* b, std::uint8_t* out, std::size_t count,
                         cudaStream_t stream = nullptr);

/// out[i] = min(a[i] + b[i], 255), with __vaddus4.
cudaError_t byte_add_saturating(const std::uint8_t* a, const std::uint8_t* b, std::uint8_t* out, std::size_t count,
                                cudaStream_t stream = nullptr);

/// out[i] = max(a[i], b[i]), with __vmaxu4.
cudaError_t byte_max(const std::uint8_t* a, const std::uint8_t* b, std::uint8_t* out, std::size_t count,
                     cudaStream_t stream = nullptr);

// Reductions. The result is overwritten (with 0 when `count` is 0) and must not overlap an input.

constexpr std::size_t histogram_bins = 256;

/// bins[v] = how many of `values` equal v, for each of the `histogram_bins` values of a byte.
cudaError_t histogram(const std::uint8_t* values, std::uint64_t* bins, std::size_t count,
                      cudaStream_t stream = nullptr);

/// The sum of `values`. Blocks finish in any order, so the rounding can differ between runs.
/// For float, the GPU's atomicAdd treats a block's total as 0 if it is subnormal.
cudaError_t sum(const float* values, float* result, std::size_t count, cudaStream_t stream = nullptr);
cudaError_t sum(const double* values, double* result, std::size_t count, cudaStream_t stream = nullptr);

/// The sum of |a[i] - b[i]|, with __vsadu4.
cudaError_t sum_abs_diff(const std::uint8_t* a, const std::uint8_t* b, std::uint64_t* result, std::size_t count,
                         cudaStream_t stream = nullptr);

/// The sum of a[i] * b[i], with __dp4a.
cudaError_t dot(const std::int8_t* a, const std::int8_t* b, std::int64_t* result, std::size_t count,
                cudaStream_t stream = nullptr);

}  // namespace cuda_arch_auto
