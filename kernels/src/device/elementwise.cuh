// The element-wise kernel and its operations. An operation maps one word of each input to one word.
#pragma once

#include "instructions.cuh"
#include "traverse.cuh"

namespace cuda_arch_auto {
namespace device {

struct FloatAdd : Operands<unsigned, 2> {
  __device__ static unsigned apply(const unsigned* x) {
    return __float_as_uint(__uint_as_float(x[0]) + __uint_as_float(x[1]));
  }
};

struct Half2Add : Operands<unsigned, 2> {
  __device__ static unsigned apply(const unsigned* x) { return add_half2(x[0], x[1]); }
};

struct Half2Fma : Operands<unsigned, 3> {
  __device__ static unsigned apply(const unsigned* x) { return fma_half2(x[0], x[1], x[2]); }
};

struct ByteAdd : Operands<unsigned char, 2> {
  __device__ static unsigned apply(const unsigned* x) { return __vadd4(x[0], x[1]); }
};

struct ByteAddPtx : Operands<unsigned char, 2> {
  __device__ static unsigned apply(const unsigned* x) { return add_bytes_ptx(x[0], x[1]); }
};

struct ByteAddSaturating : Operands<unsigned char, 2> {
  __device__ static unsigned apply(const unsigned* x) { return __vaddus4(x[0], x[1]); }
};

struct ByteMax : Operands<unsigned char, 2> {
  __device__ static unsigned apply(const unsigned* x) { return __vmaxu4(x[0], x[1]); }
};

template <class Op>
struct ElementwiseVisitor {
  using Element = typename Op::Element;

  __device__ static unsigned apply(const Vector* vectors, int word) {
    unsigned operands[Op::arity];
#pragma unroll
    for (int k = 0; k < Op::arity; ++k) { operands[k] = vectors[k].word[word]; }
    return Op::apply(operands);
  }

  __device__ void whole(Size index, const Vector* vectors) const {
    Vector result;
#pragma unroll
    for (int i = 0; i < vector_words; ++i) { result.word[i] = apply(vectors, i); }
    body[index] = result;
  }

  __device__ void single(Size index, const Vector* vectors) const {
    out[index] = static_cast<Element>(apply(vectors, 0));
  }

  Element* out;
  Vector* body;
};

// `out` must be aligned to a vector after the head.
template <class Op, class Tuning, bool Aligned>
__global__ void __launch_bounds__(Tuning::threads) elementwise_kernel(Inputs<Op> in, typename Op::Element* out) {
  ElementwiseVisitor<Op> visitor = {out, reinterpret_cast<Vector*>(out + in.split.head)};
  traverse<Tuning, Aligned>(in, visitor);
}

}  // namespace device
}  // namespace cuda_arch_auto
