// Checks the arguments, sizes the grid and launches, for any operation and launch shape.
#pragma once

#include <cuda_runtime.h>

#include <algorithm>
#include <cstddef>

#include "arrays.h"
#include "device/elementwise.cuh"
#include "device/histogram.cuh"
#include "device/reduce.cuh"

namespace cuda_arch_auto {
namespace host {

// Code for 2.x, which CUDA 9 dropped, is limited to 65535 blocks even on a newer GPU.
constexpr device::Size most_blocks = CUDART_VERSION < 9000 ? 0xFFFF : 0x7FFFFFFF;

// Unlike <<<>>> with cudaGetLastError, this neither returns nor clears an error of the caller's.
template <class... Parameters>
cudaError_t launch(void (*kernel)(Parameters...), unsigned blocks, unsigned threads, cudaStream_t stream,
                   Parameters... arguments) {
  void* pointers[] = {&arguments...};
  return cudaLaunchKernel(reinterpret_cast<const void*>(kernel), blocks, threads, pointers, 0, stream);
}

template <class Op, class Tuning>
cudaError_t count_blocks(const device::Split& split, unsigned& blocks) {
  static_assert(Tuning::threads * sizeof(typename Op::Element) >= most_single_bytes,
                "one block takes the head and the tail");
  const device::Size tile = Tuning::threads * Tuning::unroll;
  const device::Size tiles = std::max<device::Size>(1, (split.vectors + tile - 1) / tile);
  blocks = static_cast<unsigned>(std::min(tiles, most_blocks));
  if (Tuning::blocks_per_sm == 0 || blocks <= Tuning::blocks_per_sm) { return cudaSuccess; }
  int gpu = 0;
  int sms = 0;
  cudaError_t error = cudaGetDevice(&gpu);
  if (error == cudaSuccess) { error = cudaDeviceGetAttribute(&sms, cudaDevAttrMultiProcessorCount, gpu); }
  blocks = std::min(blocks, static_cast<unsigned>(sms) * Tuning::blocks_per_sm);
  return error;
}

template <class Op, class... Types>
device::Inputs<Op> inputs(const Types*... arrays) {
  static_assert(sizeof...(Types) == Op::arity, "one array for each operand");
  return {{reinterpret_cast<const typename Op::Element*>(arrays)...}, {}};
}

template <class Op, class Tuning, bool Aligned>
cudaError_t launch_elementwise_kernel(device::Inputs<Op> in, typename Op::Element* out, std::size_t count,
                                      cudaStream_t stream) {
  in.split = split(Array(out, count), Aligned);
  unsigned blocks = 0;
  const cudaError_t error = count_blocks<Op, Tuning>(in.split, blocks);
  if (error != cudaSuccess) { return error; }
  return launch(&device::elementwise_kernel<Op, Tuning, Aligned>, blocks, Tuning::threads, stream, in, out);
}

template <class Op, class AlignedTuning, class ShiftedTuning>
cudaError_t launch_elementwise(device::Inputs<Op> in, void* output, std::size_t count, cudaStream_t stream) {
  auto* out = static_cast<typename Op::Element*>(output);
  if (!valid(in, count, Array(out, count), InPlace::allowed)) { return cudaErrorInvalidValue; }
  if (count == 0) { return cudaSuccess; }
  return aligned_alike(in, Array(out, count))
             ? launch_elementwise_kernel<Op, AlignedTuning, true>(in, out, count, stream)
             : launch_elementwise_kernel<Op, ShiftedTuning, false>(in, out, count, stream);
}

template <class Op>
using ReductionKernel = void (*)(device::Inputs<Op>, typename Op::Total*);

// Reduces into `totals` values at `output`, with one kernel or the other.
template <class Op, class Tuning>
cudaError_t launch_reduction(ReductionKernel<Op> if_aligned, ReductionKernel<Op> otherwise, device::Inputs<Op> in,
                             void* output, unsigned totals, std::size_t count, cudaStream_t stream) {
  auto* result = static_cast<typename Op::Total*>(output);
  if (!valid(in, count, Array(result, totals), InPlace::forbidden)) { return cudaErrorInvalidValue; }
  const Array anchor(in.array[0], count);
  const bool aligned = aligned_alike(in, anchor);
  in.split = split(anchor, aligned);
  unsigned blocks = 0;
  cudaError_t error = count_blocks<Op, Tuning>(in.split, blocks);
  if (error == cudaSuccess && blocks > 1) {
    // A kernel, because a memset node takes a microsecond longer in a graph.
    error = launch(&device::clear_kernel<typename Op::Total>, 1, totals, stream, result);
  }
  if (error != cudaSuccess) { return error; }
  return launch(aligned ? if_aligned : otherwise, blocks, Tuning::threads, stream, in, result);
}

template <class Op, class Tuning>
cudaError_t launch_sum(device::Inputs<Op> in, void* result, std::size_t count, cudaStream_t stream) {
  // One array is always aligned with itself, so it needs no second kernel.
  return launch_reduction<Op, Tuning>(&device::sum_kernel<Op, Tuning, true>,
                                      &device::sum_kernel<Op, Tuning, Op::arity == 1>, in, result, 1, count, stream);
}

template <class Tuning>
cudaError_t launch_histogram(device::Inputs<device::Histogram> in, void* bins, std::size_t count, cudaStream_t stream) {
  const ReductionKernel<device::Histogram> kernel = &device::histogram_kernel<Tuning>;
  return launch_reduction<device::Histogram, Tuning>(kernel, kernel, in, bins, device::Histogram::bins, count, stream);
}

}  // namespace host
}  // namespace cuda_arch_auto
