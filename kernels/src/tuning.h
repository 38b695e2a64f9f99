// Launch shapes, chosen by measurement (docs/kernels.md). They affect speed, never correctness.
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

using Elementwise = Shape<256, 1, 0>;
using Sum = Shape<512, 4, 16>;
using PairSum = Shape<512, 2, 16>;
using Histogram = Shape<1024, 2, 4>;

}  // namespace tuning
}  // namespace cuda_arch_auto
