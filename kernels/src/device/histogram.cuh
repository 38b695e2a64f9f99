// The byte histogram. Each lane of a warp counts into its own copy of the bins, laid out so that
// the copy fills one bank of shared memory: no two lanes ever collide, whatever the data.
#pragma once

#include "instructions.cuh"
#include "reduce.cuh"
#include "traverse.cuh"

namespace cuda_arch_auto {
namespace device {

struct Histogram : Operands<unsigned char, 1> {
  using Total = unsigned long long;
  static constexpr unsigned bins = 256;
};

struct HistogramVisitor {
  // This runs for every byte, so one instruction both extracts it and turns it into an offset.
  __device__ void count(unsigned word, unsigned byte) const {
    const unsigned offset = add_scaled_byte(lane_offset, warp_lanes * sizeof(unsigned), word, byte);
    atomicAdd(reinterpret_cast<unsigned*>(counters + offset), 1U);
  }

  __device__ void whole(Size /*index*/, const Vector* vector) const {
#pragma unroll
    for (unsigned i = 0; i < vector_bytes; ++i) { count(vector->word[i / 4], i % 4); }
  }

  __device__ void single(Size /*index*/, const Vector* vector) const { count(vector->word[0], 0); }

  char* counters;
  unsigned lane_offset;
};

// A counter has 32 bits and sees a 32nd of its block's input, so a block can take 128 GiB.
template <class Tuning>
__global__ void __launch_bounds__(Tuning::threads) histogram_kernel(Inputs<Histogram> in, Histogram::Total* result) {
  static_assert(Tuning::threads >= Histogram::bins, "one thread adds up each bin");
  __shared__ unsigned counters[Histogram::bins * warp_lanes];
#pragma unroll
  for (unsigned i = 0; i < Histogram::bins * warp_lanes; i += Tuning::threads) { counters[i + threadIdx.x] = 0; }
  __syncthreads();

  const unsigned lane_offset = threadIdx.x % warp_lanes * sizeof(unsigned);
  HistogramVisitor visitor = {reinterpret_cast<char*>(counters), lane_offset};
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
