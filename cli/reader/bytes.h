// Bounds-checked access to little-endian records.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "errors.h"

namespace cuda_arch_auto {

// Where an unsigned integer lies in a record.
struct Field {
  std::size_t offset;
  std::size_t width;
};

inline std::uint64_t get(std::string_view record, Field field) {
  if (record.size() < field.offset + field.width) { throw Malformed("truncated: a header is cut short"); }
  std::uint64_t value = 0;
  for (std::size_t i = field.width; i-- > 0;) {
    value = value << 8U | static_cast<unsigned char>(record[field.offset + i]);
  }
  return value;
}

inline constexpr std::uint64_t kBeyondAnyFile = std::uint64_t{1} << 56U;

// The end of a range whose bounds come from a file.
inline std::uint64_t end_of(std::uint64_t offset, std::uint64_t size) {
  if (offset >= kBeyondAnyFile || size >= kBeyondAnyFile) {
    throw Malformed("corrupt: a header holds an impossible offset or size");
  }
  return offset + size;
}

inline bool starts_with(std::string_view bytes, std::string_view prefix) {
  return bytes.substr(0, prefix.size()) == prefix;
}

inline bool ends_with(std::string_view bytes, std::string_view suffix) {
  return bytes.size() >= suffix.size() && bytes.substr(bytes.size() - suffix.size()) == suffix;
}

inline std::string_view up_to_nul(std::string_view bytes) { return bytes.substr(0, bytes.find('\0')); }

[[noreturn]] inline void corrupt(const std::string& what, std::uint64_t offset) {
  throw Malformed("corrupt: " + what + " at byte " + std::to_string(offset));
}

}  // namespace cuda_arch_auto
