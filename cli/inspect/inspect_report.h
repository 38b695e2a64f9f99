// The result of `inspect`, and its two forms of output.
#pragma once

#include <string>
#include <vector>

#include "inspect/judge.h"

namespace cuda_arch_auto {

// Every `verdicts` has one entry for each GPU, or none if there are no kernels to judge.
struct BinaryReport {
  const Binary* binary = nullptr;
  std::vector<BinaryVerdict> verdicts;

  bool is_allowed() const;
  bool has_problem() const;
};

struct LibraryReport {
  const Library* library = nullptr;
  // Empty if nothing is amiss with loading it. Its GPU code is among the binaries.
  std::optional<Verdict> verdict;
  std::string reason;
  std::string driver_needed;
};

struct FileReport {
  std::string path;
  std::vector<std::string> errors;
  // A program's own code comes first, and then its libraries in the order of loading.
  std::vector<BinaryReport> binaries;
  std::vector<LibraryReport> libraries;
  std::vector<Verdict> verdicts;
  // A directory or an archive of binaries.
  bool is_collection = false;
  // The architectures to build for, as CMake spells them; empty if that would not help.
  std::string rebuild_with;
  std::vector<std::string> advice;
};

struct InspectReport {
  std::vector<Gpu> gpus;
  // Why there are no GPUs, if there are none.
  std::string note;
  // The architectures that serve all of the GPUs, as CMake spells them.
  std::string rebuild_with;
  // The releases that can build them, in words; empty if that is not known.
  std::string toolkits;
  // The CUDA version of the oldest of the GPUs' drivers; empty if none is known.
  std::string oldest_driver;
  std::vector<FileReport> files;
};

// Fills in `rebuild_with` and `advice`.
void advise(FileReport& file, const InspectReport& report);

// "CUDA 9.0 to 12.9": the releases that support `gpu`, or "another CUDA" if that is not known.
std::string releases_for(const Gpu& gpu);

// Whether one version, such as "12.10", is later than another. The empty one is the earliest.
bool is_later(const std::string& version, const std::string& other);

// Unless it `shows_all`, binaries with no problem in a collection share one line.
void print_text(const InspectReport& report, bool shows_all);
void print_json(const InspectReport& report);

}  // namespace cuda_arch_auto
