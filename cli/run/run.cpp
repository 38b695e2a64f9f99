#include <uv.h>

#include <memory>
#include <stdexcept>

#include "command/process.h"
#include "command/system.h"
#include "command/terminal.h"
#include "nvcc/journal.h"
#include "run/setup.h"
#include "run/summary.h"

namespace cuda_arch_auto {
namespace {

// As a shell has them.
constexpr int kCannotRun = 126;
constexpr int kNotFound = 127;

struct Options {
  SetupOptions setup;
  std::vector<std::string> command;
};

int run_command(const Options& options) {
  if (options.command.empty()) {
    throw std::runtime_error("there is no command to run, as in: cuda-arch-auto run -- make\nSee --help.");
  }
  const Scratch scratch;
  const std::optional<Setup> setup = set_up(options.setup, options.command, scratch.path());
  if (!setup) { return kFailure; }
  for (const auto& [name, value] : setup->variables.items()) { set_variable(name, value); }
  const std::filesystem::path journal = scratch.path() / "journal";
  write_file(journal, "");
  set_variable(kJournalVariable, journal.u8string());

  const Ending ending = run_process({options.command});
  if (ending.spawn_error != 0) {
    print_diagnostic(Severity::error,
                     "cannot run " + printable(options.command.front()) + ": " + uv_strerror(ending.spawn_error));
    return ending.spawn_error == UV_ENOENT ? kNotFound : kCannotRun;
  }
  if (ending.interrupt == 0) { print_summary(*setup, journal); }
  return exit_status_of(ending);
}

}  // namespace

Subcommand run_subcommand() {
  const auto options = std::make_shared<Options>();
  return {"run",
          "Run any build with a toolkit, host compiler and architectures that work here",
          "The command follows the options. Examples:\n"
          "  cuda-arch-auto run -- make -j\n"
          "  cuda-arch-auto run --targets \"A100, RTX 4090\" -- pip install --no-build-isolation .\n"
          "The CUDA_ARCH_AUTO_* environment variables apply as they do to a configure.\n"
          "Exit status: the command's own; before it, 1 nothing fits, 2 bad input, 127 not found.",
          options->setup.describe(),
          [options] { return run_command(*options); },
          &options->command};
}

}  // namespace cuda_arch_auto
