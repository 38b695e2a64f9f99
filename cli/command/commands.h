// The subcommands. Each prints its result and returns the exit status.
#pragma once

#include <string>
#include <vector>

namespace cuda_arch_auto {

enum ExitStatus {
  kSuccess = 0,
  // The answer is no: the file does not run, or this machine cannot do what was asked.
  kFailure = 1,
  kBadInput = 2,
  kUndecided = 3,
};

struct Options {
  bool json = false;
  std::vector<std::string> machines;

  // inspect
  std::vector<std::string> files;
  std::vector<std::string> gpus;
  std::string driver;

  // archs
  std::string format = "cmake";
  std::vector<std::string> targets;

  // probe
  std::string output;
};

ExitStatus run_archs(const Options& options);
ExitStatus run_doctor(const Options& options);
ExitStatus run_inspect(const Options& options);
ExitStatus run_probe(const Options& options);

}  // namespace cuda_arch_auto
