#include <iostream>
#include <memory>

#include "command/query.h"
#include "command/subcommand.h"
#include "command/terminal.h"

namespace cuda_arch_auto {
namespace {

struct Options {
  bool json = false;
  std::vector<std::string> machines;
  std::string format = "cmake";
  std::vector<std::string> targets;
};

ExitStatus run_archs(const Options& options) {
  const Json reply = ask_modules("Archs", {{"dialect", options.format},
                                           {"targets", join(options.targets, ";")},
                                           {"machines", join(options.machines, ";")}});
  if (reply.contains("refusal")) {
    print_diagnostic(Severity::error, reply.at("refusal").get<std::string>());
    return kFailure;
  }
  for (const Json& warning : reply.at("warnings")) { print_diagnostic(Severity::warning, warning.get<std::string>()); }
  std::cout << (options.json ? to_text(reply) : reply.at("text").get<std::string>()) << '\n';
  return kSuccess;
}

}  // namespace

Subcommand archs_subcommand() {
  const auto options = std::make_shared<Options>();
  return {"archs",
          "Print the architectures to build for, and nothing else",
          "Examples:\n"
          "  export TORCH_CUDA_ARCH_LIST=\"$(cuda-arch-auto archs --format torch)\"\n"
          "  nvcc $(cuda-arch-auto archs --format nvcc --targets \"A100, RTX 4090\") app.cu\n"
          "The CUDA_ARCH_AUTO_* environment variables apply as they do to a configure.\n"
          "Exit status: 0 printed, 1 no list fits, 2 bad input.",
          {json_option(options->json),
           {"--format", &options->format, "DIALECT",
            "cmake (default), nvcc, torch, opencv, tensorflow, visual-studio or kokkos", false,
            "cmake nvcc torch opencv tensorflow visual-studio kokkos"},
           targets_option(options->targets),
           machine_option(options->machines)},
          [options] { return run_archs(*options); }};
}

}  // namespace cuda_arch_auto
