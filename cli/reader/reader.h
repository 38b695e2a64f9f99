// Lists the GPU code in a file or directory. Nothing is run, loaded or written.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "allowed.h"
#include "code.h"
#include "input.h"

namespace cuda_arch_auto {

struct Listing {
  // Those with GPU code.
  std::vector<Binary> binaries;
  // One for each file that could not be read, starting with its name.
  std::vector<std::string> errors;
  // False if nothing in it was of a format that can hold GPU code.
  bool recognised = false;
  // Whether an error was left out because its file is allowed.
  bool has_allowed_error = false;
};

// Is told the name of each file and archive member as its turn comes.
using Progress = std::function<void(const std::string& name)>;

Listing list_path(const std::filesystem::path& path, const Progress& progress, const Allowed& allowed = {});
Listing list_input(Input& input, const std::string& name, const Progress& progress);

}  // namespace cuda_arch_auto
