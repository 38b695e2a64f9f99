// One call of nvcc: its command line, the options files that it names, and the two variables that
// nvcc adds to it.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace cuda_arch_auto {

// Options go by their short names, such as "-arch" for --gpu-architecture.
using Names = std::vector<std::string_view>;

struct Arguments {
  std::vector<std::string> words;
  // NVCC_PREPEND_FLAGS and NVCC_APPEND_FLAGS.
  std::string before, after;
};

class Call {
 public:
  explicit Call(Arguments arguments);

  bool has(const Names& names) const;
  // The value of each occurrence, in the order in which nvcc reads them.
  std::vector<std::string> values(std::string_view name) const;
  std::string last(std::string_view name) const;
  const std::vector<std::string>& inputs() const { return inputs_; }

  // The arguments less these options. An options file that has one is replaced by a copy, for
  // which `new_file` gives a path.
  Arguments without(const Names& names, const std::function<std::filesystem::path()>& new_file) const;

 private:
  struct Option {
    std::string name, value;
  };

  Arguments arguments_;
  std::vector<Option> options_;
  std::vector<std::string> inputs_;
};

}  // namespace cuda_arch_auto
