// The lengths and alignments at which every kernel is checked.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <random>
#include <string>
#include <vector>

namespace verify {

// The length of a data pattern. It is prime, so no wrong stride or wrapped index is a multiple.
constexpr std::size_t period = 262147;

struct Case {
  std::size_t count;
  std::array<std::size_t, 3> input_offsets;  // in elements
  std::size_t output_offset;
  bool in_place;  // element-wise kernels write to their first input, at output_offset
};

inline std::string describe(const Case& c) {
  std::string text = std::to_string(c.count) + " elements, inputs at";
  for (const std::size_t offset : c.input_offsets) { text += " +" + std::to_string(offset); }
  return text + ", output at +" + std::to_string(c.output_offset) + (c.in_place ? " in place" : "");
}

// The same numbers on every run and platform.
inline std::mt19937_64 seeded(std::uint64_t seed) { return std::mt19937_64(seed); }

inline void add_alignments(std::vector<Case>& cases, std::size_t count) {
  cases.push_back({count, {{0, 0, 0}}, 0, false});
  cases.push_back({count, {{1, 1, 1}}, 1, false});
  cases.push_back({count, {{1, 2, 3}}, 0, false});
  cases.push_back({count, {{3, 0, 1}}, 3, true});
}

// Quick enough for a sanitizer, and still several blocks.
inline std::vector<Case> small_cases(std::size_t element_bytes) {
  std::vector<Case> cases;
  for (const std::size_t count : {0, 1, 2, 5, 16, 33, 1001}) { add_alignments(cases, count); }
  add_alignments(cases, 150000 / element_bytes + 1);
  for (std::size_t shift = 0; shift < 16 / element_bytes; ++shift) {
    cases.push_back({777, {{0, shift, 16 - shift}}, 0, false});
  }
  auto random = seeded(element_bytes);
  const auto below = [&](std::size_t limit) { return static_cast<std::size_t>(random() % limit); };
  for (std::size_t bits = 1; bits <= 16; ++bits) {
    cases.push_back({below(std::size_t{1} << bits) / element_bytes,
                     {{below(128), below(128), below(128)}},
                     below(128),
                     bits % 4 == 0});
  }
  return cases;
}

// Enough tiles that the blocks of a capped grid loop.
inline std::vector<Case> large_cases(std::size_t element_bytes) {
  std::vector<Case> cases;
  add_alignments(cases, (std::size_t{1} << 22) / element_bytes);
  add_alignments(cases, 200000000 / element_bytes + 3);
  return cases;
}

// Past 2^31 elements and 2^32 bytes.
inline std::vector<Case> huge_cases(std::size_t element_bytes) {
  const std::size_t count = (std::size_t{1} << (element_bytes == 1 ? 32 : 31)) + 100003;
  return {{count, {{1, 2, 3}}, 0, false}};
}

}  // namespace verify
