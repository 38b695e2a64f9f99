#include <CLI/CLI.hpp>
#include <exception>
#include <iostream>
#include <stdexcept>
#include <utility>

#include "commands.h"
#include "terminal.h"

namespace cuda_arch_auto {
namespace {

CLI::App* add_command(CLI::App& app, Options& options, const char* name, const char* summary,
                      const char* footer) {
  CLI::App* const command = app.add_subcommand(name, summary)->footer(footer);
  command->add_flag("--json", options.json, "Print the result as JSON");
  return command;
}

// Each occurrence takes one value, so that the option may stand before the files.
CLI::Option* add_repeatable(CLI::App* command, const char* name, std::vector<std::string>& values,
                            const char* value_name, const char* help) {
  return command->add_option(name, values, help)->type_name(value_name)->allow_extra_args(false);
}

void add_machine_option(CLI::App* command, Options& options) {
  add_repeatable(command, "--machine", options.machines, "FILE",
                 "Use the GPUs in this machine file (see `probe`), not the local ones");
}

CLI::App* add_doctor(CLI::App& app, Options& options) {
  CLI::App* const command = add_command(
      app, options, "doctor", "Show the GPUs, driver, toolkits and compilers, and what to fix",
      "The CUDA_ARCH_AUTO_* environment variables apply as they do to a configure.\n"
      "Exit status: 0 a configure would succeed, 1 it would not or the driver is broken, 2 bad "
      "input.");
  add_machine_option(command, options);
  return command;
}

CLI::App* add_archs(CLI::App& app, Options& options) {
  CLI::App* const command = add_command(
      app, options, "archs", "Print the architectures to build for, and nothing else",
      "Examples:\n"
      "  export TORCH_CUDA_ARCH_LIST=\"$(cuda-arch-auto archs --format torch)\"\n"
      "  nvcc $(cuda-arch-auto archs --format nvcc --targets \"A100, RTX 4090\") app.cu\n"
      "The CUDA_ARCH_AUTO_* environment variables apply as they do to a configure.\n"
      "Exit status: 0 printed, 1 no list fits, 2 bad input.");
  command
      ->add_option("--format", options.format,
                   "cmake (default), nvcc, torch, opencv, tensorflow, visual-studio or kokkos")
      ->type_name("DIALECT");
  add_repeatable(command, "--targets", options.targets, "LIST",
                 "auto (default), portable, numbers such as \"8.0 9.0+PTX\", or GPU names");
  add_machine_option(command, options);
  return command;
}

CLI::App* add_probe(CLI::App& app, Options& options) {
  CLI::App* const command = add_command(
      app, options, "probe", "Write a machine file that lists this machine's GPUs and driver",
      "Needs no toolkit. Elsewhere, give the file to --machine or to CUDA_ARCH_AUTO_MACHINE.\n"
      "A machine file is JSON, with or without --json.\n"
      "Exit status: 0 written, 1 the driver is broken (an existing file is kept), 2 not written.");
  command->add_option("-o,--output", options.output, "Write to this file, not to standard output")
      ->type_name("FILE");
  return command;
}

CLI::App* add_inspect(CLI::App& app, Options& options) {
  CLI::App* const command = add_command(
      app, options, "inspect", "List the GPU code in binaries, and say whether it runs on a GPU",
      "Examples:\n"
      "  cuda-arch-auto inspect ./app\n"
      "  cuda-arch-auto inspect torch-*.whl --gpu \"RTX 5090\" --driver 12.8\n"
      "Needs no toolkit, and never runs or loads the files.\n"
      "Exit status: 0 runs, 1 does not run, 2 bad input or no GPU code, 3 in part or uncertain.");
  command
      ->add_option("FILE", options.files,
                   "Programs, libraries, objects, fatbin, cubin or PTX files, wheels, directories")
      ->type_name("")
      ->required();
  add_repeatable(command, "--gpu", options.gpus, "GPU",
                 "Judge for this GPU (8.6, sm_86, H100, Ampere), not the local ones");
  command->add_option("--driver", options.driver, "The CUDA version that the driver supports")
      ->type_name("X.Y");
  add_machine_option(command, options);
  return command;
}

ExitStatus run(int argc, char** argv) {
  CLI::App app("Finds out which CUDA code this machine needs, and whether a binary has it.",
               "cuda-arch-auto");
  app.footer("Run `cuda-arch-auto SUBCOMMAND --help` for more. Needs CMake 3.20+ on PATH.");
  app.set_version_flag("--version", "cuda-arch-auto " CUDA_ARCH_AUTO_VERSION);
  app.require_subcommand(0, 1);

  Options options;
  const std::pair<CLI::App*, ExitStatus (*)(const Options&)> commands[] = {
      {add_doctor(app, options), run_doctor},
      {add_archs(app, options), run_archs},
      {add_probe(app, options), run_probe},
      {add_inspect(app, options), run_inspect},
  };
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? kSuccess : kBadInput;
  }
  for (const auto& [command, action] : commands) {
    if (command->parsed()) {
      return action(options);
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
    const ExitStatus status = run(argc, argv);
    if (!std::cout.flush()) {
      throw std::runtime_error("cannot write to standard output");
    }
    return status;
  } catch (const std::exception& error) {
    print_diagnostic(Severity::error, error.what());
    return kBadInput;
  }
}
