// libFuzzer's entry point for the reader. tests/cli/test_fuzz.py builds, seeds and runs it.
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "reader/errors.h"
#include "reader/imports.h"
#include "reader/reader.h"

namespace {

using namespace cuda_arch_auto;

// Presents bytes the way a compressed archive does, and holds the parsers to going forward.
class ForwardOnly final : public Input {
 public:
  explicit ForwardOnly(std::string_view bytes) : memory_(bytes) {}
  std::optional<std::uint64_t> size() const override { return std::nullopt; }

  std::string_view view(std::uint64_t offset, std::size_t count) override {
    if (offset < last_offset_) { std::abort(); }
    last_offset_ = offset;
    // A fresh copy, so that AddressSanitizer sees a view that is used after the next call.
    const std::string_view bytes = memory_.view(offset, count);
    window_ = std::vector<char>(bytes.begin(), bytes.end());
    return {window_.data(), window_.size()};
  }

 private:
  MemoryInput memory_;
  std::vector<char> window_;
  std::uint64_t last_offset_ = 0;
};

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  const Progress ignore = [](const std::string& /*name*/) {};
  MemoryInput file(bytes);
  list_input(file, "file", ignore);
  ForwardOnly stream(bytes);
  list_input(stream, "stream", ignore);
  read_loader_cache(bytes);
  Allowed({std::string(bytes.substr(0, 16))}).covers_file(bytes.substr(0, 256));
  try {
    read_imports(file);
  } catch (const ReadError&) { return 0; }
  return 0;
}
