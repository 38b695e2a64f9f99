#include <cerrno>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <system_error>

#include "commands.h"
#include "query.h"
#include "terminal.h"

namespace cuda_arch_auto {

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

}  // namespace cuda_arch_auto
