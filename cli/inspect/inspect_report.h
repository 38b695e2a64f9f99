// The result of `inspect`, and its two forms of output.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "reader/reader.h"

namespace cuda_arch_auto {

enum class Verdict { native, jit, partial, uncertain, fails };

// As the modules and the JSON output spell them, in the order of the enumeration.
inline constexpr const char* kVerdictNames[] = {"native", "jit", "partial", "uncertain", "fails"};

inline std::string name_of(Verdict verdict) { return kVerdictNames[static_cast<int>(verdict)]; }

struct Gpu {
  // "H100 (9.0)"
  std::string label;
  std::string compute_capability;
  // Empty if not known.
  std::string driver_cuda;
};

// The verdict on one group of a binary's modules. Groups that do not matter have none.
struct Finding {
  std::size_t group = 0;
  Verdict verdict = Verdict::fails;
  std::string reason;
};

struct BinaryVerdict {
  Verdict verdict = Verdict::fails;
  std::vector<Finding> findings;
};

// Every `verdicts` has one entry for each GPU, or none if there are no kernels to judge.
struct BinaryReport {
  const Binary* binary = nullptr;
  std::vector<const BinaryVerdict*> verdicts;
};

struct FileReport {
  std::string path;
  std::vector<std::string> errors;
  std::vector<BinaryReport> binaries;
  std::vector<Verdict> verdicts;

  bool needs_rebuild() const;
};

struct InspectReport {
  std::vector<Gpu> gpus;
  // Why there are no GPUs, if there are none.
  std::string note;
  // The architectures that serve all of the GPUs, as CMake spells them.
  std::string rebuild_with;
  // The releases that can build them, in words; empty if that is not known.
  std::string toolkits;
  std::vector<FileReport> files;
};

void print_text(const InspectReport& report);
void print_json(const InspectReport& report);

}  // namespace cuda_arch_auto
