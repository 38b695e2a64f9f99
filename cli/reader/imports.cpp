// The System V ABI's dynamic section (chapter 5), and the import table of Microsoft's "PE Format".
#include "imports.h"

#include <functional>
#include <utility>

#include "bounds.h"
#include "bytes.h"
#include "formats.h"

namespace cuda_arch_auto {
namespace {

using namespace std::string_view_literals;

// The parts of a file that are loaded, which is where its tables point.
class AddressMap {
 public:
  void add(std::uint64_t address, std::uint64_t size, std::uint64_t offset) {
    if (size > 0) { parts_[address] = {size, offset}; }
  }

  std::uint64_t offset_of(std::uint64_t address) const {
    const auto part = parts_.lower_bound(address);
    if (part == parts_.end() || address - part->first >= part->second.size) {
      throw Malformed("corrupt: its list of libraries lies outside the file");
    }
    return end_of(part->second.offset, address - part->first);
  }

 private:
  struct Part {
    std::uint64_t size, offset;
  };
  // From the highest address down.
  std::map<std::uint64_t, Part, std::greater<>> parts_;
};

std::string text_at(Input& input, std::uint64_t offset, std::size_t longest = kLongestPath) {
  return std::string(up_to_nul(input.view(offset, longest)));
}

struct ElfLayout {
  Field table, count;
  std::size_t segment_size;
  Field offset, address, size;
  std::size_t word;
};

constexpr ElfLayout kElf32{{28, 4}, {44, 2}, 32, {4, 4}, {8, 4}, {16, 4}, 4};
constexpr ElfLayout kElf64{{32, 8}, {56, 2}, 56, {8, 8}, {16, 8}, {32, 8}, 8};
constexpr Field kElfClass{4, 1}, kByteOrder{5, 1}, kElfType{16, 2}, kElfMachine{18, 2};
constexpr Field kSegmentType{0, 4};
constexpr std::size_t kElfHeaderSize = 64;
constexpr std::uint64_t kExecutable = 2, kShared = 3, kCudaMachine = 190;
constexpr std::uint64_t kLoad = 1, kDynamic = 2, kInterpreter = 3;
constexpr std::uint64_t kNeeded = 1, kStrings = 5, kSoname = 14, kRpath = 15, kRunpath = 29;

bool is_loadable_elf(std::string_view head) {
  return is_elf(head) && head.size() >= kElfHeaderSize && get(head, kByteOrder) == 1 &&
         (get(head, kElfType) == kExecutable || get(head, kElfType) == kShared) &&
         get(head, kElfMachine) != kCudaMachine;
}

const ElfLayout& layout_of(std::string_view head) { return get(head, kElfClass) == 1 ? kElf32 : kElf64; }

void read_dynamic(Input& input, std::uint64_t offset, std::uint64_t end, const AddressMap& map, Imports& imports) {
  // Search paths can be long, as in Spack and Nix.
  constexpr std::size_t kLongestSearchPath = 128 * kKiB;
  const std::size_t word = imports.is_64_bit ? kElf64.word : kElf32.word;
  std::vector<std::uint64_t> needed;
  std::map<std::uint64_t, std::uint64_t> values;
  for (; offset + 2 * word <= end; offset += 2 * word) {
    const std::string_view entry = input.need(offset, 2 * word);
    const std::uint64_t tag = get(entry, {0, word}), value = get(entry, {word, word});
    if (tag == 0) { break; }
    if (tag == kNeeded) {
      needed.push_back(value);
      kLibraries.check(needed.size());
    } else if (tag <= kRunpath) {
      values[tag] = value;
    }
  }
  const auto text = [&](std::uint64_t index, std::size_t longest) {
    return text_at(input, end_of(map.offset_of(values[kStrings]), index), longest);
  };
  const auto text_of = [&](std::uint64_t tag) {
    return values.count(tag) > 0 ? std::optional(text(values[tag], kLongestSearchPath)) : std::nullopt;
  };
  for (const std::uint64_t index : needed) { imports.needed.push_back(text(index, kLongestPath)); }
  imports.soname = text_of(kSoname).value_or("");
  imports.rpath = text_of(kRpath);
  imports.runpath = text_of(kRunpath);
}

Imports read_elf_imports(Input& input, std::string_view head) {
  const ElfLayout& layout = layout_of(head);
  Imports imports;
  imports.machine = get(head, kElfMachine);
  imports.is_64_bit = &layout == &kElf64;

  AddressMap map;
  std::uint64_t start = 0, end = 0;
  for (std::uint64_t i = 0; i < get(head, layout.count); ++i) {
    const std::string_view segment =
        input.need(end_of(get(head, layout.table), i * layout.segment_size), layout.segment_size);
    if (get(segment, kSegmentType) == kLoad) {
      map.add(get(segment, layout.address), get(segment, layout.size), get(segment, layout.offset));
    } else if (get(segment, kSegmentType) == kDynamic) {
      start = get(segment, layout.offset);
      end = end_of(start, get(segment, layout.size));
    }
  }
  read_dynamic(input, start, end, map, imports);
  return imports;
}

// Offsets count from the signature.
constexpr Field kPeOffset{60, 4};
constexpr std::string_view kPeSignature = "PE\0\0"sv;
constexpr std::size_t kPeHeaderSize = 24;
constexpr Field kPeMachine{4, 2}, kSectionCount{6, 2}, kOptionalSize{20, 2}, kPeFlags{22, 2};
constexpr std::uint64_t kDllFlag = 0x2000;

std::optional<Imports> read_pe_imports(Input& input, std::uint64_t start) {
  constexpr Field kMagic{0, 2}, kImports32{104, 4}, kImports64{120, 4};
  constexpr Field kAddress{12, 4}, kRawSize{16, 4}, kRawOffset{20, 4}, kName{12, 4};
  constexpr std::size_t kSectionSize = 40, kImportSize = 20;
  constexpr std::uint64_t kPe32Magic = 0x10B;
  if (input.view(start, kPeSignature.size()) != kPeSignature) { return std::nullopt; }
  const std::string header(input.need(start, kPeHeaderSize));
  const std::string optional(input.need(start + kPeHeaderSize, get(header, kOptionalSize)));
  Imports imports;
  imports.is_windows = true;
  imports.machine = get(header, kPeMachine);
  imports.is_64_bit = get(optional, kMagic) != kPe32Magic;

  AddressMap map;
  const std::uint64_t sections = start + kPeHeaderSize + optional.size();
  for (std::uint64_t i = 0; i < get(header, kSectionCount); ++i) {
    const std::string_view section = input.need(sections + i * kSectionSize, kSectionSize);
    map.add(get(section, kAddress), get(section, kRawSize), get(section, kRawOffset));
  }
  for (std::uint64_t address = get(optional, imports.is_64_bit ? kImports64 : kImports32); address != 0;
       address += kImportSize) {
    const std::uint64_t name = get(input.need(map.offset_of(address), kImportSize), kName);
    if (name == 0) { break; }
    imports.needed.push_back(text_at(input, map.offset_of(name)));
    kLibraries.check(imports.needed.size());
  }
  return imports;
}

}  // namespace

// A position-independent program differs from a library in having an interpreter, which is listed
// before anything that is loaded.
bool is_program(std::string_view head) {
  if (is_pe(head)) {
    const std::uint64_t start = get(head, kPeOffset);
    return start + kPeHeaderSize <= head.size() && (get(head.substr(start), kPeFlags) & kDllFlag) == 0;
  }
  if (!is_loadable_elf(head)) { return false; }
  const ElfLayout& layout = layout_of(head);
  std::uint64_t at = get(head, layout.table);
  for (auto left = get(head, layout.count); left > 0 && at < head.size() - kSegmentType.width;
       --left, at += layout.segment_size) {
    if (get(head.substr(at), kSegmentType) == kInterpreter) { return true; }
  }
  return get(head, kElfType) == kExecutable;
}

std::optional<Imports> read_imports(Input& input) {
  const std::string head(input.view(0, kHeadSize));
  std::optional<Imports> imports;
  if (is_pe(head)) {
    imports = read_pe_imports(input, get(head, kPeOffset));
  } else if (is_loadable_elf(head)) {
    imports = read_elf_imports(input, head);
  }
  if (imports) { imports->is_program = is_program(head); }
  return imports;
}

// The layout is that of glibc's dl-cache.h. Before glibc 2.32, a table of an older form comes
// first.
LoaderCache read_loader_cache(std::string_view bytes) {
  constexpr Field kCount{20, 4}, kName{4, 4}, kPath{8, 4};
  constexpr std::size_t kHeaderSize = 48, kEntrySize = 24;
  bytes.remove_prefix(std::min(bytes.find("glibc-ld.so.cache1.1"), bytes.size()));
  MemoryInput input(bytes);
  LoaderCache cache;
  for (std::size_t at = kHeaderSize; at + kEntrySize <= bytes.size() && cache.size() < get(bytes, kCount);
       at += kEntrySize) {
    const std::string_view entry = bytes.substr(at);
    cache.emplace(text_at(input, get(entry, kName)), text_at(input, get(entry, kPath)));
  }
  return cache;
}

}  // namespace cuda_arch_auto
