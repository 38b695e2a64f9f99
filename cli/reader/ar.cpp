// libarchive reads this format too, but only as a stream, and not with Microsoft's long names.
// Here a member of a file can be entered at any offset, and a large library costs only its headers.
#include <algorithm>
#include <charconv>
#include <optional>

#include "archives.h"
#include "bounds.h"
#include "bytes.h"

namespace cuda_arch_auto {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view kSignature = "!<arch>\n";
constexpr std::string_view kThinSignature = "!<thin>\n";
constexpr std::size_t kHeaderSize = 60;
constexpr std::size_t kNameSize = 16;
constexpr std::size_t kSizeOffset = 48;
constexpr std::string_view kHeaderEnd = "`\n";
constexpr std::string_view kBsdLongName = "#1/";

// Names only label the report, so these cut them short and refuse nothing.
constexpr std::uint64_t kLongestName = 256;
constexpr std::uint64_t kMostNameBytes = 2 * kMiB;

std::optional<std::uint64_t> decimal(std::string_view text) {
  std::uint64_t value = 0;
  const auto result = std::from_chars(text.data(), text.data() + text.size(), value);
  return result.ec == std::errc() ? std::optional(value) : std::nullopt;
}

// A long name is "/" and its offset in the member named "//".
std::string member_name(std::string_view field, std::string_view long_names) {
  const auto offset = starts_with(field, "/") ? decimal(field.substr(1)) : std::nullopt;
  if (offset && *offset < long_names.size()) {
    field = long_names.substr(*offset, kLongestName);
    field = field.substr(0, field.find_first_of("\n\0"sv));
  }
  return std::string(field.substr(0, field.find_last_not_of("/ ") + 1));
}

}  // namespace

bool is_ar(std::string_view head) { return starts_with(head, kSignature) || starts_with(head, kThinSignature); }

void read_ar(Input& input, const MemberVisitor& visit) {
  if (input.view(0, kThinSignature.size()) == kThinSignature) {
    throw ReadError("a thin archive only names its object files: inspect those instead");
  }
  std::string long_names;
  for (std::uint64_t offset = kSignature.size(); !input.view(offset, 1).empty();) {
    const std::string header(input.need(offset, kHeaderSize));
    const std::string_view field = std::string_view(header).substr(0, kNameSize);
    const auto size = decimal(std::string_view(header).substr(kSizeOffset));
    const auto name_size =
        starts_with(field, kBsdLongName) ? decimal(field.substr(kBsdLongName.size())) : std::optional<std::uint64_t>(0);
    if (!size || !name_size || *name_size > *size || header.substr(kHeaderSize - kHeaderEnd.size()) != kHeaderEnd) {
      corrupt("no header of an archive member", offset);
    }

    const std::uint64_t start = offset + kHeaderSize;
    std::string name = member_name(field, long_names);
    if (starts_with(field, "// ")) {
      long_names = input.need(start, std::min(*size, kMostNameBytes));
    } else if (*name_size > 0) {
      name = up_to_nul(input.need(start, std::min(*name_size, kLongestName)));
    }
    // The tables of symbols and of names are the members with no name of their own.
    const bool is_table = name.empty() || name == "/SYM64";
    Slice member(input, start + *name_size, is_table ? 0 : *size - *name_size);
    visit(name, member);
    if (*size > 0) { input.need(start + *size - 1, 1); }
    offset = start + *size + *size % 2;
  }
}

}  // namespace cuda_arch_auto
