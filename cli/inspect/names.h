// How requests and reports spell what the reader found.
#pragma once

#include <string>
#include <vector>

#include "reader/code.h"

namespace cuda_arch_auto {

inline std::string name_of(Kind kind) {
  constexpr const char* kNames[] = {"sass", "ptx", "lto", "other"};
  return kNames[static_cast<int>(kind)];
}

inline std::string name_of(Compression compression) {
  constexpr const char* kNames[] = {"none", "lz4", "zstd"};
  return kNames[static_cast<int>(compression)];
}

inline std::string name_of(Content content) {
  constexpr const char* kNames[] = {"nothing", "functions", "kernels"};
  return kNames[static_cast<int>(content)];
}

inline std::string name_of(Linkage linkage) {
  constexpr const char* kNames[] = {"whole", "relocatable", "linked"};
  return kNames[static_cast<int>(linkage)];
}

// "90a"
inline std::string target_of(const Image& image) {
  constexpr const char* kSuffixes[] = {"", "a", "f"};
  return std::to_string(image.architecture) + kSuffixes[static_cast<int>(image.variant)];
}

// "sm_90a", as nvcc spells it.
inline std::string name_of(const Image& image) {
  constexpr const char* kPrefixes[] = {"sm_", "compute_", "lto_"};
  return image.kind == Kind::other ? "unknown" : kPrefixes[static_cast<int>(image.kind)] + target_of(image);
}

inline std::vector<std::string> names_in(const CodeSet& code) {
  std::vector<std::string> names;
  for (const auto& [image, count] : code) {
    if (names.empty() || names.back() != name_of(image)) { names.push_back(name_of(image)); }
  }
  return names;
}

inline std::string version_of(const Image& image) {
  return std::to_string(image.major) + "." + std::to_string(image.minor);
}

}  // namespace cuda_arch_auto
