#include <CLI/CLI.hpp>
#include <algorithm>
#include <exception>
#include <iostream>
#include <stdexcept>

#include "command/process.h"
#include "command/subcommand.h"
#include "command/system.h"
#include "command/terminal.h"

namespace cuda_arch_auto {
namespace {

void add_option(CLI::App& command, const Option& option) {
  if (bool* const* flag = std::get_if<bool*>(&option.value)) {
    command.add_flag(option.names, **flag, option.help);
    return;
  }
  CLI::Option* added = nullptr;
  if (std::string* const* text = std::get_if<std::string*>(&option.value)) {
    added = command.add_option(option.names, **text, option.help);
  } else if (auto* const* maybe = std::get_if<std::optional<std::string>*>(&option.value)) {
    const auto take = [given = *maybe](const std::string& value) { *given = value; };
    added = command.add_option_function<std::string>(option.names, take, option.help);
    added->expected(0, 1);
  } else {
    auto& values = *std::get<std::vector<std::string>*>(option.value);
    // Each occurrence of an option takes one value, so that it may stand before the files.
    added = command.add_option(option.names, values, option.help);
    added->allow_extra_args(added->get_positional());
  }
  added->type_name(option.value_name)->required(option.is_required);
}

// Moves the words of the command that `subcommand` is to run out of `words`, the reverse of the
// command line. The parser would take some of them apart, such as "[a,b]".
void take_command(std::vector<std::string>& words, const Subcommand& subcommand) {
  const auto takes_value = [&subcommand](const std::string& word) {
    return std::any_of(subcommand.options.begin(), subcommand.options.end(), [&](const Option& option) {
      return word == option.names && !std::holds_alternative<bool*>(option.value);
    });
  };
  auto word = std::find_if(words.rbegin(), words.rend(), [](const auto& text) { return text[0] != '-'; });
  if (word == words.rend() || *word != subcommand.name) { return; }
  for (++word; word != words.rend() && (*word)[0] == '-' && *word != "--"; ++word) {
    word += takes_value(*word) && word + 1 != words.rend() ? 1 : 0;
  }
  subcommand.command->assign(word + (word != words.rend() && *word == "--" ? 1 : 0), words.rend());
  words.erase(words.begin(), word.base());
}

int run(const std::vector<std::string>& arguments) {
  std::vector<Subcommand> subcommands{run_subcommand(),   env_subcommand(),   doctor_subcommand(),
                                      archs_subcommand(), probe_subcommand(), inspect_subcommand()};
  subcommands.push_back(completions_subcommand(subcommands));
  const Option verbose{"--verbose", &is_verbose(), "", "Explain each step on standard error"};
  std::vector<std::string> words(arguments.rbegin(), arguments.rend() - 1);

  CLI::App app("Builds CUDA code for this machine, and says whether a binary runs on it.", "cuda-arch-auto");
  app.footer("Run `cuda-arch-auto SUBCOMMAND --help` for more. Needs CMake 3.20+ on PATH.");
  app.set_version_flag("--version", "cuda-arch-auto " CUDA_ARCH_AUTO_VERSION);
  app.require_subcommand(0, 1);
  add_option(app, verbose);
  for (Subcommand& subcommand : subcommands) {
    subcommand.options.push_back(verbose);
    CLI::App& command = *app.add_subcommand(subcommand.name, subcommand.summary);
    command.footer(subcommand.footer);
    for (const Option& option : subcommand.options) { add_option(command, option); }
    if (subcommand.command != nullptr) { take_command(words, subcommand); }
  }
  try {
    app.parse(words);
  } catch (const CLI::ParseError& error) { return app.exit(error) == 0 ? kSuccess : kBadInput; }
  for (const Subcommand& subcommand : subcommands) {
    if (app.got_subcommand(subcommand.name)) { return subcommand.run(); }
  }
  std::cerr << app.help();
  return kBadInput;
}

}  // namespace
}  // namespace cuda_arch_auto

int main(int argc, char** argv) {
  using namespace cuda_arch_auto;
  try {
    const int status = run(arguments_of(argc, argv));
    if (!std::cout.flush()) { throw std::runtime_error("cannot write to standard output"); }
    return status;
  } catch (const Interrupted& interrupted) { end_by_signal(interrupted.signal); } catch (const std::exception& error) {
    print_diagnostic(Severity::error, error.what());
    return kBadInput;
  }
}
