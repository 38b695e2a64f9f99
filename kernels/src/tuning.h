// Launch shapes, chosen by measurement on an H200. They affect speed, never correctness.
#pragma once

namespace cuda_arch_auto {
namespace tuning {

// A block takes tiles of Threads * Unroll vectors, and each thread loads its Unroll vectors before
// it uses any. BlocksPerSm caps the grid, and blocks then loop; 0 gives every tile its own block.
template <unsigned Threads, unsigned Unroll, unsigned BlocksPerSm>
struct Shape {
  static constexpr unsigned threads = Threads;
  static constexpr unsigned unroll = Unroll;
  static constexpr unsigned blocks_per_sm = BlocksPerSm;
};

// Two blocks of 768 leave a quarter of a Hopper multiprocessor idle on purpose: memory is fastest
// with about 48 KiB of loads in flight on each.
using Elementwise = Shape<768, 1, 0>;

// Shifting unaligned inputs takes too many registers for that size, and with three inputs too many
// for a second vector.
template <int Arity>
using Shifted = Shape<256, Arity == 2 ? 2 : 1, 0>;

// More blocks balance the load better, but each adds one rounding to a floating-point sum.
using Sum = Shape<512, 4, 32>;
using PairSum = Shape<512, 2, 64>;
using Histogram = Shape<1024, 2, 4>;

}  // namespace tuning
}  // namespace cuda_arch_auto
