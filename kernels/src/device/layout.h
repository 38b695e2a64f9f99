// What a launch tells a kernel about its arrays. Plain C++, shared by host and device code.
#pragma once

namespace cuda_arch_auto {
namespace device {

using Size = unsigned long long;

constexpr unsigned vector_bytes = 16;
constexpr int vector_words = 4;

struct alignas(vector_bytes) Vector {
  unsigned word[vector_words];
};

// Each array is `head` single elements, then `vectors` whole vectors, then `tail` single elements.
struct Split {
  Size vectors;
  unsigned head;
  unsigned tail;
};

// The base of every operation: it reads `Arity` arrays whose elements are as wide as `Bits`.
template <class Bits, int Arity>
struct Operands {
  using Element = Bits;
  static constexpr int arity = Arity;
};

template <class Op>
struct Inputs {
  const typename Op::Element* array[Op::arity];
  Split split;
};

}  // namespace device
}  // namespace cuda_arch_auto
