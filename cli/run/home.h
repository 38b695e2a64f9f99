// The folder that a build gets as CUDA_HOME: links to the toolkit's parts, with the stand-in as its
// bin/nvcc. It has its own copy of the modules, so that a build tree outlives the command.
#pragma once

#include <filesystem>
#include <string>

#include "command/json.h"

namespace cuda_arch_auto {

// The toolkit, host compiler and list of query/Run.cmake's `reply`, in words.
std::string describe_decision(const Json& reply);

// The folder for homes in the user's cache; empty if there is none that only the user can write to.
std::filesystem::path lasting_homes(const Json& reply);

// Makes or mends the home for `reply` in `homes`, and returns it.
std::filesystem::path make_home(const Json& reply, const std::filesystem::path& homes);

}  // namespace cuda_arch_auto
