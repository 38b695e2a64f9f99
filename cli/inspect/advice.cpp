// What to do about a file's problems: one line for each cause.
#include <algorithm>
#include <cstdlib>
#include <utility>

#include "inspect/inspect_report.h"

namespace cuda_arch_auto {
namespace {

struct Causes {
  bool wants_rebuild = false;
  std::vector<bool> is_unsupported;
  std::string driver_needed;
  bool is_own_code_too_new = false;

  void need_driver(const std::string& release, bool is_own) {
    driver_needed = is_later(release, driver_needed) ? release : driver_needed;
    is_own_code_too_new |= is_own && !release.empty();
  }
};

Causes causes_in(const FileReport& file, std::size_t gpus) {
  Causes causes;
  causes.is_unsupported.resize(gpus);
  for (const BinaryReport& binary : file.binaries) {
    for (std::size_t gpu = 0; gpu < binary.verdicts.size(); ++gpu) {
      const BinaryVerdict& verdict = binary.verdicts[gpu];
      if (verdict.verdict == Verdict::special) { continue; }
      causes.wants_rebuild |= verdict.wants_rebuild;
      causes.need_driver(verdict.driver_needed, !verdict.is_nvidias);
      if (verdict.is_nvidias && verdict.lacks_code) { causes.is_unsupported[gpu] = true; }
    }
  }
  for (const LibraryReport& library : file.libraries) { causes.need_driver(library.driver_needed, true); }
  return causes;
}

}  // namespace

bool is_later(const std::string& version, const std::string& other) {
  const auto numbers = [](const std::string& text) {
    char* rest = nullptr;
    const long major = std::strtol(text.c_str(), &rest, 10);
    return std::pair(major, *rest == '.' ? std::strtol(rest + 1, nullptr, 10) : 0);
  };
  return numbers(version) > numbers(other);
}

std::string releases_for(const Gpu& gpu) {
  if (gpu.first_release.empty()) { return "another CUDA"; }
  return "CUDA " + gpu.first_release + (gpu.last_release.empty() ? " or newer" : " to " + gpu.last_release);
}

void advise(FileReport& file, const InspectReport& report) {
  const Causes causes = causes_in(file, report.gpus.size());
  if (!causes.driver_needed.empty()) {
    file.advice.push_back("The driver is too old: update it to one for CUDA " + causes.driver_needed +
                          " or newer, or " +
                          (causes.is_own_code_too_new ? "build with" : "install NVIDIA's libraries of") +
                          " an older CUDA (" + report.oldest_driver + " at most)");
  }
  if (causes.wants_rebuild) {
    file.rebuild_with = report.rebuild_with;
    file.advice.push_back("For native code, rebuild with -DCMAKE_CUDA_ARCHITECTURES=\"" + report.rebuild_with + '"' +
                          (report.toolkits.empty() ? "" : " (" + report.toolkits + ")"));
  }
  for (std::size_t i = 0; i < report.gpus.size(); ++i) {
    if (causes.is_unsupported[i]) {
      file.advice.push_back("Install a release of NVIDIA's libraries that supports " + report.gpus[i].label + ", for " +
                            releases_for(report.gpus[i]));
    }
  }
}

}  // namespace cuda_arch_auto
