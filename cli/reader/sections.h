// The sections in which a host file (ELF, PE or COFF) keeps GPU code.
//
// A file is read where its section table points. A stream cannot go back, and has its table or the
// table's names at the end, so it is searched on the way there and the table sorts out the finds.
#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <string_view>
#include <vector>

#include "bytes.h"
#include "fatbin.h"
#include "input.h"

namespace cuda_arch_auto {

enum class Role { none, loadable, relocatable, wrappers };

struct SectionName {
  std::string_view name;
  Role role;
};

// From the toolkit's fatbinary_section.h.
inline constexpr SectionName kSectionNames[] = {
    {".nv_fatbin", Role::loadable},
    {"__nv_relfatbin", Role::relocatable},
    {".nvFatBinSegment", Role::wrappers},
};

// The magic number and version of the record that registers a device-linked container.
inline constexpr std::string_view kLinkWrapperSignature("\xB1\x43\x62\x46\x02\x00\x00\x00", 8);
inline constexpr std::size_t kLinkWrapperSize = 16;
inline constexpr Field kLinkWrapperAddress{8, 8};

struct Section {
  std::uint64_t offset = 0;
  std::uint64_t size = 0;
  std::uint64_t address = 0;
  // Where in the file its name is, when the table itself does not give the role.
  std::uint64_t name_offset = 0;
  Role role = Role::none;
};

struct SectionTable {
  std::deque<Section> sections;
  // Where in the file the table ends.
  std::uint64_t end = 0;
};

class SectionReader {
 public:
  // The reader that suits `input`, whose headers have been read as far as `offset`.
  static std::unique_ptr<SectionReader> open(Input& input, FatbinReader& fatbins, std::uint64_t offset);

  SectionReader() = default;
  SectionReader(const SectionReader&) = delete;
  SectionReader& operator=(const SectionReader&) = delete;
  virtual ~SectionReader() = default;

  // To be called before the caller itself reads the table at `offset`.
  virtual void advance_to(std::uint64_t /*offset*/) {}

  // The modules of the file whose data sections these are.
  Modules read(SectionTable table);

 private:
  virtual void finish_from(std::uint64_t /*offset*/) {}
  virtual Role role_named_at(std::uint64_t offset) = 0;
  // These two are given the sections in the file's order.
  virtual void add_modules(const Section& section, Modules& modules) = 0;
  virtual void add_link_addresses(const Section& section, std::vector<std::uint64_t>& links) = 0;
};

}  // namespace cuda_arch_auto
