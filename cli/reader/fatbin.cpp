#include "fatbin.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "bounds.h"
#include "bytes.h"

namespace cuda_arch_auto {
namespace {

// NVIDIA does not publish this layout; the tests hold it against cuobjdump on each toolkit.
constexpr std::size_t kContainerHeaderSize = 16;
constexpr Field kEntriesSize{8, 8};

constexpr std::size_t kEntryHeaderSize = 64;
constexpr Field kEntryKind{0, 2};
constexpr Field kHeaderSize{4, 4};
constexpr Field kPaddedSize{8, 8};
constexpr Field kPackedSize{16, 4};
constexpr Field kExtraOffset{20, 4};
constexpr Field kMinorVersion{24, 2};
constexpr Field kMajorVersion{26, 2};
constexpr Field kArchitecture{28, 4};
constexpr Field kNameOffset{32, 4};
constexpr Field kNameSize{36, 4};
constexpr Field kFlags{40, 8};
constexpr Field kUnpackedSize{56, 8};

constexpr std::uint64_t kConcatenated = 256;
constexpr std::uint64_t kLargestHeader = kMiB;

constexpr std::uint64_t kLz4Flag = 0x2000;
constexpr std::uint64_t kZstdFlag = 0x8000;
constexpr std::uint64_t kArchitectureVariantFlag = 0x100000;
constexpr std::uint64_t kFamilyVariantFlag = 0x200000;

// Names serve as examples only. These keep their cost the same for a file of any size.
constexpr std::size_t kMostSymbols = 4096;
constexpr unsigned kMostLargeImagesNamed = 16;

Kind kind_of(std::uint64_t number) {
  switch (number) {
    case 1:
      return Kind::ptx;
    case 2:
      return Kind::sass;
    case 8:
      return Kind::lto;
    default:
      return Kind::other;
  }
}

Compression compression_of(std::string_view header) {
  const std::uint64_t flags = get(header, kFlags);
  if ((flags & kZstdFlag) != 0) { return Compression::zstd; }
  return (flags & kLz4Flag) != 0 ? Compression::lz4 : Compression::none;
}

Image image_of(std::string_view header) {
  Image image;
  image.kind = kind_of(get(header, kEntryKind));
  if (image.kind == Kind::other) { return image; }
  image.architecture = static_cast<unsigned>(get(header, kArchitecture));
  image.major = static_cast<unsigned>(get(header, kMajorVersion));
  image.minor = static_cast<unsigned>(get(header, kMinorVersion));

  const std::uint64_t flags = get(header, kFlags);
  if ((flags & kArchitectureVariantFlag) != 0) {
    image.variant = Variant::architecture;
  } else if ((flags & kFamilyVariantFlag) != 0) {
    image.variant = Variant::family;
  }
  image.compression = compression_of(header);
  return image;
}

// A header is followed by the source's name and by options, each ended by a zero and padded.
std::uint64_t size_of_inner_header(std::string_view header) {
  const auto end_of_text = [](std::uint64_t offset, std::uint64_t size) { return (offset + size) / 8 * 8 + 8; };
  std::uint64_t size = kEntryHeaderSize;
  if (get(header, kNameOffset) != 0) {
    size = std::max(size, end_of_text(get(header, kNameOffset), get(header, kNameSize)));
  }
  if (const std::size_t extra = get(header, kExtraOffset); extra != 0) {
    size = std::max(size, end_of_text(get(header, {extra, 4}), get(header, {extra + 4, 4})));
  }
  return size;
}

// `nvcc --concat` compresses several images as one payload. The entry's header then ends in a
// count, a size, and the header that each image would have had.
std::vector<Image> concatenated_images(std::string_view header) {
  const std::size_t table = get(header, kExtraOffset);
  const std::uint64_t count = get(header, {table, 4});
  kTargets.check(count);
  std::string_view rest = header.substr(std::min(table + 8, header.size()));
  std::vector<Image> images;
  while (images.size() < count) {
    Image& image = images.emplace_back(image_of(rest));
    image.compression = compression_of(header);
    image.is_concatenated = true;
    rest.remove_prefix(std::min<std::uint64_t>(size_of_inner_header(rest), rest.size()));
  }
  if (images.empty() || !rest.empty()) { throw Malformed("corrupt: the headers of concatenated images do not add up"); }
  return images;
}

std::uint64_t skip_zeros(Input& input, std::uint64_t offset, std::uint64_t limit) {
  constexpr std::uint64_t kStep = 64;
  while (offset < limit) {
    const std::string_view bytes = input.view(offset, std::min(kStep, limit - offset));
    const std::size_t zeros = std::min(bytes.find_first_not_of('\0'), bytes.size());
    offset += zeros;
    if (zeros < kStep) { break; }
  }
  return offset;
}

}  // namespace

struct FatbinReader::Entry {
  std::vector<Image> images;
  std::uint64_t payload = 0;
  std::uint64_t end = 0;
  std::uint64_t stored_size = 0;
  // That of one image.
  std::uint64_t unpacked_size = 0;
};

FatbinReader::Entry FatbinReader::read_entry(Input& input, std::uint64_t offset, std::uint64_t limit) {
  if (limit - offset < kEntryHeaderSize) { corrupt("an image's header overruns its container", offset); }
  position_ = offset;
  const std::string_view header = input.need(offset, kEntryHeaderSize);
  const std::uint64_t padded_size = get(header, kPaddedSize);

  Entry entry;
  entry.images = {image_of(header)};
  const bool is_concatenated = get(header, kEntryKind) == kConcatenated;
  entry.payload = offset + get(header, kHeaderSize);
  entry.end = end_of(entry.payload, padded_size);
  const bool packed =
      (is_concatenated ? compression_of(header) : entry.images.front().compression) != Compression::none;
  entry.stored_size = packed ? get(header, kPackedSize) : padded_size;
  entry.unpacked_size = packed ? get(header, kUnpackedSize) : padded_size;

  if (entry.payload < offset + kEntryHeaderSize || entry.end > limit || entry.stored_size > padded_size) {
    corrupt("an image does not fit its container", offset);
  }
  if (is_concatenated) {
    entry.images = concatenated_images(input.need(offset, std::min(entry.payload - offset, kLargestHeader)));
    entry.unpacked_size /= entry.images.size();
  }
  for (const Image& image : entry.images) {
    if (image.kind != Kind::other && !is_architecture(image.architecture)) {
      corrupt("an image is for architecture " + std::to_string(image.architecture), offset);
    }
  }
  return entry;
}

// An image with no kernels is small, so a large one is opened only for the sake of a name.
Contents FatbinReader::examine(Input& input, const Entry& entry) {
  const bool is_large = entry.unpacked_size > PayloadReader::kExamined;
  if (is_large && large_images_named_ >= kMostLargeImagesNamed && !names_all_) { return {Content::kernels, {}}; }
  position_ = entry.payload;
  const auto size = std::min<std::uint64_t>(entry.stored_size, PayloadReader::kPackedPrefix);
  Contents contents = payloads_.examine(entry.images.front(), input.need(entry.payload, size));
  if (is_large) {
    ++large_images_named_;
    contents.content = Content::kernels;
  }
  return contents;
}

Module FatbinReader::read(Input& input, std::uint64_t offset, std::uint64_t limit) {
  position_ = offset;
  const std::string_view header = input.need(offset, kContainerHeaderSize);
  const std::uint64_t first = offset + kContainerHeaderSize;
  if (!starts_with(header, kContainerSignature)) { corrupt("no container of GPU code", offset); }
  const std::uint64_t end = end_of(first, get(header, kEntriesSize));
  if (end > limit) { corrupt("a container overruns its section", offset); }

  CodeSet code;
  std::optional<Contents> fullest;
  for (std::uint64_t next = first; next < end;) {
    const Entry entry = read_entry(input, next, end);
    for (const Image& image : entry.images) { ++code[image]; }
    kTargets.check(code.size());
    const Kind kind = entry.images.front().kind;
    const bool is_legible = kind == Kind::sass || kind == Kind::ptx;
    if (is_legible && (!fullest || fullest->content != Content::kernels)) {
      Contents contents = examine(input, entry);
      if (!fullest || contents.content > fullest->content) { fullest = std::move(contents); }
    }
    next = entry.end;
  }
  position_ = end - 1;
  input.need(position_, 1);

  Module module;
  module.offset = offset;
  module.end = position_ = skip_zeros(input, end, limit);
  // LTO IR and code of an unknown kind are opaque, and are taken to hold kernels.
  const Content unseen = code.empty() ? Content::nothing : Content::kernels;
  const bool has_unknown = !code.empty() && code.rbegin()->first.kind == Kind::other;
  module.content = fullest && !has_unknown ? fullest->content : unseen;
  module.release = fullest ? fullest->release : 0;
  module.code = intern(std::move(code));
  if (fullest && !fullest->symbol.empty() && symbols_.size() < (names_all_ ? kModules.most : kMostSymbols)) {
    module.symbol = &symbols_.emplace_back(std::move(fullest->symbol));
  }
  return module;
}

void FatbinReader::read_all(Input& input, std::uint64_t offset, std::uint64_t limit, Modules& modules) {
  offset = skip_zeros(input, offset, limit);
  while (offset < limit && !input.view(offset, 1).empty()) {
    offset = modules.emplace_back(read(input, offset, limit)).end;
    kModules.check(modules.size());
  }
}

Module FatbinReader::bare(const Image& image, unsigned release) {
  if (!is_architecture(image.architecture)) {
    throw Malformed("corrupt: it is for architecture " + std::to_string(image.architecture));
  }
  Module module;
  module.code = intern({{image, 1}});
  module.content = Content::kernels;
  module.release = release;
  return module;
}

const CodeSet* FatbinReader::intern(CodeSet code) {
  const CodeSet& stored = *code_sets_.insert(std::move(code)).first;
  kCodeSets.check(code_sets_.size());
  return &stored;
}

}  // namespace cuda_arch_auto
