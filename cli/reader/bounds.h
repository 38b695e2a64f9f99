// The reader's limits, which docs/command.md states.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>

#include "errors.h"

namespace cuda_arch_auto {

inline constexpr std::uint64_t kKiB = 1024;
inline constexpr std::uint64_t kMiB = 1024 * kKiB;

inline constexpr std::size_t kLongestPath = 4 * kKiB;

struct Limit {
  std::uint64_t most;
  const char* what;

  void check(std::uint64_t value) const {
    if (value > most) { throw PastLimit("past the limit of " + std::to_string(most) + " " + what); }
  }
};

inline constexpr Limit kNesting{8, "archives inside one another"};
inline constexpr Limit kMembers{1'000'000, "archive members"};
inline constexpr Limit kSections{250'000, "data sections in one file"};
inline constexpr Limit kModules{500'000, "modules in one file"};
inline constexpr Limit kTargets{128, "different images in one module"};
inline constexpr Limit kCodeSets{1024, "different sets of images in one file"};
inline constexpr Limit kLayers{1024, "layers of container images"};
inline constexpr Limit kLibraries{4096, "libraries that one file loads"};
inline constexpr Limit kPackedCubin{32 * kMiB, "bytes for a cubin inside a compressed archive"};

// Counts what one file unpacks to, at every depth, so that a small file cannot cost much time.
class UnpackBudget {
 public:
  explicit UnpackBudget(std::uint64_t file_size)
      : limit_{std::max(256 * kMiB, 100 * file_size), "bytes that a file of this size may unpack to"} {}

  void spend(std::uint64_t bytes) { limit_.check(spent_ += bytes); }

 private:
  Limit limit_;
  std::uint64_t spent_ = 0;
};

}  // namespace cuda_arch_auto
