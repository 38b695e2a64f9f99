#include "checks.h"

#include <cuda_arch_auto/kernels.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <limits>
#include <sstream>

#include "device_array.h"
#include "reference.h"

namespace verify {
namespace {

namespace kernels = cuda_arch_auto;
using Byte = std::uint8_t;
using Word = std::uint32_t;
using Random = std::mt19937_64;

// Data

template <class T>
using Patterns = std::vector<std::vector<T>>;

template <class T, class Draw>
Patterns<T> draw_patterns(std::size_t arity, Draw draw) {
  Random random = seeded(arity);
  Patterns<T> patterns(arity, std::vector<T>(period));
  for (auto& pattern : patterns) {
    for (T& value : pattern) { value = static_cast<T>(draw(random)); }
  }
  return patterns;
}

std::uint64_t any_bits(Random& random) { return random(); }

// Any bits at all, with the values that rounding and sign rules turn on made common.
Word any_half(Random& random) {
  static const Word special[] = {0x0000, 0x0001, 0x03FF, 0x0400, 0x3C00, 0x3E00, 0x7BFF, 0x7C00};
  const Word bits = random() & 0xFFFF;
  return random() % 4 != 0 ? bits : special[bits % 8] | (bits & reference::half_sign);
}

Word any_half2(Random& random) {
  const Word low = any_half(random);
  return low | any_half(random) << 16;
}

// Half of the floats lie in ±[1, 16), since two random exponents are seldom close enough to round.
Word any_float(Random& random) {
  const auto bits = static_cast<Word>(random());
  return random() % 2 == 0 ? bits : (bits & 0x81FFFFFF) + 0x3F800000;
}

// Running the kernels

template <class T>
struct DeviceInputs {
  // `first`, if given, stands in for the first input.
  DeviceInputs(const Patterns<T>& patterns, const Case& c, const T* first = nullptr) {
    if (first != nullptr) { pointers.push_back(first); }
    for (std::size_t k = pointers.size(); k < patterns.size(); ++k) {
      arrays.emplace_back(patterns[k], c.count, c.input_offsets.at(k), Role::input);
      pointers.push_back(arrays.back().data());
    }
  }

  std::vector<DeviceArray<T>> arrays;
  std::vector<const T*> pointers;
};

template <class T, class Out>
using Launch = cudaError_t (*)(const T* const* in, Out* out, std::size_t count);

// For a kernel of two arrays of `Real`, whose bits the test holds as `T`.
template <class T, class Real, class Out,
          cudaError_t (*Kernel)(const Real*, const Real*, Out*, std::size_t, cudaStream_t), class HeldOut = T>
cudaError_t binary(const T* const* in, HeldOut* out, std::size_t count) {
  return Kernel(reinterpret_cast<const Real*>(in[0]), reinterpret_cast<const Real*>(in[1]), reinterpret_cast<Out*>(out),
                count, stream());
}

// The complement of each expected value, so that no element is right without being written.
template <class T>
std::vector<T> poison(std::vector<T> expected) {
  for (T& value : expected) { value = static_cast<T>(~value); }
  return expected;
}

template <class T, class Reference>
Runner elementwise(const Patterns<T>& patterns, Launch<T, T> launch, Reference reference) {
  std::vector<T> expected(period);
  for (std::size_t i = 0; i < period; ++i) {
    expected[i] = static_cast<T>(reference(patterns[0][i], patterns[1][i], patterns.back()[i]));
  }
  const std::vector<T> poisoned = poison(expected);
  return [patterns, launch, expected, poisoned](const Case& c) {
    const DeviceArray<T> out(c.in_place ? patterns[0] : poisoned, c.count, c.output_offset, Role::output);
    const DeviceInputs<T> in(patterns, c, c.in_place ? out.data() : nullptr);
    check(launch(in.pointers.data(), out.data(), c.count), "launching");
    out.expect(expected);
  };
}

// Calls add(i, times) for each element i of the pattern, which `count` elements repeat that often.
template <class Add>
void for_each_repeat(std::size_t count, Add add) {
  for (std::size_t i = 0; i < std::min(count, period); ++i) { add(i, count / period + (i < count % period ? 1 : 0)); }
}

template <class T, class Total>
DeviceArray<Total> reduce(const Patterns<T>& patterns, Launch<T, Total> launch, const Case& c,
                          const std::vector<Total>& poisoned) {
  const DeviceInputs<T> in(patterns, c);
  DeviceArray<Total> out(poisoned, poisoned.size(), c.output_offset, Role::output);
  check(launch(in.pointers.data(), out.data(), c.count), "launching");
  check(cudaStreamSynchronize(stream()), "running");
  return out;
}

template <class T, class Total, class Term>
Runner integer_sum(Launch<T, Total> launch, Term term) {
  const Patterns<T> patterns = draw_patterns<T>(2, any_bits);
  return [patterns, launch, term](const Case& c) {
    std::vector<Total> expected(1);
    for_each_repeat(c.count, [&](std::size_t i, std::size_t times) {
      expected[0] += term(patterns[0][i], patterns[1][i]) * static_cast<Total>(times);
    });
    reduce(patterns, launch, c, poison(expected)).expect(expected);
  };
}

template <class T>
cudaError_t launch_sum(const T* const* in, T* out, std::size_t count) {
  return kernels::sum(in[0], out, count, stream());
}

// `tolerance` is relative, in units of the type's epsilon.
template <class T>
Runner real_sum(const Patterns<T>& patterns, int tolerance) {
  return [patterns, tolerance](const Case& c) {
    long double expected = 0;
    for_each_repeat(c.count, [&](std::size_t i, std::size_t times) {
      expected += static_cast<long double>(patterns[0][i]) * static_cast<long double>(times);
    });
    using Limits = std::numeric_limits<T>;
    const DeviceArray<T> out = reduce<T, T>(patterns, launch_sum<T>, c, {Limits::quiet_NaN()});
    out.expect_guards_intact();
    const T got = out.read(0, 1)[0];
    const long double allowed = std::fabs(expected) * tolerance * Limits::epsilon();
    if (std::isnan(got) || std::fabs(got - expected) > allowed) {
      std::ostringstream message;
      message.precision(Limits::max_digits10);
      message << "the sum is " << got << ", not " << expected;
      throw std::runtime_error(message.str());
    }
  };
}

// The checks

Runner vector_add() {
  return elementwise(draw_patterns<Word>(2, any_float), binary<Word, float, float, kernels::vector_add>,
                     [](Word a, Word b, Word) { return reference::float_add(a, b); });
}

Runner half2_add() {
  return elementwise(
      draw_patterns<Word>(2, any_half2), binary<Word, __half2, __half2, kernels::half2_add>,
      [](Word a, Word b, Word) { return reference::half_add(a, b) | reference::half_add(a >> 16, b >> 16) << 16; });
}

cudaError_t launch_half2_fma(const Word* const* in, Word* out, std::size_t count) {
  const auto input = [in](int k) { return reinterpret_cast<const __half2*>(in[k]); };
  return kernels::half2_fma(input(0), input(1), input(2), reinterpret_cast<__half2*>(out), count, stream());
}

Runner half2_fma() {
  return elementwise(draw_patterns<Word>(3, any_half2), launch_half2_fma, [](Word a, Word b, Word c) {
    return reference::half_fma(a, b, c) | reference::half_fma(a >> 16, b >> 16, c >> 16) << 16;
  });
}

int wrapping_add(int a, int b, int /*unused*/) { return (a + b) % 256; }
int saturating_add(int a, int b, int /*unused*/) { return std::min(a + b, 255); }
int larger(int a, int b, int /*unused*/) { return std::max(a, b); }

template <decltype(&kernels::byte_add) Kernel, int (*Reference)(int, int, int)>
Runner bytewise() {
  return elementwise(draw_patterns<Byte>(2, any_bits), binary<Byte, Byte, Byte, Kernel>, Reference);
}

Runner sum_abs_diff() {
  using Total = std::uint64_t;
  return integer_sum<Byte, Total>(binary<Byte, Byte, Total, kernels::sum_abs_diff, Total>,
                                  [](int a, int b) { return static_cast<Total>(std::abs(a - b)); });
}

Runner dot() {
  using T = std::int8_t;
  using Total = std::int64_t;
  return integer_sum<T, Total>(binary<T, T, Total, kernels::dot, Total>, [](T a, T b) { return Total{a} * Total{b}; });
}

cudaError_t launch_histogram(const Byte* const* in, std::uint64_t* out, std::size_t count) {
  return kernels::histogram(in[0], out, count, stream());
}

// With no free bits every value is 255, and one bin passes 2^32 in the huge case.
template <unsigned FreeBits>
Runner histogram() {
  const auto patterns = draw_patterns<Byte>(1, [](Random& random) { return ~(random() & FreeBits); });
  return [patterns](const Case& c) {
    std::vector<std::uint64_t> expected(kernels::histogram_bins);
    for_each_repeat(c.count, [&](std::size_t i, std::size_t times) { expected[patterns[0][i]] += times; });
    reduce(patterns, launch_histogram, c, poison(expected)).expect(expected);
  };
}

// Small whole numbers, none zero, steered so that the total stays small: every order of adding is
// exact, and one element missed or counted twice shows.
template <class T>
Runner exact_sum() {
  int total = 0;
  const auto draw = [&total](Random& random) {
    const int magnitude = 1 + static_cast<int>(random() % 8);
    const bool negative = std::abs(total) > 64 ? total > 0 : random() % 2 == 0;
    const int value = negative ? -magnitude : magnitude;
    total += value;
    return value;
  };
  return real_sum(draw_patterns<T>(1, draw), 0);
}

// Fractions that fill the significand. Blocks round once each as they add to the result.
template <class T>
Runner rounded_sum() {
  const auto draw = [](Random& random) { return std::ldexp(static_cast<double>(random()), -64); };
  return real_sum(draw_patterns<T>(1, draw), 256);
}

}  // namespace

std::vector<Check> all_checks() {
  return {
      {"vector_add", "vector_add", 4, vector_add},
      {"half2", "half2_add", 4, half2_add},
      {"half2", "half2_fma", 4, half2_fma},
      {"atomics", "histogram, uniform", 1, histogram<0xFF>},
      {"atomics", "histogram, constant", 1, histogram<0>},
      {"atomics", "float sum, exact", 4, exact_sum<float>},
      {"atomics", "float sum, rounded", 4, rounded_sum<float>},
      {"atomics", "double sum, exact", 8, exact_sum<double>},
      {"atomics", "double sum, rounded", 8, rounded_sum<double>},
      {"simd", "byte_add", 1, bytewise<kernels::byte_add, wrapping_add>},
      {"simd", "byte_add_ptx", 1, bytewise<kernels::byte_add_ptx, wrapping_add>},
      {"simd", "byte_add_saturating", 1, bytewise<kernels::byte_add_saturating, saturating_add>},
      {"simd", "byte_max", 1, bytewise<kernels::byte_max, larger>},
      {"simd", "sum_abs_diff", 1, sum_abs_diff},
      {"simd", "dot", 1, dot},
  };
}

}  // namespace verify
