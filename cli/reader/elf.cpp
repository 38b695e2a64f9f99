#include <string>
#include <utility>

#include "bounds.h"
#include "bytes.h"
#include "formats.h"
#include "sections.h"
#include "sweep.h"

namespace cuda_arch_auto {
namespace {

// The fields that differ between 32-bit and 64-bit files (System V ABI, chapter 4).
struct Layout {
  std::size_t header_size;
  Field table, flags, entry_size, count, names_index;
  std::size_t section_size;
  Field address, offset, size, link;
};

constexpr Layout kElf32{52, {32, 4}, {36, 4}, {46, 2}, {48, 2}, {50, 2}, 40, {12, 4}, {16, 4}, {20, 4}, {24, 4}};
constexpr Layout kElf64{64, {40, 8}, {48, 4}, {58, 2}, {60, 2}, {62, 2}, 64, {16, 8}, {24, 8}, {32, 8}, {40, 4}};
constexpr Field kClass{4, 1};
constexpr Field kByteOrder{5, 1};
constexpr Field kAbiVersion{8, 1};
constexpr Field kMachine{18, 2};
constexpr Field kSectionName{0, 4};
constexpr Field kSectionType{4, 4};
constexpr Field kSectionFlags{8, 4};

constexpr std::uint64_t kBigEndian = 2;
constexpr std::uint64_t kCudaMachine = 190;
constexpr std::uint64_t kIndexIsElsewhere = 0xFFFF;
constexpr std::uint64_t kProgramBits = 1;
constexpr std::uint64_t kCudaCompatibility = 0x70000086;
constexpr std::uint64_t kExecutableFlag = 4;

struct Header {
  const Layout* layout;
  std::uint64_t table, count, names_index, flags, abi_version;
  bool is_cubin;
};

Header read_header(Input& input) {
  const std::uint64_t elf_class = get(input.view(0, kHeadSize), kClass);
  if (elf_class != 1 && elf_class != 2) { corrupt("an unknown ELF class", kClass.offset); }
  const Layout& layout = elf_class == 1 ? kElf32 : kElf64;
  const std::string_view bytes = input.need(0, layout.header_size);
  const Header header{&layout,
                      get(bytes, layout.table),
                      get(bytes, layout.count),
                      get(bytes, layout.names_index),
                      get(bytes, layout.flags),
                      get(bytes, kAbiVersion),
                      get(bytes, kMachine) == kCudaMachine};
  if (header.table != 0 && get(bytes, layout.entry_size) != layout.section_size) {
    corrupt("a wrong size of section header", layout.entry_size.offset);
  }
  return header;
}

// The sections of one type that hold no machine code. Reads the table once, front to back.
SectionTable read_table(Input& input, Header header, std::uint64_t type) {
  const Layout& layout = *header.layout;
  // Numbers too large for the file's header are kept in the first, unused entry.
  const std::string_view first = input.need(end_of(header.table, 0), layout.section_size);
  if (header.count == 0) { header.count = get(first, layout.size); }
  if (header.names_index == kIndexIsElsewhere) { header.names_index = get(first, layout.link); }
  if (header.names_index >= header.count) { corrupt("the section table has no names", header.table); }

  std::deque<Section> sections;
  std::uint64_t names = 0;
  for (std::uint64_t i = 0; i < header.count; ++i) {
    const auto entry = input.need(header.table + i * layout.section_size, layout.section_size);
    if (i == header.names_index) { names = get(entry, layout.offset); }
    if (get(entry, kSectionType) == type && (get(entry, kSectionFlags) & kExecutableFlag) == 0) {
      sections.push_back({get(entry, layout.offset), get(entry, layout.size), get(entry, layout.address),
                          get(entry, kSectionName), Role::none});
      kSections.check(sections.size());
    }
  }
  for (Section& section : sections) { section.name_offset = end_of(names, section.name_offset); }
  return {std::move(sections), header.table + header.count * layout.section_size};
}

// .nv.compat is a list of attributes: a format, a name, and two bytes of value or of length.
bool has_variant_attribute(Input& input, const Section& section) {
  constexpr Field kFormat{0, 1}, kName{1, 1}, kValue{2, 1}, kLength{2, 2};
  constexpr std::uint64_t kAttributeSize = 4, kSizedFormat = 4, kIsArchitectureSpecific = 9;
  const std::uint64_t end = end_of(section.offset, section.size);
  for (std::uint64_t at = section.offset; at + kAttributeSize <= end; at += kAttributeSize) {
    const std::string_view attribute = input.need(at, kAttributeSize);
    if (get(attribute, kFormat) == kSizedFormat) {
      at += get(attribute, kLength);
    } else if (get(attribute, kName) == kIsArchitectureSpecific) {
      return get(attribute, kValue) != 0;
    }
  }
  return false;
}

// ABI 8 moved the architecture within the flags, and CUDA 13 moved the `a` out of them.
Image read_cubin(Input& input, const Header& header) {
  constexpr std::uint64_t kOldVariantFlag = 0x800, kNewVariantFlag = 0x8;
  const bool is_new = header.abi_version >= 8;
  const auto compatibility = read_table(input, header, kCudaCompatibility).sections;
  const bool is_variant = (header.flags & (is_new ? kNewVariantFlag : kOldVariantFlag)) != 0 ||
                          (is_new && !compatibility.empty() && has_variant_attribute(input, compatibility.front()));

  Image image;
  image.kind = Kind::sass;
  image.architecture = (is_new ? header.flags >> 8U : header.flags) & 0xFFU;
  image.variant = is_variant ? Variant::architecture : Variant::plain;
  image.major = 1;
  image.minor = static_cast<unsigned>(header.abi_version);
  return image;
}

Image read_streamed_cubin(Input& input, const Header& header) {
  const std::uint64_t size = end_of(header.table, header.count * header.layout->section_size);
  kPackedCubin.check(size);
  MemoryInput whole(input.need(0, size));
  return read_cubin(whole, header);
}

}  // namespace

bool is_elf(std::string_view head) { return starts_with(head, "\177ELF"); }

Modules read_elf(Input& input, FatbinReader& fatbins) {
  // CUDA runs on no big-endian host.
  if (get(input.view(0, kHeadSize), kByteOrder) == kBigEndian) { return {}; }
  const Header header = read_header(input);
  if (header.is_cubin) {
    const unsigned release = release_of_cubin(input.view(0, kHeadSize));
    const Image image = input.size() ? read_cubin(input, header) : read_streamed_cubin(input, header);
    return {fatbins.bare(image, release)};
  }
  if (header.table == 0) { return sweep_for_containers(input, fatbins, header.layout->header_size); }
  const auto reader = SectionReader::open(input, fatbins, header.layout->header_size);
  reader->advance_to(end_of(header.table, 0));
  return reader->read(read_table(input, header, kProgramBits));
}

}  // namespace cuda_arch_auto
