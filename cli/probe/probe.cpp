#include <cerrno>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <memory>
#include <system_error>

#include "command/query.h"
#include "command/subcommand.h"
#include "command/terminal.h"

namespace cuda_arch_auto {
namespace {

struct Options {
  bool json = false;
  std::string output;
};

ExitStatus run_probe(const Options& options) {
  const Json reply = ask_modules("Probe", {{"machines", ""}});
  const std::string text = to_text(reply.at("file")) + '\n';
  const auto path = std::filesystem::u8path(options.output);
  // A machine may have no GPU, but behind a broken driver there may be some that the file lacks.
  const bool is_broken = reply.at("status") == "broken" || reply.at("status") == "unknown";
  if (options.output.empty() || options.output == "-") {
    std::cout << text << std::flush;
  } else if (is_broken && std::filesystem::is_regular_file(path)) {
    print_diagnostic(Severity::note, options.output + " is left as it was.");
  } else if (!(std::ofstream(path) << text << std::flush)) {
    throw std::system_error(errno, std::generic_category(), "cannot write " + options.output);
  }

  if (const std::string trouble = reply.at("trouble"); !trouble.empty()) {
    print_diagnostic(is_broken ? Severity::error : Severity::note, trouble);
  }
  return is_broken ? kFailure : kSuccess;
}

}  // namespace

Subcommand probe_subcommand() {
  const auto options = std::make_shared<Options>();
  return {
      "probe",
      "Write a machine file that lists this machine's GPUs and driver",
      "Needs no toolkit. Elsewhere, give the file to --machine or to CUDA_ARCH_AUTO_MACHINE.\n"
      "A machine file is JSON, with or without --json.\n"
      "Exit status: 0 written, 1 the driver is broken (an existing file is kept), 2 not written.",
      {json_option(options->json),
       {"-o,--output", &options->output, "FILE", "Write to this file, not to standard output"}},
      [options] { return run_probe(*options); }};
}

}  // namespace cuda_arch_auto
