// The patterns of `inspect --allow`, in which * stands for any text and ? for one byte.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace cuda_arch_auto {

class Allowed {
 public:
  Allowed() = default;
  explicit Allowed(const std::vector<std::string>& patterns);

  bool empty() const { return patterns_.empty(); }

  // The same patterns for the files at or under `path`. The folders above it then match only a
  // pattern that spells them out, so that where a release is kept cannot excuse all of it.
  Allowed within(std::string path) const;

  // Whether a pattern matches whole parts of `name`: a file, or a folder or archive that holds it.
  bool covers_file(std::string_view name) const;
  bool covers_kernel(std::string_view symbol) const;

 private:
  std::vector<std::string> patterns_;
  std::size_t above_ = 0;
};

}  // namespace cuda_arch_auto
