// What `run` and `env` share: their options, and the way from those to a build's environment.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "command/json.h"
#include "command/subcommand.h"

namespace cuda_arch_auto {

struct SetupOptions {
  std::vector<std::string> targets;
  std::vector<std::string> machines;
  std::string toolkit;
  bool download = false;
  bool override = false;

  std::vector<Option> describe();
};

struct Setup {
  // Each variable's value, where an empty one is to be unset.
  Json variables;
  std::string decision;
  std::string why;
  std::filesystem::path home;
  // Whether the home is in the cache. If not, it is in the scratch folder.
  bool is_lasting;
};

// Decides, and makes the home. If nothing fits, it prints why and returns nothing. `command` is
// what is going to run, if that is known.
std::optional<Setup> set_up(const SetupOptions& options, const std::vector<std::string>& command,
                            const std::filesystem::path& scratch);

}  // namespace cuda_arch_auto
