// What the floating-point kernels must give, computed on the host without any CUDA code.
// Values travel as bits, so that NaNs and the signs of zeros are compared too.
#pragma once

#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>

namespace reference {

// The one NaN that a GPU produces, whatever went in.
constexpr std::uint32_t float_nan = 0x7FFFFFFF;
constexpr std::uint32_t half_nan = 0x7FFF;

constexpr std::uint32_t half_sign = 0x8000;
constexpr std::uint32_t half_infinity = 0x7C00;

inline std::uint32_t float_add(std::uint32_t a, std::uint32_t b) {
  float x = 0;
  float y = 0;
  std::memcpy(&x, &a, sizeof x);
  std::memcpy(&y, &b, sizeof y);
  const float sum = x + y;
  std::uint32_t bits = 0;
  std::memcpy(&bits, &sum, sizeof bits);
  return std::isnan(sum) ? float_nan : bits;
}

// The value of the half in the low 16 bits.
inline double from_half(std::uint32_t bits) {
  const int exponent = static_cast<int>(bits >> 10 & 31);
  const int fraction = static_cast<int>(bits & 1023);
  double magnitude = 0;
  if (exponent == 31) {
    using Limits = std::numeric_limits<double>;
    magnitude = fraction == 0 ? Limits::infinity() : Limits::quiet_NaN();
  } else if (exponent == 0) {
    magnitude = std::ldexp(fraction, -24);
  } else {
    magnitude = std::ldexp(1024 + fraction, exponent - 25);
  }
  return (bits & half_sign) != 0 ? -magnitude : magnitude;
}

// The nearest half, with ties to even.
inline std::uint32_t to_half(double value) {
  if (std::isnan(value)) { return half_nan; }
  const std::uint32_t sign = std::signbit(value) ? half_sign : 0;
  const double magnitude = std::fabs(value);
  if (magnitude >= 65536) { return sign | half_infinity; }
  const int exponent = magnitude < std::ldexp(1.0, -14) ? -14 : std::ilogb(magnitude);
  // The leading bit, and a carry out of the fraction, both spill into the exponent field.
  const int units = static_cast<int>(std::nearbyint(std::ldexp(magnitude, 10 - exponent)));
  return sign | static_cast<std::uint32_t>((exponent + 14) * 1024 + units);
}

inline std::uint32_t half_add(std::uint32_t a, std::uint32_t b) { return to_half(from_half(a) + from_half(b)); }

// A double holds the sum exactly, unless the product overflows a half or is too small to move c.
inline std::uint32_t half_fma(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
  return to_half(from_half(a) * from_half(b) + from_half(c));
}

}  // namespace reference
