// The byte histogram. Each lane of a warp counts into its own copy of the bins, laid out so that
// the copy fills one bank of shared memory: no two lanes ever collide, whatever the data.
#pragma once

#include "reduce.cuh"
#include "traverse.cuh"

namespace cuda_arch_auto {
namespace device {

struct Histogram : Operands<unsigned char, 1> {
  using Total = unsigned long long;
  static constexpr unsigned bins = 256;
};

struct HistogramVisitor {
  __device__ void count(unsigned value) const {
    const unsigned row = value * warp_lanes;
    atomicAdd(lane_bins + row, 1U);
  }

  __device__ void whole(Size /*index*/, const Vector* vector) const {
#pragma unroll
    for (unsigned i = 0; i < vector_bytes; ++i) {
      count((vector->word[i / 4] >> (i % 4 * 8)) & 0xFF);
    }
  }

  __device__ void single(Size /*index*/, const Vector* vector) const { count(vector->word[0]); }

  unsigned* lane_bins;
};

// A counter has 32 bits and sees a 32nd of its block's input, so a block can take 128 GiB.
template <class Tuning>
__global__ void __launch_bounds__(Tuning::threads)
    histogram_kernel(Inputs<Histogram> in, Histogram::Total* result) {
  static_assert(Tuning::threads >= Histogram::bins, "one thread adds up each bin");
  __shared__ unsigned counters[Histogram::bins * warp_lanes];
#pragma unroll
  for (unsigned i = 0; i < Histogram::bins * warp_lanes; i += Tuning::threads) {
    counters[i + threadIdx.x] = 0;
  }
  __syncthreads();

  HistogramVisitor visitor = {counters + threadIdx.x % warp_lanes};
  traverse<Tuning, true>(in, visitor);
  __syncthreads();

  if (threadIdx.x < Histogram::bins) {
    Histogram::Total total = 0;
    // Each lane starts at another copy, again to stay in a bank of its own.
#pragma unroll
    for (unsigned i = 0; i < warp_lanes; ++i) {
      total += counters[threadIdx.x * warp_lanes + (threadIdx.x + i) % warp_lanes];
    }
    publish(result + threadIdx.x, total);
  }
}

}  // namespace device
}  // namespace cuda_arch_auto
