// Runs the kernels' loop over memory on the CPU, one simulated thread after another, so that a
// machine with no GPU checks it too: every element is visited once, with the right bytes.
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <vector>

// All that device/traverse.cuh uses of CUDA, under CUDA's names.
// NOLINTBEGIN
#define __device__
#define __forceinline__ inline
struct {
  unsigned x;
} threadIdx, blockIdx, gridDim;

unsigned __byte_perm(unsigned low, unsigned high, unsigned selector) {
  const std::uint64_t bytes = std::uint64_t{high} << 32 | low;
  unsigned result = 0;
  for (unsigned i = 0; i < 4; ++i) {
    result |= static_cast<unsigned>(bytes >> (selector >> 4 * i & 7) * 8 & 0xFF) << 8 * i;
  }
  return result;
}
// NOLINTEND

#include "arrays.h"
#include "cases.h"
#include "device/traverse.cuh"
#include "tuning.h"

namespace {

using namespace cuda_arch_auto;
using Shape = tuning::Shape<192, 2, 0>;

template <class Element>
struct Tally {
  void see(device::Size first, std::size_t count, const device::Vector* vectors) {
    for (int k = 0; k < 2; ++k) {
      device::Vector expected = {};
      std::memcpy(&expected, in.array[k] + first, count * sizeof(Element));
      right = right && std::memcmp(&expected, vectors + k, sizeof expected) == 0;
    }
    for (std::size_t i = 0; i < count; ++i) { ++visits.at(first + i); }
  }

  void whole(device::Size index, const device::Vector* vectors) {
    const std::size_t count = device::vector_bytes / sizeof(Element);
    see(in.split.head + index * count, count, vectors);
  }

  void single(device::Size index, const device::Vector* vectors) { see(index, 1, vectors); }

  device::Inputs<device::Operands<Element, 2>> in;
  std::vector<int> visits;
  bool right;
};

template <class Element>
bool visits_each_element_once(const std::vector<Element>& data, const verify::Case& c, unsigned blocks) {
  Tally<Element> tally = {
      {{&data.at(c.input_offsets[0]), &data.at(c.input_offsets[1])}, {}}, std::vector<int>(c.count), true};
  const host::Array anchor(&data.at(c.output_offset), c.count);
  const bool aligned = host::aligned_alike(tally.in, anchor);
  tally.in.split = host::split(anchor, aligned);
  gridDim.x = blocks;
  for (blockIdx.x = 0; blockIdx.x < blocks; ++blockIdx.x) {
    for (threadIdx.x = 0; threadIdx.x < Shape::threads; ++threadIdx.x) {
      if (aligned) {
        device::traverse<Shape, true>(tally.in, tally);
      } else {
        device::traverse<Shape, false>(tally.in, tally);
      }
    }
  }
  return tally.right && tally.visits == std::vector<int>(c.count, 1);
}

template <class Element>
int failures() {
  std::vector<Element> data(verify::period);
  std::generate(data.begin(), data.end(), verify::seeded(0));
  int failed = 0;
  for (const verify::Case& c : verify::small_cases(sizeof(Element))) {
    for (const unsigned blocks : {1, 3, 40}) {
      if (!visits_each_element_once(data, c, blocks)) {
        std::printf("FAILED  %zu-byte elements, %u blocks: %s\n", sizeof(Element), blocks, verify::describe(c).c_str());
        ++failed;
      }
    }
  }
  return failed;
}

}  // namespace

int main() {
  const int failed = failures<unsigned char>() + failures<unsigned>() + failures<unsigned long long>();
  std::printf("%d failures\n", failed);
  return failed == 0 ? 0 : 1;
}
