// The fat binary container: the images of one module, each behind a header.
#pragma once

#include <cstdint>
#include <deque>
#include <set>
#include <string>
#include <string_view>

#include "code.h"
#include "input.h"
#include "payload.h"

namespace cuda_arch_auto {

// The magic number, version 1 and a header of 16 bytes.
inline constexpr std::string_view kContainerSignature("\x50\xED\x55\xBA\x01\x00\x10\x00", 8);

struct Module {
  std::uint64_t offset = 0;
  // Past the zeros that pad it, where the next container may start.
  std::uint64_t end = 0;
  const CodeSet* code = nullptr;
  const std::string* symbol = nullptr;
  Content content = Content::nothing;
  Linkage linkage = Linkage::whole;
  // As Binary::release.
  unsigned release = 0;
};

// A deque grows without copying, which keeps the peak of memory low.
using Modules = std::deque<Module>;

// Reads containers, going only forward. It owns what its modules point to.
class FatbinReader {
 public:
  // Unless it `names_all`, only the first modules are given the name of a kernel.
  FatbinReader(UnpackBudget& budget, bool names_all) : payloads_(budget), names_all_(names_all) {}

  // The container at `offset`, which must end by `limit`.
  Module read(Input& input, std::uint64_t offset, std::uint64_t limit);

  // Appends the containers that fill [offset, limit), or as much of it as the input has.
  void read_all(Input& input, std::uint64_t offset, std::uint64_t limit, Modules& modules);

  // A module that is a bare image, with no container.
  Module bare(const Image& image, unsigned release = 0);

  // The highest offset that the last read() asked of its input, whether or not it succeeded.
  std::uint64_t position() const { return position_; }

 private:
  struct Entry;

  Entry read_entry(Input& input, std::uint64_t offset, std::uint64_t limit);
  Contents examine(Input& input, const Entry& entry);
  const CodeSet* intern(CodeSet code);

  PayloadReader payloads_;
  bool names_all_;
  std::set<CodeSet> code_sets_;
  std::deque<std::string> symbols_;
  unsigned large_images_named_ = 0;
  std::uint64_t position_ = 0;
};

}  // namespace cuda_arch_auto
