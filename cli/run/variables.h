// The environment variables that a build is given.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "command/json.h"

namespace cuda_arch_auto {

// Takes back what an enclosing `run`, or an earlier `env`, has set and is still unchanged. It would
// pass for the user's pins. Returns the names.
std::vector<std::string> undo_earlier_variables();

// The variables for query/Run.cmake's `reply`, as a JSON object. A list that the user has given to
// another build system stays, unless `replaces_lists`.
Json variables_for(const Json& reply, const std::filesystem::path& home, bool replaces_lists);

}  // namespace cuda_arch_auto
