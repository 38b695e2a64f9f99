#include "run/summary.h"

#include <algorithm>
#include <map>
#include <set>

#include "command/terminal.h"
#include "reader/host.h"

namespace cuda_arch_auto {
namespace {

// Each phrase, with the files that it holds for.
using Findings = std::map<std::string, std::set<std::string>>;

std::string name_files(const std::set<std::string>& files, std::size_t most) {
  std::vector<std::string> names(files.begin(), files.end());
  names.resize(std::min(most, names.size()));
  const std::size_t others = files.size() - names.size();
  return printable(join(names, ", ")) + (others > 0 ? " and " + std::to_string(others) + " more" : "");
}

}  // namespace

void print_summary(const Setup& setup, const std::filesystem::path& journal) {
  Findings changes;
  Findings lacks;
  std::set<std::string> decisions;
  for (const std::string& line : lines_of(journal)) {
    const Json call = Json::parse(line, nullptr, false);
    if (!call.is_object()) { continue; }
    decisions.insert(call.at("decision").get<std::string>());
    if (const std::string file = call.at("file"); !file.empty()) {
      for (const std::string change : call.at("changes")) { changes[change].insert(file); }
      lacks[call.at("lack")].insert(file);
    }
  }
  lacks.erase("");

  print_progress(setup.decision + " (" + setup.why + ")");
  for (const auto& [change, files] : changes) { print_progress(name_files(files, 3) + ": " + change); }
  for (const auto& [lack, files] : lacks) {
    print_diagnostic(Severity::warning, name_files(files, files.size()) + ": " + lack);
  }
  if (decisions.empty()) {
    print_diagnostic(Severity::note,
                     "no call of nvcc was seen. If the build compiled CUDA code, it calls nvcc by "
                     "a fixed path:\n"
                     "give it the toolkit in its own variable, as in make CUDA_DIR=" +
                         setup.home.u8string());
  }
  decisions.erase(setup.decision);
  for (const std::string& earlier : decisions) {
    print_diagnostic(Severity::warning, "this build tree keeps what an earlier run chose: " + earlier +
                                            ".\nTo change that, configure it afresh.");
  }
  if (!setup.is_lasting) {
    print_diagnostic(Severity::warning,
                     "there is no cache to keep this nvcc in, so a build tree that was configured now "
                     "will not build later.\nName a directory of your own in CUDA_ARCH_AUTO_CACHE_DIR.");
  }
}

}  // namespace cuda_arch_auto
