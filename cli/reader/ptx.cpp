// PTX as text. Its specification has every module open with .version and then .target.
#include <algorithm>
#include <charconv>

#include "bounds.h"
#include "bytes.h"
#include "formats.h"

namespace cuda_arch_auto {
namespace {

// Room for a licence ahead of the directives.
constexpr std::size_t kPreambleSize = 64 * kKiB;

class Scanner {
 public:
  explicit Scanner(std::string_view text) : rest_(text) { accept("\xEF\xBB\xBF"); }

  bool accept(std::string_view word) {
    const bool found = starts_with(rest_, word);
    rest_.remove_prefix(found ? word.size() : 0);
    return found;
  }

  bool number(unsigned& value) {
    const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value);
    rest_.remove_prefix(end - rest_.data());
    return error == std::errc();
  }

  Scanner& skip_blanks() {
    while (true) {
      rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size()));
      const std::string_view closer = accept("//") ? "\n" : accept("/*") ? "*/" : "";
      if (closer.empty()) { return *this; }
      rest_.remove_prefix(std::min(rest_.find(closer), rest_.size()));
      accept(closer);
    }
  }

  bool at_end() const { return rest_.empty(); }

 private:
  std::string_view rest_;
};

bool read_target(Scanner& text, Image& image) {
  if (!text.skip_blanks().accept(".target")) { return false; }
  text.skip_blanks();
  if (!(text.accept("sm_") || text.accept("compute_")) || !text.number(image.architecture)) { return false; }
  if (text.accept("a")) {
    image.variant = Variant::architecture;
  } else if (text.accept("f")) {
    image.variant = Variant::family;
  }
  return true;
}

}  // namespace

std::optional<Image> read_ptx(Input& input) {
  // Most files are ruled out by their first word, with no need to unpack more of them.
  Scanner head(input.view(0, kHeadSize));
  if (!head.skip_blanks().at_end() && !head.accept(".") && !head.accept("/")) { return std::nullopt; }
  Scanner text(input.view(0, kPreambleSize));
  Image image;
  image.kind = Kind::ptx;
  if (!text.skip_blanks().accept(".version") || !text.skip_blanks().number(image.major) || !text.accept(".") ||
      !text.number(image.minor)) {
    return std::nullopt;
  }
  if (!read_target(text, image)) {
    throw Malformed("corrupt: the PTX names no architecture in a .target after its .version");
  }
  return image;
}

}  // namespace cuda_arch_auto
