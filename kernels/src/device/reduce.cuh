// The summing kernel and its operations. An operation maps one vector of each input to a term of
// the sum, and zeros to zero.
#pragma once

#include "instructions.cuh"
#include "traverse.cuh"

namespace cuda_arch_auto {
namespace device {

constexpr unsigned warp_lanes = 32;

struct FloatSum : Operands<unsigned, 1> {
  using Total = float;
  __device__ static Total term(const Vector* x) {
    return (__uint_as_float(x->word[0]) + __uint_as_float(x->word[1])) +
           (__uint_as_float(x->word[2]) + __uint_as_float(x->word[3]));
  }
};

struct DoubleSum : Operands<unsigned long long, 1> {
  using Total = double;
  __device__ static Total term(const Vector* x) {
    return __hiloint2double(x->word[1], x->word[0]) + __hiloint2double(x->word[3], x->word[2]);
  }
};

struct SumAbsDiff : Operands<unsigned char, 2> {
  using Total = unsigned long long;
  __device__ static Total term(const Vector* x) {
    unsigned total = 0;
#pragma unroll
    for (int i = 0; i < vector_words; ++i) { total += __vsadu4(x[0].word[i], x[1].word[i]); }
    return total;
  }
};

// There is no signed 64-bit atomicAdd; in two's complement the unsigned one gives the same bits.
struct Dot : Operands<unsigned char, 2> {
  using Total = unsigned long long;
  __device__ static Total term(const Vector* x) {
    int total = 0;
#pragma unroll
    for (int i = 0; i < vector_words; ++i) { total = dot_bytes(x[0].word[i], x[1].word[i], total); }
    return static_cast<Total>(total);
  }
};

template <class Op>
struct SumVisitor {
  __device__ void whole(Size /*index*/, const Vector* vectors) { total += Op::term(vectors); }
  __device__ void single(Size index, const Vector* vectors) { whole(index, vectors); }

  typename Op::Total total;
};

// The sum of `value` over the block, in thread 0. It goes through shared memory because shuffles
// are missing on 2.x and changed their form in CUDA 9.
template <unsigned Threads, class Total>
__device__ __forceinline__ Total block_sum(Total value) {
  __shared__ Total partial[Threads];
  partial[threadIdx.x] = value;
  __syncthreads();
  if (threadIdx.x < warp_lanes) {
#pragma unroll
    for (unsigned i = warp_lanes; i < Threads; i += warp_lanes) { value += partial[threadIdx.x + i]; }
    partial[threadIdx.x] = value;
  }
  __syncthreads();
  if (threadIdx.x == 0) {
#pragma unroll
    for (unsigned i = 1; i < warp_lanes; ++i) { value += partial[i]; }
  }
  return value;
}

// Several blocks add to a result that was cleared first. A lone block needs no clearing, which
// halves the time for a short array.
template <class Total>
__device__ __forceinline__ void publish(Total* result, Total value) {
  if (gridDim.x == 1) {
    *result = value;
  } else {
    atomic_add(result, value);
  }
}

template <class Total>
__global__ void clear_kernel(Total* result) {
  result[threadIdx.x] = 0;
}

template <class Op, class Tuning, bool Aligned>
__global__ void __launch_bounds__(Tuning::threads) sum_kernel(Inputs<Op> in, typename Op::Total* result) {
  SumVisitor<Op> visitor = {0};
  traverse<Tuning, Aligned>(in, visitor);
  const typename Op::Total total = block_sum<Tuning::threads>(visitor.total);
  if (threadIdx.x == 0) { publish(result, total); }
}

}  // namespace device
}  // namespace cuda_arch_auto
