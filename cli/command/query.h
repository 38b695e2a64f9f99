// Asks the CMake modules. Every decision of the command comes from here.
#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "command/json.h"

namespace cuda_arch_auto {

// Each field reaches the script as a file of that name, so no byte needs escaping.
using Request = std::map<std::string, std::string>;

struct Installation {
  std::string cmake;
  std::filesystem::path modules;
  // The folder with query/ and the helper programs.
  std::filesystem::path helpers;
};

// The one that this program belongs to.
Installation this_installation();

// Runs query/<script>.cmake and returns its reply. Throws with the script's own words if it
// refuses the request. Its STATUS messages reach standard error as they come.
Json ask_modules(const std::string& script, Request request, const Installation& installation = this_installation());

}  // namespace cuda_arch_auto
