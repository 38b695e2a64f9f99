// A look inside an image, to tell a module with kernels from one without.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <set>
#include <string>
#include <string_view>

#include "bounds.h"
#include "code.h"

struct ZSTD_DCtx_s;

namespace cuda_arch_auto {

struct Contents {
  Content content = Content::nothing;
  // The first kernel or function, as the compiler named it.
  std::string symbol;
  unsigned release = 0;
};

// The CUDA release that wrote a cubin, as 124 for 12.4; 0 if its header does not say.
unsigned release_of_cubin(std::string_view head);

class PayloadReader {
 public:
  // How much of an image is looked at, once unpacked.
  static constexpr std::size_t kExamined = 64 * kKiB;
  // Enough packed bytes for that: a zstd block holds up to 128 KiB and unpacks only as a whole.
  static constexpr std::size_t kPackedPrefix = 160 * kKiB;

  explicit PayloadReader(UnpackBudget& budget);

  // What the start of a SASS or PTX payload shows. One that cannot be unpacked may hold kernels.
  Contents examine(const Image& image, std::string_view payload);

 private:
  std::string_view unpack(Compression compression, std::string_view payload);

  UnpackBudget& budget_;
  std::unique_ptr<ZSTD_DCtx_s, std::size_t (*)(ZSTD_DCtx_s*)> zstd_;
  std::string unpacked_;
  std::set<std::string, std::less<>> known_empty_;
};

}  // namespace cuda_arch_auto
