#include "allowed.h"

#include <algorithm>

#include "bytes.h"

namespace cuda_arch_auto {
namespace {

// Going back to the last star alone is enough, which bounds the time by the product of the sizes.
bool matches(std::string_view pattern, std::string_view text) {
  std::size_t p = 0, t = 0, after_star = 0, resume = 0;
  while (t < text.size()) {
    if (p < pattern.size() && pattern[p] == '*') {
      after_star = ++p;
      resume = t;
    } else if (p < pattern.size() && (pattern[p] == '?' || pattern[p] == text[t])) {
      ++p;
      ++t;
    } else if (after_star > 0) {
      p = after_star;
      t = ++resume;
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of('*', p) == std::string_view::npos;
}

// With one kind of separator, and none at the end.
std::string with_slashes(std::string_view name) {
  std::string text(name);
  std::replace_if(text.begin(), text.end(), [](char c) { return c == '\\' || c == '!'; }, '/');
  return text.erase(text.find_last_not_of('/') + 1);
}

}  // namespace

Allowed::Allowed(const std::vector<std::string>& patterns) {
  for (const std::string& given : patterns) {
    const std::string pattern = with_slashes(given);
    if (!pattern.empty()) { patterns_.push_back(pattern.substr(starts_with(pattern, "./") ? 2 : 0)); }
  }
}

Allowed Allowed::within(std::string path) const {
  Allowed copy = *this;
  path = with_slashes(path);
  copy.above_ = path.rfind('/') + 1;
  return copy;
}

bool Allowed::covers_file(std::string_view name) const {
  return std::any_of(patterns_.begin(), patterns_.end(), [&](const std::string& pattern) {
    const std::string whole = with_slashes(name) + '/';
    const std::size_t slash = pattern.rfind('/');
    const bool spells_folders = slash != std::string::npos && pattern.find('*') > 0;
    const std::string part = whole.substr(spells_folders ? 0 : std::min(above_, whole.size()));
    return matches("*/" + pattern + "/*", '/' + part);
  });
}

bool Allowed::covers_kernel(std::string_view symbol) const {
  return std::any_of(patterns_.begin(), patterns_.end(),
                     [&](const std::string& pattern) { return matches(pattern, symbol); });
}

}  // namespace cuda_arch_auto
