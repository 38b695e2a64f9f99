// Asks the CMake modules. Every decision of the command comes from here.
#pragma once

#include <map>
#include <string>

#include "command/json.h"

namespace cuda_arch_auto {

// Each field reaches the script as a file of that name, so no byte needs escaping.
using Request = std::map<std::string, std::string>;

// Runs query/<script>.cmake and returns its reply. Throws with the script's own words if it
// refuses the request. Its STATUS messages reach standard error as they come.
Json ask_modules(const std::string& script, Request request);

}  // namespace cuda_arch_auto
