#include "payload.h"

#include <lz4.h>
#include <zstd.h>

#include <new>
#include <optional>

#include "bytes.h"

namespace cuda_arch_auto {
namespace {

using namespace std::string_view_literals;

// A frame that wants a window above 8 MiB is left packed.
constexpr int kLargestWindowLog = 23;
constexpr std::size_t kLongestSymbol = 100;
// A library has the same few empty images for thousands of files, and each is unpacked once.
constexpr std::size_t kMostKnownEmpty = 256;
constexpr std::size_t kLargestKnownEmpty = 4 * kKiB;

std::optional<std::string> symbol_after(std::string_view bytes, std::string_view marker) {
  const std::size_t found = bytes.find(marker);
  if (found == std::string_view::npos) { return std::nullopt; }
  const std::string_view rest = bytes.substr(found + marker.size(), kLongestSymbol);
  return std::string(rest.substr(0, rest.find_first_of("\0\r\n ("sv)));
}

// In a cubin each function has a section of code, and each kernel one for its parameters too.
Contents search(Kind kind, std::string_view bytes) {
  const bool is_ptx = kind == Kind::ptx;
  if (auto kernel = symbol_after(bytes, is_ptx ? ".entry " : ".nv.constant0.")) {
    return {Content::kernels, std::move(*kernel)};
  }
  if (auto function = symbol_after(bytes, is_ptx ? ".func " : ".text.")) {
    return {Content::functions, std::move(*function)};
  }
  return {};
}

}  // namespace

// Cubins of ABI 7 have it where other ELF files have their version.
unsigned release_of_cubin(std::string_view head) {
  constexpr Field kAbiVersion{8, 1}, kVersion{20, 4};
  if (head.size() < kVersion.offset + kVersion.width || get(head, kAbiVersion) != 7) { return 0; }
  const std::uint64_t release = get(head, kVersion);
  return release >= 10 && release <= 129 ? static_cast<unsigned>(release) : 0;
}

PayloadReader::PayloadReader(UnpackBudget& budget) : budget_(budget), zstd_(nullptr, ZSTD_freeDCtx) {}

Contents PayloadReader::examine(const Image& image, std::string_view payload) {
  if (known_empty_.count(payload) > 0) { return {}; }
  const std::string_view bytes = unpack(image.compression, payload);
  // A failure may have come late, and so counts in full.
  budget_.spend(bytes.empty() && !payload.empty() ? kExamined : bytes.size());
  if (bytes.empty()) { return {Content::kernels, {}}; }
  Contents contents = search(image.kind, bytes);
  contents.release = image.kind == Kind::sass ? release_of_cubin(bytes) : 0;
  if (contents.content == Content::nothing && image.compression == Compression::zstd && contents.release == 0 &&
      payload.size() <= kLargestKnownEmpty && known_empty_.size() < kMostKnownEmpty) {
    known_empty_.emplace(payload);
  }
  return contents;
}

std::string_view PayloadReader::unpack(Compression compression, std::string_view payload) {
  // Set up late, since most files of a folder have no GPU code.
  if (!zstd_) {
    zstd_.reset(ZSTD_createDCtx());
    if (!zstd_) { throw std::bad_alloc(); }
    ZSTD_DCtx_setParameter(zstd_.get(), ZSTD_d_windowLogMax, kLargestWindowLog);
    unpacked_.resize(kExamined);
  }
  if (compression == Compression::lz4) {
    const auto room = static_cast<int>(unpacked_.size());
    const int size =
        LZ4_decompress_safe_partial(payload.data(), unpacked_.data(), static_cast<int>(payload.size()), room, room);
    return {unpacked_.data(), size > 0 ? static_cast<std::size_t>(size) : 0};
  }
  if (compression == Compression::zstd) {
    ZSTD_inBuffer from{payload.data(), payload.size(), 0};
    ZSTD_outBuffer to{unpacked_.data(), unpacked_.size(), 0};
    ZSTD_DCtx_reset(zstd_.get(), ZSTD_reset_session_only);
    const bool failed = ZSTD_isError(ZSTD_decompressStream(zstd_.get(), &to, &from)) != 0;
    return {unpacked_.data(), failed ? 0 : to.pos};
  }
  return payload.substr(0, kExamined);
}

}  // namespace cuda_arch_auto
