// What a subcommand tells main.cpp, which alone knows the parser of the command line.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace cuda_arch_auto {

enum ExitStatus {
  kSuccess = 0,
  // The answer is no: the file does not run, or this machine cannot do what was asked.
  kFailure = 1,
  kBadInput = 2,
  kUndecided = 3,
};

struct Option {
  // "--json" or "-o,--output". A name with no dash, such as "FILE", takes the other arguments.
  const char* names;
  // A flag, one value, a value that may be left out, or one for each time that the option is given.
  std::variant<bool*, std::string*, std::optional<std::string>*, std::vector<std::string>*> value;
  const char* value_name;
  const char* help;
  bool is_required = false;
  // The values that a shell offers, set apart by spaces.
  const char* choices = "";
};

struct Subcommand {
  const char* name;
  const char* summary;
  const char* footer;
  std::vector<Option> options;
  // Prints the result and returns the exit status. It keeps alive what the options point to.
  std::function<int()> run;
  // If set, this takes the words from the first that is no option, or from after "--", untouched.
  std::vector<std::string>* command = nullptr;
};

inline Option json_option(bool& json) { return {"--json", &json, "", "Print the result as JSON"}; }

inline Option machine_option(std::vector<std::string>& machines) {
  return {"--machine", &machines, "FILE", "Use the GPUs in this machine file (see `probe`), not the local ones"};
}

inline Option targets_option(std::vector<std::string>& targets) {
  return {"--targets", &targets, "LIST", "auto (default), portable, numbers such as \"8.0 9.0+PTX\", or GPU names"};
}

// Each is defined in the folder of its name, and `env` in run/.
Subcommand archs_subcommand();
Subcommand doctor_subcommand();
Subcommand inspect_subcommand();
Subcommand probe_subcommand();
Subcommand run_subcommand();
Subcommand env_subcommand();
// It describes `all`, of which it is one.
Subcommand completions_subcommand(const std::vector<Subcommand>& all);

}  // namespace cuda_arch_auto
