// Host arithmetic on the caller's arrays: whether they are valid, and how they split into vectors.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>

#include "device/layout.h"

namespace cuda_arch_auto {
namespace host {

// Vectors start on a cache line, so that no two warps write parts of one memory sector.
constexpr std::size_t line_bytes = 128;
constexpr std::size_t most_single_bytes = line_bytes + std::size_t{3} * device::vector_bytes;

struct Array {
  template <class Element>
  Array(const Element* first, std::size_t elements)
      : address(reinterpret_cast<std::uintptr_t>(first)), count(elements), width(sizeof(Element)) {}

  bool valid() const {
    const std::uintptr_t room = std::numeric_limits<std::uintptr_t>::max() - address;
    return count == 0 || (address != 0 && address % width == 0 && count <= room / width);
  }

  std::uintptr_t end() const { return address + count * width; }

  bool overlaps(const Array& other) const { return std::max(address, other.address) < std::min(end(), other.end()); }

  std::uintptr_t address;
  std::size_t count;
  std::size_t width;
};

enum class InPlace { allowed, forbidden };

template <class Op>
bool valid(const device::Inputs<Op>& in, std::size_t count, const Array& output, InPlace in_place) {
  for (const auto* first : in.array) {
    const Array input(first, count);
    const bool shared = in_place == InPlace::allowed && input.address == output.address;
    if (!input.valid() || (input.overlaps(output) && !shared)) { return false; }
  }
  return output.valid();
}

// Whether every input reaches a vector boundary at the same element as `anchor`.
template <class Op>
bool aligned_alike(const device::Inputs<Op>& in, const Array& anchor) {
  for (const auto* first : in.array) {
    if ((Array(first, 0).address - anchor.address) % device::vector_bytes != 0) { return false; }
  }
  return true;
}

// Splits `anchor` so that its vectors are aligned. An input that is not `aligned` with it is read
// up to a vector too early and too late, so the head and the tail then leave that much room.
inline device::Split split(const Array& anchor, bool aligned) {
  const std::size_t bytes = anchor.count * anchor.width;
  const std::size_t margin = aligned ? 0 : device::vector_bytes;
  const std::size_t to_line = (line_bytes - (anchor.address + margin) % line_bytes) % line_bytes;
  const std::size_t head = std::min(bytes, margin + to_line);
  const std::size_t rest = bytes - head;
  const std::size_t vectors = (rest - std::min(rest, margin)) / device::vector_bytes;
  const std::size_t tail = rest - vectors * device::vector_bytes;
  return {vectors, static_cast<unsigned>(head / anchor.width), static_cast<unsigned>(tail / anchor.width)};
}

}  // namespace host
}  // namespace cuda_arch_auto
