#include <iostream>
#include <map>
#include <memory>
#include <stdexcept>

#include "command/system.h"
#include "command/terminal.h"
#include "reader/host.h"
#include "run/setup.h"

namespace cuda_arch_auto {
namespace {

struct Options {
  SetupOptions setup;
  std::string format = "sh";
  bool json = false;
};

// `text` in single quotes, where each of the `marks` gets `before` and `after` around it.
std::string in_quotes(std::string text, const std::vector<std::string>& marks, const std::string& before,
                      const std::string& after = "") {
  for (const std::string& mark : marks) {
    const std::string escaped = std::string(before).append(mark).append(after);
    for (auto at = text.find(mark); at != std::string::npos; at = text.find(mark, at + escaped.size())) {
      text.replace(at, mark.size(), escaped);
    }
  }
  return "'" + text + "'";
}

// Each gives the line that sets a variable or, for an empty value, unsets it.
using Syntax = std::string (*)(const std::string& name, const std::string& value);

std::string for_sh(const std::string& name, const std::string& value) {
  return value.empty() ? "unset " + name + ";" : "export " + name + "=" + in_quotes(value, {"'"}, "'\\", "'") + ";";
}

std::string for_fish(const std::string& name, const std::string& value) {
  return value.empty() ? "set -e " + name + ";" : "set -gx " + name + " " + in_quotes(value, {"\\", "'"}, "\\") + ";";
}

// PowerShell takes curly quotes for quotes too, and reads a pair of any of them as the second.
std::string for_powershell(const std::string& name, const std::string& value) {
  const std::vector<std::string> quotes{"'", "\xE2\x80\x98", "\xE2\x80\x99", "\xE2\x80\x9A", "\xE2\x80\x9B"};
  return "$env:" + name + " = " + (value.empty() ? "$null" : in_quotes(value, quotes, "'"));
}

std::string for_github(const std::string& name, const std::string& value) {
  if (value.find_first_of("\r\n") == std::string::npos) { return name + "=" + value; }
  const std::string end = "end-" + hash_of(value);
  return name + "<<" + end + "\n" + value + "\n" + end;
}

int print_environment(const Options& options) {
  const std::map<std::string, Syntax> syntaxes{{"sh", for_sh},
                                               {"bash", for_sh},
                                               {"zsh", for_sh},
                                               {"fish", for_fish},
                                               {"powershell", for_powershell},
                                               {"pwsh", for_powershell},
                                               {"github", for_github},
                                               {"github-actions", for_github},
                                               {"json", nullptr}};
  const auto syntax = syntaxes.find(options.json ? "json" : lower_case(options.format));
  if (syntax == syntaxes.end()) {
    throw std::runtime_error("there is no format \"" + options.format +
                             "\".\nFormats: sh, fish, powershell, github, json");
  }
  const Scratch scratch;
  const std::optional<Setup> setup = set_up(options.setup, {}, scratch.path());
  if (!setup) { return kFailure; }
  if (!setup->is_lasting) {
    print_diagnostic(Severity::error,
                     "there is no cache to keep the environment's nvcc in.\n"
                     "Name a directory of your own in CUDA_ARCH_AUTO_CACHE_DIR, or use `run`.");
    return kFailure;
  }
  if (syntax->second == nullptr) {
    std::cout << to_text(setup->variables) << '\n';
    return kSuccess;
  }
  for (const auto& [name, value] : setup->variables.items()) { std::cout << syntax->second(name, value) << '\n'; }
  return kSuccess;
}

}  // namespace

Subcommand env_subcommand() {
  const auto options = std::make_shared<Options>();
  std::vector<Option> all = options->setup.describe();
  all.push_back({"--shell,--format", &options->format, "FORMAT", "sh (default), fish, powershell, github or json",
                 false, "sh fish powershell github json"});
  all.push_back(json_option(options->json));
  return {"env", "Print the variables that `run` would set, for a shell to take",
          "Examples:\n"
          "  eval \"$(cuda-arch-auto env)\"\n"
          "  cuda-arch-auto env --format fish | source\n"
          "  cuda-arch-auto env --format powershell | Out-String | Invoke-Expression\n"
          "  cuda-arch-auto env --format github >> \"$GITHUB_ENV\"\n"
          "Exit status: 0 printed, 1 nothing fits, 2 bad input.",
          all, [options] { return print_environment(*options); }};
}

}  // namespace cuda_arch_auto
