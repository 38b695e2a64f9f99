// Windows files, as Microsoft's "PE Format" describes them.
#include <algorithm>
#include <charconv>
#include <utility>

#include "bounds.h"
#include "bytes.h"
#include "formats.h"
#include "sections.h"

namespace cuda_arch_auto {
namespace {

using namespace std::string_view_literals;

// An object compiled with /bigobj has a header of its own, with wider numbers.
struct Layout {
  std::size_t header_size;
  Field machine, section_count, symbols, symbol_count;
  std::uint64_t symbol_size;
};

constexpr Layout kRegular{20, {0, 2}, {2, 2}, {8, 4}, {12, 4}, 18};
constexpr Layout kBigObject{56, {6, 2}, {44, 4}, {48, 4}, {52, 4}, 20};
constexpr std::string_view kBigObjectSignature = "\0\0\xFF\xFF\x02\0"sv;
constexpr std::size_t kBigObjectClassOffset = 12;
constexpr std::string_view kBigObjectClass = "\xC7\xA1\xBA\xD1\xEE\xBA\xA9\x4B"sv;

constexpr std::size_t kDosHeaderSize = 64;
constexpr Field kPeOffset{60, 4};
constexpr std::string_view kPeSignature = "PE\0\0"sv;
constexpr Field kOptionalHeaderSize{16, 2};
constexpr Field kOptionalMagic{20, 2};
constexpr std::uint64_t kPe32Magic = 0x10B;
constexpr Field kImageBase32{48, 4};
constexpr Field kImageBase64{44, 8};

constexpr std::size_t kSectionSize = 40;
constexpr std::size_t kShortNameSize = 8;
constexpr Field kVirtualSize{8, 4};
constexpr Field kVirtualAddress{12, 4};
constexpr Field kRawSize{16, 4};
constexpr Field kRawOffset{20, 4};
constexpr Field kCharacteristics{36, 4};
constexpr std::uint64_t kInitializedDataFlag = 0x40;

bool is_big_object(std::string_view head) {
  return starts_with(head, kBigObjectSignature) && head.size() >= kBigObject.header_size &&
         starts_with(head.substr(kBigObjectClassOffset), kBigObjectClass);
}

// A long name is "/" and its offset among the strings; a linker may cut it to 8 bytes instead.
bool name_section(Section& section, std::string_view name, std::uint64_t strings) {
  if (starts_with(name, "/")) {
    std::uint32_t offset = 0;
    std::from_chars(name.data() + 1, name.data() + name.size(), offset);
    section.name_offset = strings + offset;
    return true;
  }
  for (const SectionName& known : kSectionNames) {
    if (name == known.name.substr(0, kShortNameSize)) { section.role = known.role; }
  }
  return section.role != Role::none;
}

Modules read_sections(Input& input, FatbinReader& fatbins, const Layout& layout, std::string_view header,
                      std::uint64_t offset, std::uint64_t image_base) {
  const std::uint64_t strings = get(header, layout.symbols) + get(header, layout.symbol_count) * layout.symbol_size;
  SectionTable table{{}, offset + get(header, layout.section_count) * kSectionSize};

  for (; offset < table.end; offset += kSectionSize) {
    const std::string_view entry = input.need(offset, kSectionSize);
    // In a program the raw size is rounded up, and in an object the virtual size is zero.
    const std::uint64_t virtual_size = get(entry, kVirtualSize);
    const std::uint64_t raw_size = get(entry, kRawSize);
    Section section;
    section.offset = get(entry, kRawOffset);
    section.size = virtual_size == 0 ? raw_size : std::min(raw_size, virtual_size);
    section.address = image_base + get(entry, kVirtualAddress);
    if ((get(entry, kCharacteristics) & kInitializedDataFlag) != 0 &&
        name_section(section, up_to_nul(entry.substr(0, kShortNameSize)), strings)) {
      table.sections.push_back(section);
      kSections.check(table.sections.size());
    }
  }
  if (table.sections.empty()) { return {}; }
  const auto reader = SectionReader::open(input, fatbins, table.end);
  return reader->read(std::move(table));
}

}  // namespace

bool is_pe(std::string_view head) { return starts_with(head, "MZ") && head.size() >= kDosHeaderSize; }

Modules read_pe(Input& input, FatbinReader& fatbins) {
  const std::uint64_t signature = get(input.need(0, kDosHeaderSize), kPeOffset);
  if (input.view(signature, kPeSignature.size()) != kPeSignature) { return {}; }
  const std::uint64_t offset = signature + kPeSignature.size();
  const std::string_view header = input.need(offset, kImageBase64.offset + kImageBase64.width);
  const bool is_32_bit = get(header, kOptionalMagic) == kPe32Magic;
  return read_sections(input, fatbins, kRegular, header,
                       offset + kRegular.header_size + get(header, kOptionalHeaderSize),
                       get(header, is_32_bit ? kImageBase32 : kImageBase64));
}

// A regular object has no magic number, so several of its fields have to be plausible.
bool is_coff(std::string_view head) {
  if (head.size() < kRegular.header_size + kSectionSize) { return false; }
  constexpr std::uint64_t kI386 = 0x14C, kAmd64 = 0x8664, kArm64 = 0xAA64;
  const std::uint64_t machine = get(head, kRegular.machine);
  const std::uint64_t table_size = get(head, kRegular.section_count) * kSectionSize;
  const char name_start = head[kRegular.header_size];
  return is_big_object(head) ||
         ((machine == kI386 || machine == kAmd64 || machine == kArm64) && get(head, kOptionalHeaderSize) == 0 &&
          get(head, kRegular.symbols) > table_size && (name_start == '.' || name_start == '/' || name_start == '_'));
}

Modules read_coff(Input& input, FatbinReader& fatbins) {
  const std::string_view header = input.view(0, kHeadSize);
  const Layout& layout = is_big_object(header) ? kBigObject : kRegular;
  return read_sections(input, fatbins, layout, header, layout.header_size, 0);
}

}  // namespace cuda_arch_auto
