#include <CLI/CLI.hpp>
#include <exception>
#include <iostream>
#include <stdexcept>

#include "command/process.h"
#include "command/subcommand.h"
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
  } else {
    auto& values = *std::get<std::vector<std::string>*>(option.value);
    // Each occurrence of an option takes one value, so that it may stand before the files.
    added = command.add_option(option.names, values, option.help);
    added->allow_extra_args(added->get_positional());
  }
  added->type_name(option.value_name)->required(option.is_required);
}

int run(int argc, char** argv) {
  const Subcommand subcommands[] = {doctor_subcommand(), archs_subcommand(), probe_subcommand(),
                                    inspect_subcommand()};
  const Option verbose{"--verbose", &is_verbose(), "", "Explain each step on standard error"};

  CLI::App app("Finds out which CUDA code this machine needs, and whether a binary has it.",
               "cuda-arch-auto");
  app.footer("Run `cuda-arch-auto SUBCOMMAND --help` for more. Needs CMake 3.20+ on PATH.");
  app.set_version_flag("--version", "cuda-arch-auto " CUDA_ARCH_AUTO_VERSION);
  app.require_subcommand(0, 1);
  add_option(app, verbose);
  for (const Subcommand& subcommand : subcommands) {
    CLI::App& command = *app.add_subcommand(subcommand.name, subcommand.summary);
    command.footer(subcommand.footer);
    for (const Option& option : subcommand.options) {
      add_option(command, option);
    }
    add_option(command, verbose);
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? kSuccess : kBadInput;
  }
  for (const Subcommand& subcommand : subcommands) {
    if (app.got_subcommand(subcommand.name)) {
      return subcommand.run();
    }
  }
  std::cerr << app.help();
  return kBadInput;
}

}  // namespace
}  // namespace cuda_arch_auto

int main(int argc, char** argv) {
  using namespace cuda_arch_auto;
  try {
    const int status = run(argc, argv);
    if (!std::cout.flush()) {
      throw std::runtime_error("cannot write to standard output");
    }
    return status;
  } catch (const Interrupted& interrupted) {
    end_by_signal(interrupted.signal);
  } catch (const std::exception& error) {
    print_diagnostic(Severity::error, error.what());
    return kBadInput;
  }
}
