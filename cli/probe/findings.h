// What a probe of one machine, or of a cluster, found.
#pragma once

#include <string>
#include <vector>

#include "command/json.h"

namespace cuda_arch_auto {

struct Findings {
  Json file;
  // Each error means that there may be GPUs which the file lacks.
  std::vector<std::string> errors;
  std::vector<std::string> notes;
};

// Probes one node of each kind in `partition`, or in all partitions if it is empty.
Findings probe_slurm(const std::string& partition);

}  // namespace cuda_arch_auto
