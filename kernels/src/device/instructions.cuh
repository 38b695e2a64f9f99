// Instructions that older GPUs lack, each with a fallback that gives the same bits.
//
// No header in this directory includes one from the toolkit or the standard library, so NVRTC can
// compile them as they are.
#pragma once

// Defining CUDA_ARCH_AUTO_FORCE_FALLBACKS lets a new GPU test the code that old ones run.
#if defined(__CUDA_ARCH__) && !defined(CUDA_ARCH_AUTO_FORCE_FALLBACKS)
#define CUDA_ARCH_AUTO_INSTRUCTION_SET __CUDA_ARCH__
#else
#define CUDA_ARCH_AUTO_INSTRUCTION_SET 0
#endif

namespace cuda_arch_auto {
namespace device {

// A half2 travels as a word. These are the instructions behind __hadd2 and __hfma2, whose types
// changed in CUDA 9 and need cuda_fp16.h.
#if CUDA_ARCH_AUTO_INSTRUCTION_SET >= 530

__device__ inline unsigned add_half2(unsigned a, unsigned b) {
  unsigned result;
  asm("add.rn.f16x2 %0, %1, %2;" : "=r"(result) : "r"(a), "r"(b));
  return result;
}

__device__ inline unsigned fma_half2(unsigned a, unsigned b, unsigned c) {
  unsigned result;
  asm("fma.rn.f16x2 %0, %1, %2, %3;" : "=r"(result) : "r"(a), "r"(b), "r"(c));
  return result;
}

#else

__device__ inline float low_half_to_float(unsigned word) {
  float result;
  asm("cvt.f32.f16 %0, %1;" : "=f"(result) : "h"(static_cast<unsigned short>(word)));
  return result;
}

// Rounding to nearest in float and again in half would turn some near-ties into ties. Rounding
// first to the neighbour whose last bit is odd keeps the fact that the value was inexact. An exact
// zero takes the sign of rounding up, which is also that of rounding to nearest.
__device__ inline unsigned fma_low_half(unsigned a, unsigned b, unsigned c) {
  const float x = low_half_to_float(a);
  const float y = low_half_to_float(b);
  const float z = low_half_to_float(c);
  const float down = __fmaf_rd(x, y, z);
  const float odd = (__float_as_int(down) & 1) != 0 ? down : __fmaf_ru(x, y, z);
  unsigned short result;
  asm("cvt.rn.f16.f32 %0, %1;" : "=h"(result) : "f"(odd));
  return result;
}

__device__ inline unsigned fma_half2(unsigned a, unsigned b, unsigned c) {
  return fma_low_half(a, b, c) | (fma_low_half(a >> 16, b >> 16, c >> 16) << 16);
}

__device__ inline unsigned add_half2(unsigned a, unsigned b) {
  const unsigned ones = 0x3C003C00;
  return fma_half2(a, ones, b);
}

#endif

__device__ inline unsigned add_bytes_ptx(unsigned a, unsigned b) {
#if CUDA_ARCH_AUTO_INSTRUCTION_SET >= 300
  unsigned result;
  asm("vadd4.u32.u32.u32 %0, %1, %2, %3;" : "=r"(result) : "r"(a), "r"(b), "r"(0));
  return result;
#else
  return __vadd4(a, b);
#endif
}

// `total` plus the dot product of the four signed bytes of `a` and `b`.
__device__ inline int dot_bytes(unsigned a, unsigned b, int total) {
#if CUDA_ARCH_AUTO_INSTRUCTION_SET >= 610 && defined(__CUDACC_RTC__)
  // NVRTC 9 and 10 declare __dp4a and never define it.
  asm("dp4a.s32.s32 %0, %1, %2, %0;" : "+r"(total) : "r"(a), "r"(b));
  return total;
#elif CUDA_ARCH_AUTO_INSTRUCTION_SET >= 610
  return __dp4a(static_cast<int>(a), static_cast<int>(b), total);
#else
#pragma unroll
  for (int shift = 0; shift < 32; shift += 8) {
    total += static_cast<signed char>(a >> shift) * static_cast<signed char>(b >> shift);
  }
  return total;
#endif
}

// `total` plus `factor`, which is below 256, times the byte of `word` at `index`.
__device__ inline unsigned add_scaled_byte(unsigned total, unsigned factor, unsigned word, unsigned index) {
#if CUDA_ARCH_AUTO_INSTRUCTION_SET >= 610
  asm("dp4a.u32.u32 %0, %1, %2, %0;" : "+r"(total) : "r"(word), "r"(factor << 8 * index));
  return total;
#else
  return total + factor * (word >> 8 * index & 0xFF);
#endif
}

__device__ inline void atomic_add(float* total, float value) { atomicAdd(total, value); }

__device__ inline void atomic_add(unsigned long long* total, unsigned long long value) { atomicAdd(total, value); }

__device__ inline void atomic_add(double* total, double value) {
#if CUDA_ARCH_AUTO_INSTRUCTION_SET >= 600
  atomicAdd(total, value);
#else
  // Bits are compared, since a NaN never equals itself and would loop for ever.
  unsigned long long* bits = reinterpret_cast<unsigned long long*>(total);
  unsigned long long seen = *bits;
  unsigned long long expected;
  do {
    expected = seen;
    const double next = __longlong_as_double(static_cast<long long>(expected)) + value;
    seen = atomicCAS(bits, expected, static_cast<unsigned long long>(__double_as_longlong(next)));
  } while (seen != expected);
#endif
}

}  // namespace device
}  // namespace cuda_arch_auto
