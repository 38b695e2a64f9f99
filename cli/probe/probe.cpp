#include <cerrno>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <memory>
#include <optional>
#include <system_error>

#include "command/query.h"
#include "command/subcommand.h"
#include "command/terminal.h"
#include "probe/findings.h"

namespace cuda_arch_auto {
namespace {

struct Options {
  bool json = false;
  std::string output;
  std::optional<std::string> slurm;
};

Findings probe_one_machine() {
  const Json reply = ask_modules("Probe", {{"machines", ""}});
  Findings findings{reply.at("file"), {}, {}};
  // A machine may have no GPU, but behind a broken driver there may be some that the file lacks.
  const bool is_broken = reply.at("status") == "broken" || reply.at("status") == "unknown";
  if (const std::string trouble = reply.at("trouble"); !trouble.empty()) {
    (is_broken ? findings.errors : findings.notes).push_back(trouble);
  }
  return findings;
}

ExitStatus run_probe(const Options& options) {
  const Findings findings = options.slurm ? probe_slurm(*options.slurm) : probe_one_machine();
  const std::string text = to_text(findings.file) + '\n';
  const auto path = std::filesystem::u8path(options.output);
  const bool is_incomplete = !findings.errors.empty();
  if (options.output.empty() || options.output == "-") {
    std::cout << text << std::flush;
  } else if (is_incomplete && std::filesystem::is_regular_file(path)) {
    print_diagnostic(Severity::note, options.output + " is left as it was.");
  } else if (!(std::ofstream(path) << text << std::flush)) {
    throw std::system_error(errno, std::generic_category(), "cannot write " + options.output);
  }

  for (const std::string& note : findings.notes) { print_diagnostic(Severity::note, note); }
  for (const std::string& error : findings.errors) { print_diagnostic(Severity::error, error); }
  return is_incomplete ? kFailure : kSuccess;
}

}  // namespace

Subcommand probe_subcommand() {
  const auto options = std::make_shared<Options>();
  return {"probe",
          "Write a machine file that lists this machine's GPUs and driver",
          "Needs no toolkit. Elsewhere, give the file to --machine or to CUDA_ARCH_AUTO_MACHINE.\n"
          "A machine file is JSON, with or without --json.\n"
          "With CUDA_ARCH_AUTO_LAUNCHER, it describes the machine behind that command prefix.\n"
          "Exit status: 0 written, 1 a driver is broken or a kind of node was not reached (an "
          "existing\n"
          "file is kept), 2 not written.",
          {json_option(options->json),
           {"-o,--output", &options->output, "FILE", "Write to this file, not to standard output"},
           {"--slurm", &options->slurm, "PARTITION",
            "Describe a Slurm cluster, or one partition, by probing a node of each kind"}},
          [options] { return run_probe(*options); }};
}

}  // namespace cuda_arch_auto
