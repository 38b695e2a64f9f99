#include <iostream>

#include "commands.h"
#include "query.h"
#include "terminal.h"

namespace cuda_arch_auto {

ExitStatus run_archs(const Options& options) {
  const Json reply = ask_modules("Archs", {{"dialect", options.format},
                                           {"targets", join(options.targets, ";")},
                                           {"machines", join(options.machines, ";")}});
  if (reply.contains("refusal")) {
    print_diagnostic(Severity::error, reply.at("refusal").get<std::string>());
    return kFailure;
  }
  for (const Json& warning : reply.at("warnings")) {
    print_diagnostic(Severity::warning, warning.get<std::string>());
  }
  std::cout << (options.json ? to_text(reply) : reply.at("text").get<std::string>()) << '\n';
  return kSuccess;
}

}  // namespace cuda_arch_auto
