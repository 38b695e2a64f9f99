// What can be checked without a GPU: the launchers' refusals, the arithmetic that keeps kernels
// inside their arrays, and the references that the GPU is compared with.
#include <cuda_arch_auto/kernels.h>

#include <cstdint>
#include <cstdio>
#include <limits>

#include "arrays.h"
#include "reference.h"

namespace {

int failures = 0;

void expect(bool holds, const char* claim, int line) {
  if (!holds && ++failures <= 20) { std::printf("FAILED  line %d: %s\n", line, claim); }
}

#define EXPECT(claim) expect(claim, #claim, __LINE__)

bool refused(cudaError_t error) { return error == cudaErrorInvalidValue; }

// Host memory will do, since none of these calls gets as far as the GPU.
void bad_arguments_are_refused() {
  using namespace cuda_arch_auto;
  alignas(16) float x[1024] = {};
  auto* bytes = reinterpret_cast<std::uint8_t*>(x);
  auto* totals = reinterpret_cast<std::uint64_t*>(x);
  const std::size_t too_many = std::numeric_limits<std::size_t>::max() / sizeof(float) + 2;

  EXPECT(vector_add(nullptr, nullptr, nullptr, 0) == cudaSuccess);
  EXPECT(refused(vector_add(nullptr, x, x + 8, 4)));
  EXPECT(refused(vector_add(x, nullptr, x + 8, 4)));
  EXPECT(refused(vector_add(x, x, nullptr, 4)));
  EXPECT(refused(vector_add(x, x, x, too_many)));
  EXPECT(refused(vector_add(reinterpret_cast<float*>(bytes + 2), x, x + 8, 4)));
  EXPECT(refused(vector_add(x, x, reinterpret_cast<float*>(bytes + 65), 4)));
  EXPECT(refused(vector_add(x, x + 8, x + 3, 4)));
  EXPECT(refused(byte_max(bytes, bytes + 35, bytes + 32, 4)));

  EXPECT(refused(sum(x, nullptr, 0)));
  EXPECT(refused(sum(nullptr, x, 1)));
  EXPECT(refused(sum(x, x, 4)));
  EXPECT(refused(sum(reinterpret_cast<double*>(x + 1), reinterpret_cast<double*>(x + 8), 1)));
  EXPECT(refused(sum_abs_diff(bytes + 64, nullptr, totals, 4)));
  EXPECT(refused(histogram(bytes + histogram_bins * sizeof *totals - 1, totals, 4)));
}

void expect_sound_split(const cuda_arch_auto::host::Array& array, bool aligned) {
  using cuda_arch_auto::device::vector_bytes;
  const cuda_arch_auto::device::Split split = cuda_arch_auto::host::split(array, aligned);
  const std::size_t head = split.head * array.width;
  const std::size_t tail = split.tail * array.width;
  EXPECT(head + split.vectors * vector_bytes + tail == array.count * array.width);
  EXPECT(split.head + split.tail <= cuda_arch_auto::host::most_single_bytes / array.width);
  if (split.vectors != 0) {
    EXPECT((array.address + head) % vector_bytes == 0);
    EXPECT(aligned || (head >= vector_bytes - 1 && tail >= vector_bytes - 1));
  }
}

template <class T>
void splits_are_sound() {
  const T elements[256] = {};
  for (const T& first : elements) {
    for (std::size_t count = 0; count < 300; ++count) {
      for (const std::size_t extra : {std::size_t{0}, std::size_t{1} << 33}) {
        expect_sound_split({&first, count + extra}, true);
        expect_sound_split({&first, count + extra}, false);
      }
    }
  }
}

void halves_round_to_nearest_even() {
  using namespace reference;
  EXPECT(from_half(0x3C00) == 1);
  EXPECT(from_half(0xFBFF) == -65504);
  EXPECT(from_half(0x0001) == 1.0 / (1 << 24));
  for (std::uint32_t bits = 0; bits < half_infinity; ++bits) {
    const double next = bits + 1 == half_infinity ? 65536 : from_half(bits + 1);
    const double tie = (from_half(bits) + next) / 2;
    EXPECT(to_half(-from_half(bits)) == (bits | half_sign));
    EXPECT(to_half(std::nextafter(tie, 0.0)) == bits);
    EXPECT(to_half(tie) == bits + bits % 2);
    EXPECT(to_half(std::nextafter(tie, next)) == bits + 1);
  }
  EXPECT(half_add(half_infinity, half_infinity | half_sign) == half_nan);
  // 1.5 * (1 + 2^-10) is a tie. The least subnormal settles it, though no float holds the sum.
  EXPECT(half_fma(0x3E00, 0x3C01, 0x0000) == 0x3E02);
  EXPECT(half_fma(0x3E00, 0x3C01, 0x8001) == 0x3E01);
}

}  // namespace

int main() {
  bad_arguments_are_refused();
  splits_are_sound<std::uint8_t>();
  splits_are_sound<float>();
  splits_are_sound<double>();
  halves_round_to_nearest_even();
  std::printf("%d failures\n", failures);
  return failures == 0 ? 0 : 1;
}
