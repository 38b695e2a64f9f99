#include "nvcc/arch_flags.h"

#include <algorithm>

#include "reader/host.h"

namespace cuda_arch_auto {
namespace {

// Whether `name` is one of the prefixes and an arch, such as sm_90a.
bool is_arch(const std::string& name, const Names& prefixes) {
  return std::any_of(prefixes.begin(), prefixes.end(), [&name](std::string_view prefix) {
    const std::size_t end = std::min(name.find_first_not_of("0123456789", prefix.size()), name.size());
    return name.rfind(prefix, 0) == 0 && end >= prefix.size() + 2 && end <= prefix.size() + 4 &&
           (end == name.size() || name.substr(end) == "a" || name.substr(end) == "f");
  });
}

std::vector<std::string> names_in(const std::string& text) {
  std::vector<std::string> names = split(text, ",=[]\"\\ \t");
  names.erase(std::remove(names.begin(), names.end(), ""), names.end());
  return names;
}

bool add_codes(std::string& lines, const std::string& arch, const std::vector<std::string>& codes) {
  for (const std::string& code : codes) {
    if (!is_arch(arch, {"compute_"}) || !is_arch(code, {"sm_", "compute_", "lto_"})) { return false; }
    lines.append(arch).append(":").append(code).append("\n");
  }
  return !codes.empty();
}

// The keywords `arch` and `code` come in either order.
bool add_gencode(std::string& lines, const std::string& value) {
  std::vector<std::string> names = names_in(value);
  const auto keyword = std::find(names.begin(), names.end(), "arch");
  if (names.end() - keyword < 2) { return false; }
  const std::string arch = std::move(keyword[1]);
  names.erase(keyword, keyword + 2);
  return !names.empty() && names.front() == "code" && add_codes(lines, arch, {names.begin() + 1, names.end()});
}

bool add_arch(std::string& lines, const Call& call) {
  const std::string arch = call.last("-arch");
  if (call.has({"-code"})) {
    const std::vector<std::string> lists = call.values("-code");
    return std::all_of(lists.begin(), lists.end(),
                       [&](const std::string& codes) { return add_codes(lines, arch, names_in(codes)); });
  }
  if (!call.has({"-arch"})) { return true; }
  lines += arch + "\n";
  return arch == "native" || arch == "all" || arch == "all-major" || is_arch(arch, {"sm_", "compute_", "lto_"});
}

std::string mode_of(const Call& call) {
  if (call.has({"-cubin"})) { return "cubin"; }
  if (call.has({"-ptx", "-optix-ir", "-ltoir"})) { return "one"; }
  if (call.has({"-dlto", "-lto"}) && !call.has({"-gencode", "-code"})) { return "lto"; }
  return call.has({"-E", "-M", "-MM"}) ? "derived" : "many";
}

}  // namespace

std::optional<ArchFlags> arch_flags_of(const Call& call) {
  ArchFlags flags{mode_of(call), ""};
  bool is_sound = add_arch(flags.lines, call);
  for (const std::string& value : call.values("-gencode")) { is_sound = is_sound && add_gencode(flags.lines, value); }
  return is_sound ? std::optional(flags) : std::nullopt;
}

}  // namespace cuda_arch_auto
