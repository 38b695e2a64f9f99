// Walks arrays of any length and alignment with 16-byte loads, never reading outside them.
#pragma once

#include "layout.h"

namespace cuda_arch_auto {
namespace device {

// A vector at any address, held as the one or two aligned vectors that contain it. Loading is
// apart from use so that a thread can have several loads in flight.
template <bool Aligned>
class Window;

template <>
class Window<true> {
 public:
  __device__ void load(const void* first, Size index) { vector_ = static_cast<const Vector*>(first)[index]; }
  __device__ Vector get(const void* /*first*/) const { return vector_; }

 private:
  Vector vector_;
};

template <>
class Window<false> {
 public:
  __device__ void load(const void* first, Size index) {
    const char* aligned = static_cast<const char*>(first) - offset(first);
    const Vector* vectors = reinterpret_cast<const Vector*>(aligned) + index;
    low_ = vectors[0];
    // An array that happens to be aligned may be the output too, and its next vector another
    // thread's to write.
    high_ = vectors[offset(first) != 0 ? 1 : 0];
  }

  // Shifts by 8 bytes, by 4, then by 0 to 3. A run-time index would move the words out of
  // registers.
  __device__ Vector get(const void* first) const {
    const unsigned bytes = offset(first);
    unsigned words[2 * vector_words];
#pragma unroll
    for (int i = 0; i < vector_words; ++i) {
      words[i] = low_.word[i];
      words[i + vector_words] = high_.word[i];
    }
#pragma unroll
    for (int i = 0; i < vector_words + 2; ++i) { words[i] = (bytes & 8) != 0 ? words[i + 2] : words[i]; }
#pragma unroll
    for (int i = 0; i < vector_words + 1; ++i) { words[i] = (bytes & 4) != 0 ? words[i + 1] : words[i]; }
    Vector result;
#pragma unroll
    for (int i = 0; i < vector_words; ++i) {
      result.word[i] = __byte_perm(words[i], words[i + 1], 0x3210 + 0x1111 * (bytes & 3));
    }
    return result;
  }

 private:
  __device__ static unsigned offset(const void* pointer) {
    return static_cast<unsigned>(reinterpret_cast<Size>(pointer)) % vector_bytes;
  }

  Vector low_;
  Vector high_;
};

// Visits up to Tuning::unroll vectors of each array, a block's width apart, from `first` on.
template <class Tuning, bool Aligned, class Op, class Visitor>
__device__ __forceinline__ void visit_tile(const Inputs<Op>& in, Size first, Visitor& visitor) {
  Window<Aligned> windows[Tuning::unroll][Op::arity];
#pragma unroll
  for (unsigned step = 0; step < Tuning::unroll; ++step) {
    const Size index = first + step * Tuning::threads;
    if (index < in.split.vectors) {
#pragma unroll
      for (int k = 0; k < Op::arity; ++k) { windows[step][k].load(in.array[k] + in.split.head, index); }
    }
  }
#pragma unroll
  for (unsigned step = 0; step < Tuning::unroll; ++step) {
    const Size index = first + step * Tuning::threads;
    if (index < in.split.vectors) {
      Vector vectors[Op::arity];
#pragma unroll
      for (int k = 0; k < Op::arity; ++k) { vectors[k] = windows[step][k].get(in.array[k] + in.split.head); }
      visitor.whole(index, vectors);
    }
  }
}

// Across the grid, calls visitor.whole(vector index, vectors) once for each whole vector, and
// visitor.single(element index, vectors) once for each other element, padded with zeros.
// The head and the tail together must fit one block.
template <class Tuning, bool Aligned, class Op, class Visitor>
__device__ __forceinline__ void traverse(const Inputs<Op>& in, Visitor& visitor) {
  using Element = typename Op::Element;
  const Split& split = in.split;
  const bool has_single = blockIdx.x == 0 && threadIdx.x < split.head + split.tail;
  const Size body = split.vectors * (vector_bytes / sizeof(Element));
  const Size single_index = threadIdx.x + (threadIdx.x < split.head ? 0 : body);
  // Loaded first and used last: a short array then waits for memory once, not twice.
  Element singles[Op::arity];
#pragma unroll
  for (int k = 0; k < Op::arity; ++k) { singles[k] = has_single ? in.array[k][single_index] : Element(); }

  const Size tile = Tuning::threads * Tuning::unroll;
#pragma unroll 1
  for (Size first = blockIdx.x * tile + threadIdx.x; first < split.vectors; first += gridDim.x * tile) {
    visit_tile<Tuning, Aligned>(in, first, visitor);
  }

  if (has_single) {
    Vector padded[Op::arity] = {};
#pragma unroll
    for (int k = 0; k < Op::arity; ++k) {
      padded[k].word[0] = static_cast<unsigned>(singles[k]);
      padded[k].word[1] = static_cast<unsigned>(static_cast<Size>(singles[k]) >> 32);
    }
    visitor.single(single_index, padded);
  }
}

}  // namespace device
}  // namespace cuda_arch_auto
